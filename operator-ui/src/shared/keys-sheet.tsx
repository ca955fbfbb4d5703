import { useState } from "preact/hooks";

import { Button } from "./button";
import { useKeys } from "./keys";
import { Sheet } from "./sheet";

/** Keys and what they do, under headings. */
export type KeyGroups = Record<string, readonly (readonly [key: string, does: string])[]>;

/** The `?` button, and the sheet that it and its key open. */
export function KeysSheet({ groups }: { groups: KeyGroups }) {
  const [isOpen, setOpen] = useState(false);
  useKeys({ "?": () => setOpen(true) });
  return (
    <>
      <Button class="square quiet" aria-label="Keys" title="Keys" aria-keyshortcuts="?" onPress={() => setOpen(true)}>?</Button>
      {isOpen && (
        <Sheet title="Keys" onClose={() => setOpen(false)}>
          <div class="key-groups">
            {Object.entries(groups).map(([heading, keys]) => (
              <section key={heading}>
                <h3>{heading}</h3>
                <dl>
                  {keys.map(([key, does]) => (
                    <div key={key}>
                      <dt><kbd>{key}</kbd></dt>
                      <dd>{does}</dd>
                    </div>
                  ))}
                </dl>
              </section>
            ))}
          </div>
        </Sheet>
      )}
    </>
  );
}

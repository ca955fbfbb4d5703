import { useRef, useState } from "preact/hooks";

import { reported, send, upload } from "../../shared/api";
import { Button } from "../../shared/button";
import { Field } from "../../shared/controls/field";
import { toast } from "../../shared/toast";
import type { Imported } from "../../shared/types";
import { counted } from "../../shared/wording";
import { useRoom } from "../room";
import { matches } from "../search";

/** A longer roster can be searched. */
const SHORT_ROSTER = 8;

async function importRoster(input: HTMLInputElement): Promise<void> {
  const file = input.files?.[0];
  const imported = file && (await reported(upload<Imported>("roster", file)));
  // Otherwise the same file, once mended, could not be chosen again.
  input.value = "";
  if (imported) toast(`Imported ${counted(imported.trainees, "trainee")}`);
}

export function Roster() {
  const { state, isOpen } = useRoom();
  const { roster, trainee } = state.setup;
  const [query, setQuery] = useState("");
  const file = useRef<HTMLInputElement>(null);
  return (
    <section>
      <div class="row">
        <h3 class="grow">Trainee</h3>
        <Button icon="upload" onPress={() => file.current?.click()}>Import a roster</Button>
        <input ref={file} type="file" accept=".csv,text/csv" hidden onChange={(change) => void importRoster(change.currentTarget)} />
      </div>
      {roster.length === 0 && <p class="small muted">Import a CSV file with a column headed “name”, and each recording is kept under its trainee's name. You can also start without one.</p>}
      {roster.length > SHORT_ROSTER && <Field label="Find a trainee" value={query} onChange={setQuery} />}
      <div class="stack roster" role="group" aria-label="Trainee">
        {roster.filter((each) => roster.length <= SHORT_ROSTER || matches(query, each.name, each.id, each.class)).map(({ id, name, class: group }) => (
          <Button key={id} aria-pressed={id === trainee} enabled={isOpen} onPress={() => send({ command: "prepare", trainee: id === trainee ? "" : id })}>
            <span class="grow clipped">{name}</span> <small class="clipped">{group}</small>
          </Button>
        ))}
      </div>
    </section>
  );
}

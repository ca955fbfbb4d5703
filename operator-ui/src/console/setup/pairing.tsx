// Codes that bring a tablet to this console.

import { useEffect, useMemo, useState } from "preact/hooks";

import { post, reported } from "../../shared/api";
import { Button } from "../../shared/button";
import { useFetched } from "../../shared/fetched";
import { Question, Sheet } from "../../shared/sheet";
import type { Pairing as Links } from "../../shared/types";
import { capitalised } from "../../shared/wording";
import { Choices } from "../controls/choices";

const RIGHTS = [{ id: "observer", label: "Observer: watches only" }, { id: "instructor", label: "Instructor: runs the room" }];

/** As a picture, the code can run nothing. */
function Code({ svg }: { svg: string }) {
  const url = useMemo(() => URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })), [svg]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  return <img class="code" src={url} alt="QR code of the address below" />;
}

/** This page's own token is among those replaced, so it goes on under the new one. */
async function renew(): Promise<void> {
  const own = (await reported(post<Links>("pairing/renew")))?.links.find(({ rights }) => rights === "instructor");
  if (own) location.replace(new URL(own.url).search);
}

function Codes({ onClose }: { onClose: () => void }) {
  const { reply, error } = useFetched<Links>("pairing");
  // One code at a time, or an observer's camera could catch the instructor's.
  const [rights, setRights] = useState("observer");
  const [isAsking, setAsking] = useState(false);
  const [host, setHost] = useState(location.host);
  const links = (reply?.links ?? []).filter((each) => each.rights === rights).map((each) => ({ ...each, host: new URL(each.url).host }));
  const link = links.find((each) => each.host === host) ?? links[0];
  if (isAsking) {
    return (
      <Question title="Make new codes?" yes="Make new codes" onYes={renew} onClose={onClose}>
        Every other device loses its access until it is paired again.
      </Question>
    );
  }
  return (
    <Sheet title="Pair a tablet" onClose={onClose}>
      <div class="pairing">
        <Choices label="Rights" choices={RIGHTS} chosen={rights} onChoose={setRights} />
        {links.length > 1 && (
          <Choices label="Network" choices={links.map((each) => ({ id: each.host, label: each.host }))} chosen={link?.host} onChoose={setHost} />
        )}
        {link && <Code svg={link.qr_svg} />}
        <p class="prose small muted">{link?.url ?? capitalised(error ?? "")}</p>
        {reply?.reachable === false && (
          <p class="small warning">
            Only this machine can reach the console. For a tablet, start Cyclorama with <code>--console</code> and this machine's network address.
          </p>
        )}
        <Button onPress={() => setAsking(true)}>Make new codes…</Button>
      </div>
    </Sheet>
  );
}

export function Pairing() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button class="grow" icon="tablet" onPress={() => setOpen(true)}>Pair a tablet</Button>
      {isOpen && <Codes onClose={() => setOpen(false)} />}
    </>
  );
}

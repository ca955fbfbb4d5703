// Codes that bring a tablet to this console.

import { useState } from "preact/hooks";

import { post, reported } from "../../shared/api";
import { Button } from "../../shared/button";
import { Choices } from "../../shared/controls/choices";
import { useFetched } from "../../shared/fetched";
import { Question, Sheet } from "../../shared/sheet";
import type { Pairing as Links } from "../../shared/types";
import { Door } from "./door";

const RIGHTS = [{ id: "observer", label: "Observer: watches only" }, { id: "instructor", label: "Instructor: runs the room" }];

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
  if (isAsking) {
    return (
      <Question title="Make new codes?" yes="Make new codes" onYes={renew} onClose={onClose}>
        Every other device loses its access until it is paired again, and every player loses their seat.
      </Question>
    );
  }
  return (
    <Sheet title="Pair a tablet" onClose={onClose}>
      <div class="pairing">
        <Choices label="Rights" choices={RIGHTS} chosen={rights} onChoose={setRights} />
        <Door links={reply?.links.filter((each) => each.rights === rights) ?? []} reachable={reply?.reachable} error={error} />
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

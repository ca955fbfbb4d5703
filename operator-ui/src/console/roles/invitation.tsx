import { useState } from "preact/hooks";

import { post, reported } from "../../shared/api";
import { Button } from "../../shared/button";
import { useFetched } from "../../shared/fetched";
import { Sheet } from "../../shared/sheet";
import type { Invitation } from "../../shared/types";
import { useRoom } from "../room";
import { Door } from "../setup/door";

function Code({ onClose }: { onClose: () => void }) {
  const [version, setVersion] = useState(0);
  const { reply, error } = useFetched<Invitation>("invitation", { version });
  const seated = useRoom().state.roles.flatMap(({ label, player }) => (player.kind === "seat" ? [`${player.name} as ${label}`] : []));
  const renew = () => reported(post("invitation/renew")).then(() => setVersion(version + 1));
  return (
    <Sheet title="Invite players" onClose={onClose}>
      <div class="pairing">
        <p class="muted">Each player opens this on a phone or laptop, and chooses a role or draws one.</p>
        <Door links={reply?.links ?? []} reachable={reply?.reachable} error={error} />
        <p class="prose good" role="status">{seated.length > 0 && `Seated: ${seated.join(", ")}`}</p>
        <Button title="The old code stops working. Those who are seated stay." onPress={renew}>Make a new code</Button>
      </div>
    </Sheet>
  );
}

export function Invite() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button class="grow" icon="people" onPress={() => setOpen(true)}>Invite players</Button>
      {isOpen && <Code onClose={() => setOpen(false)} />}
    </>
  );
}

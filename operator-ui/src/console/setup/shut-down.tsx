import { useState } from "preact/hooks";

import { send } from "../../shared/api";
import { Button } from "../../shared/button";
import { Question } from "../../shared/sheet";

export function ShutDown() {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button class="quiet grow" icon="power" onPress={() => setAsking(true)}>Shut down</Button>
      {isAsking && (
        <Question title="Shut Cyclorama down?" yes="Shut it down" onYes={() => send({ command: "quit" })} onClose={() => setAsking(false)}>
          It can be started again only at its own machine.
        </Question>
      )}
    </>
  );
}

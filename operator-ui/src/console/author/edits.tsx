// How the scenario's files stand.

import { send } from "../../shared/api";
import { Button } from "../../shared/button";
import { Icon } from "../../shared/icon";
import { counted } from "../../shared/wording";
import { useRoom } from "../room";

export function Faults() {
  const { faults } = useRoom().state.edits;
  if (faults.length === 0) return null;
  return (
    <div class="faults">
      <p class="failed" role="alert"><b>{counted(faults.length, "fault")} in the scenario's files.</b> The last sound version stays in use.</p>
      <ul aria-label="Faults" tabIndex={0}>
        {faults.map(({ file, line, cause, excerpt }, at) => (
          <li key={at}>
            <span class="muted">{line === null ? file : `${file}:${line}`}</span> <span class="prose">{cause}</span>
            {excerpt.trim() && <pre>{excerpt.trim()}</pre>}
          </li>
        ))}
      </ul>
    </div>
  );
}

export function Edits() {
  const { state } = useRoom();
  const { folder, waiting, faults } = state.edits;
  const startOver = async () => (await send({ command: "stop" })) && send({ command: "prepare" });
  return (
    <section class="panel edits" aria-label="Files">
      <div class="row">
        {folder !== null && faults.length === 0 && <span class={waiting ? "warning" : "good"}><Icon name={waiting ? "warning" : "check"} /></span>}
        <p class="grow prose" role="status">
          {folder === null ? (
            <span class="muted">This scenario is built in. Run one from a folder, and its edits are picked up here.</span>
          ) : (
            <>
              {faults.length === 0 && (waiting ? "An edit waits for the next run. " : "The files are sound, and in use. ")}
              <span class="muted">Watching {folder}</span>
            </>
          )}
        </p>
        {folder !== null && (
          <Button class={waiting ? "primary" : ""} title="Ends this run, and sets it up again from the files" enabled={!state.loading} onPress={startOver}>Start over</Button>
        )}
      </div>
      <Faults />
    </section>
  );
}

import { useState } from "preact/hooks";

import { Button } from "../../shared/button";
import { Field } from "../../shared/controls/field";
import type { CueReasons as Reasons } from "../../shared/types";
import { capitalised } from "../../shared/wording";
import { fire } from "../cues/cue";
import { useRoom } from "../room";
import { matches } from "../search";

/** Why each cue and process has not fired, or does not fire again. */
export function CueReasons({ cues }: { cues: readonly Reasons[] }) {
  const { isRunning } = useRoom();
  const [query, setQuery] = useState("");
  const found = cues.filter(({ id, label }) => matches(query, id, label)).sort((a, b) => Number(a.is_process) - Number(b.is_process));
  return (
    <>
      <div class="row tools"><Field label="Find a cue" hotKey="F" value={query} onChange={setQuery} /></div>
      <ul class="scroll entries" aria-label="Why cues wait" tabIndex={0}>
        {found.map(({ id, label, is_process, fired, reasons }) => (
          <li key={id} class="row" data-cue={id}>
            <div class="grow">
              <b>{capitalised(label)}</b> {is_process && <span class="chip">process</span>} {fired > 0 && <span class="chip points">fired{fired > 1 && ` ×${fired}`}</span>}
              <p class="small muted">{reasons.join(" ")}</p>
            </div>
            {!is_process && <Button aria-label={`Fire ${label}`} enabled={isRunning} onPress={() => fire(id)}>Fire</Button>}
          </li>
        ))}
        {found.length === 0 && <li class="empty">{cues.length > 0 ? "No cue matches." : "This scenario has no cues."}</li>}
      </ul>
    </>
  );
}

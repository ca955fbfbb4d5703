import { useState } from "preact/hooks";

import { send } from "../../shared/api";
import { Button } from "../../shared/button";
import { Field, leaveField } from "../../shared/controls/field";
import { useKeys } from "../../shared/keys";
import { clock } from "../../shared/wording";
import { useRoom } from "../room";
import { matches } from "../search";
import { Cue, fire } from "./cue";
import { firing, keyed, nextCue } from "./order";

export function Cues({ reveal }: { reveal: () => void }) {
  const { state, isInstructor, isRunning, isOpen } = useRoom();
  const [query, setQuery] = useState("");
  const cues = keyed(state.cues);
  const found = cues.filter(({ id, label, group }) => matches(query, id, label, group));
  const next = nextCue(cues, state.t);
  const soon = next && firing(next, state.t);
  const areAllHeld = cues.length > 0 && cues.every(({ held }) => held);

  const fireNext = () => next && fire(next.id);
  const holdAll = () => send({ command: areAllHeld ? "release" : "hold", cue: "all" });
  const hotKeys = cues.flatMap(({ id, hotKey }) => (hotKey ? [[hotKey, () => fire(id)] as const] : []));
  useKeys(isInstructor ? { ...Object.fromEntries(hotKeys), g: fireNext, h: holdAll } : {});

  /** Enter fires a cue once it is the only one found. */
  function onSearchKey({ key, isComposing }: KeyboardEvent): void {
    const only = found.length === 1 ? found[0] : undefined;
    if (key !== "Enter" || isComposing || (query !== "" && !only)) return;
    if (only && query !== "" && isInstructor) void fire(only.id);
    setQuery("");
    leaveField();
  }

  return (
    <>
      <div class="stack tools">
        <div class={next ? "standby" : "standby idle"} role="group" aria-label="Next cue">
          <div class="grow">
            <h2 class="clipped number">{soon ? `${soon.by === "director" ? "Director" : "Scheduled"} · in ${clock(soon.seconds)}` : "Next cue"}</h2>
            <p class="clipped">{next?.label ?? (areAllHeld ? "All cues are held" : "None is due")}</p>
          </div>
          {isInstructor && <Button hotKey="G" enabled={isRunning && next !== undefined} onPress={fireNext}>Go</Button>}
        </div>
        <div class="row">
          <Field label="Find a cue" hotKey="F" reveal={reveal} value={query} onChange={setQuery} onKeyDown={onSearchKey} />
          {isInstructor && (
            <Button class="holding" hotKey="H" title="Keep the director from firing any cue" aria-pressed={areAllHeld} enabled={isOpen} onPress={holdAll}>
              Hold all
            </Button>
          )}
        </div>
      </div>
      <div class="scroll cue-list" tabIndex={isInstructor ? undefined : 0}>
        {[...new Set(found.map(({ group }) => group))].map((name) => (
          <section key={name}>
            {name && <h3>{name}</h3>}
            <ul>{found.map((cue) => cue.group === name && <Cue key={cue.id} cue={cue} isNext={cue === next} />)}</ul>
          </section>
        ))}
        {found.length === 0 && <p class="empty">{cues.length > 0 ? "No cue matches." : "This scenario has no cues."}</p>}
      </div>
    </>
  );
}

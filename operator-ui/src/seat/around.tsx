import { useState } from "preact/hooks";

import { Button } from "../shared/button";
import type { Nearby } from "../shared/types";
import { capitalised } from "../shared/wording";
import { act } from "./deeds";

const DEEDS = [["look", "Look"], ["goto", "Go to"], ["point", "Point"], ["use", "Use"]] as const;

/** The people and things in sight. */
export function Around({ nearby, isRunning }: { nearby: readonly Nearby[]; isRunning: boolean }) {
  const [chosenId, setChosenId] = useState<string>();
  const chosen = nearby.find(({ id }) => id === chosenId);
  const deeds = DEEDS.filter(([deed]) => deed !== "use" || nearby.some(({ usable }) => usable));
  return (
    <>
      <div class="scroll nearby" role="group" aria-label="In sight" tabIndex={0}>
        {nearby.map(({ id, label, is_person }) => (
          <Button key={id} class={is_person ? "person" : ""} aria-pressed={id === chosenId} onPress={() => setChosenId(id)}>{capitalised(label)}</Button>
        ))}
        {nearby.length === 0 && <p class="muted">Nobody and nothing is in sight.</p>}
      </div>
      <div class="row tools deeds" role="group" aria-label={chosen ? `With ${chosen.label}` : "Choose someone or something first"}>
        {deeds.map(([deed, label]) => (
          <Button key={deed} class="grow" enabled={isRunning && chosen !== undefined && (deed !== "use" || chosen.usable)} onPress={() => chosen && act({ deed, target: chosen.id })}>
            {label}
          </Button>
        ))}
      </div>
    </>
  );
}

import { useState } from "preact/hooks";

import { send } from "../../shared/api";
import { Button, IconButton } from "../../shared/button";
import { useFetched } from "../../shared/fetched";
import type { Authoring } from "../../shared/types";
import { useRoom } from "../room";
import { firing, type KeyedCue, standing } from "./order";

const DELAYS_SECONDS = [10, 30, 60];
const LONGEST_DELAY_SECONDS = 3600;

export const fire = (cue: string) => send({ command: "cue", cue });

function Options({ cue: { id: cue, disabled, scheduled }, onDone }: { cue: KeyedCue; onDone: () => void }) {
  const { isOpen } = useRoom();
  const reasons = useFetched<Authoring>("authoring", { everyMs: 1000 }).reply?.cues.find(({ id }) => id === cue)?.reasons;
  const canSchedule = isOpen && !disabled;
  async function schedule(after: number): Promise<void> {
    if (await send({ command: "schedule", cue, after })) onDone();
  }
  return (
    <div class="stack cue-options">
      <form
        class="row"
        onSubmit={(submit) => {
          submit.preventDefault();
          void schedule(Number(new FormData(submit.currentTarget).get("seconds")));
        }}
      >
        <span class="small muted">Fire in</span>
        {DELAYS_SECONDS.map((seconds) => (
          <Button key={seconds} class="grow" enabled={canSchedule} onPress={() => schedule(seconds)}>{seconds} s</Button>
        ))}
        <input name="seconds" type="number" required min={1} max={LONGEST_DELAY_SECONDS} disabled={!canSchedule} aria-label="Seconds until it fires" placeholder="Other" enterkeyhint="go" />
      </form>
      <div class="row">
        <Button class="grow" enabled={isOpen && scheduled !== null} onPress={() => send({ command: "unschedule", cue })}>Unschedule</Button>
        <Button class="grow" enabled={isOpen} onPress={() => send({ command: disabled ? "enable" : "disable", cue })}>
          {disabled ? "Enable" : "Disable"}
        </Button>
      </div>
      {reasons && <p class="small muted prose">{reasons.join(" ")}</p>}
    </div>
  );
}

export function Cue({ cue, isNext }: { cue: KeyedCue; isNext: boolean }) {
  const { state, isInstructor, isRunning, isOpen } = useRoom();
  const [isUnfolded, setUnfolded] = useState(false);
  const { id, label, held, disabled } = cue;
  const face = (
    <span class="grow">
      <span class="clipped" title={label}>{label}</span>{" "}
      <small class={firing(cue, state.t) ? "clipped number soon" : held ? "clipped warning" : "clipped"}>{standing(cue, state.t)}</small>
    </span>
  );
  const classes = ["cue", isNext && "next", disabled && "disabled", cue.moot && "moot"].filter(Boolean).join(" ");
  if (!isInstructor) return <li class={classes}><div class="face">{face}</div></li>;

  function fold(): void {
    setUnfolded(false);
    document.getElementById(`options-${id}`)?.focus();
  }
  return (
    <li class={classes}>
      <Button class="face" data-cue={id} aria-keyshortcuts={cue.hotKey} enabled={isRunning && !disabled} onPress={() => fire(id)}>
        <kbd aria-hidden="true">{cue.hotKey}</kbd>
        {face}
      </Button>
      <Button class="square" aria-label={`Hold ${label}`} aria-pressed={held} enabled={isOpen} onPress={() => send({ command: held ? "release" : "hold", cue: id })}>
        Hold
      </Button>
      <IconButton id={`options-${id}`} icon="more" label={`Schedule or disable ${label}`} aria-expanded={isUnfolded} onPress={() => setUnfolded(!isUnfolded)} />
      {isUnfolded && <Options cue={cue} onDone={fold} />}
    </li>
  );
}

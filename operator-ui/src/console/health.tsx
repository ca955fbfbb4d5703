// How the machine and the room's devices are doing.

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { send } from "../shared/api";
import { Button } from "../shared/button";
import { LevelMeter, Meter } from "../shared/controls/meter";
import { Slider } from "../shared/controls/slider";
import { warn } from "../shared/toast";
import type { Sound, State } from "../shared/types";
import { capitalised, counted } from "../shared/wording";
import { useRoom } from "./room";
import { Pairing } from "./setup/pairing";
import { Checks } from "./setup/readiness";

/** Beyond these, the trainee would notice. */
const [SLOW_FRAME_MS, SLOW_STEP_MS, SLOW_ANSWER_MS] = [34, 20, 2000];

const answerMs = ({ health }: State) => health.latency.reduce((sum, { ms }) => sum + ms, 0);

function vitals(state: State) {
  const { health: { frame_ms, step_ms, latency }, sound } = state;
  return [
    { name: "Frame", value: frame_ms === null ? "–" : `${frame_ms.toFixed(0)} ms`, isBad: (frame_ms ?? 0) > SLOW_FRAME_MS },
    { name: "Dropouts", value: sound ? String(sound.dropouts) : "–", isBad: (sound?.dropouts ?? 0) > 0 },
    { name: "Answer", value: latency.length > 0 ? `${(answerMs(state) / 1000).toFixed(1)} s` : "–", isBad: answerMs(state) > SLOW_ANSWER_MS },
    { name: "Step", value: `${step_ms.toFixed(1)} ms`, isBad: step_ms > SLOW_STEP_MS },
  ];
}

const Vital = ({ name, value, isBad }: ReturnType<typeof vitals>[number]) => (
  <span class="vital">
    <small>{name}</small> <b class={isBad ? "number warning" : "number"}>{value}</b>{" "}
  </span>
);

/** Always in sight. It also calls out a notice that comes up during the run. */
export function HealthSummary({ onPress }: { onPress: () => void }) {
  const { state } = useRoom();
  const known = useRef(state.notices);
  useEffect(() => {
    warn(state.notices.find((notice) => !known.current.includes(notice)));
    known.current = state.notices;
  }, [state.notices.join()]);
  const faults = state.notices.length || state.setup.checks.filter(({ standing }) => standing === "failed").length;
  return (
    <Button class="health quiet" title="Show the room's health" onPress={onPress}>
      {vitals(state).slice(0, 3).map((vital) => <Vital key={vital.name} {...vital} />)}
      <Vital name="Devices" value={faults > 0 ? counted(faults, "notice") : "Fine"} isBad={faults > 0} />
    </Button>
  );
}

function Faders({ sound: { buses, fader_range_db, dose } }: { sound: Sound }) {
  const { isInstructor } = useRoom();
  const worded = (gain: number) => (gain <= fader_range_db[0] ? "off" : `${gain > 0 ? "+" : ""}${gain} dB`);
  return (
    <section>
      <h3>Sound</h3>
      {buses.map(({ bus, gain_db, level_db }) => (
        <Slider key={bus} label={capitalised(bus)} value={gain_db} range={fader_range_db} step={1} enabled={isInstructor} worded={worded} continuous onMove={(gain) => send({ command: "fader", bus, gain_db: gain })}>
          <LevelMeter levelDb={level_db} />
        </Slider>
      ))}
      <p class="small muted">
        {dose
          ? `${dose.average_dba.toFixed(0)} dBA, peak ${dose.peak_db.toFixed(0)} dB; ${dose.daily_percent.toFixed(1)}% of a day's dose`
          : "The venue is not calibrated, so no levels are known."}
      </p>
    </section>
  );
}

export function Health({ children }: { children: ComponentChildren }) {
  const { state, isInstructor } = useRoom();
  return (
    <div class="scroll sections" tabIndex={0}>
      <div class="vitals">{vitals(state).map((vital) => <Vital key={vital.name} {...vital} />)}</div>
      {state.sound && <Faders sound={state.sound} />}
      <section>
        <h3>Devices · {state.venue}</h3>
        <Checks />
      </section>
      <section>
        <h3>From last word to answer</h3>
        {state.health.latency.map(({ stage, ms }) => (
          <div key={stage} class="gauge">
            <span class="clipped">{capitalised(stage)}</span>
            <Meter share={ms / answerMs(state)} />
            <span class="number small muted">{ms.toFixed(0)} ms</span>
          </div>
        ))}
        {state.health.latency.length === 0 && <p class="muted">No spoken words have been answered yet.</p>}
      </section>
      {children}
      {state.recording && <section><h3>Recording</h3><p class="prose small">{state.recording}</p></section>}
      {isInstructor && <Pairing />}
    </div>
  );
}

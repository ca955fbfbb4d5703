// Calls from the stations that are not on the scene: prepared, typed or spoken.

import { useMemo, useState } from "preact/hooks";

import { microphoneProblem } from "../../media/microphone";
import { VoiceKey } from "../../media/voice-key";
import { send } from "../../shared/api";
import { Button } from "../../shared/button";
import { Choices } from "../../shared/controls/choices";
import { TextForm } from "../../shared/controls/field";
import { HoldButton } from "../../shared/controls/hold-button";
import { toast, warn } from "../../shared/toast";
import { capitalised } from "../../shared/wording";
import { fire } from "../cues/cue";
import { useRoom } from "../room";
import { Outcome } from "./outcome";

export function Radio({ reveal }: { reveal: () => void }) {
  const { state, isRunning } = useRoom();
  const [chosen, setChosen] = useState<string>();
  const [sending, setSending] = useState(0);
  const key = useMemo(() => new VoiceKey("monitor/radio", warn), []);
  const station = state.stations.find(({ id }) => id === chosen) ?? state.stations[0];
  if (!station) return null;
  const { id: who, label } = station;
  const calls = state.cues.filter((cue) => cue.station === who);

  function press(): void {
    reveal();
    if (microphoneProblem()) warn(microphoneProblem());
    else key.press({ who });
  }
  async function release(): Promise<void> {
    setSending((count) => count + 1);
    const words = await key.release();
    setSending((count) => count - 1);
    if (words) toast(`${capitalised(label)}: “${words}”`);
  }

  return (
    <div class="stack tools radio-panel">
      <h2>Radio</h2>
      <Choices label="Station" choices={state.stations} chosen={who} onChoose={setChosen} />
      <div class="row prepared" role="group" aria-label="Prepared calls">
        {calls.map((call) => (
          <Button key={call.id} icon="play" enabled={isRunning && !call.disabled} onPress={() => fire(call.id)}>{call.label}</Button>
        ))}
        {calls.length === 0 && <p class="small muted">This station has no prepared call.</p>}
      </div>
      <TextForm label={`Type as ${label}`} hotKey="R" reveal={reveal} button="Send" enabled={isRunning} onSend={(text) => send({ command: "speak", who, text })} />
      <div class="row">
        <HoldButton icon="microphone" hotKey="V" enabled={isRunning} onDown={press} onUp={release}>
          <span class="clipped">{sending > 0 ? "Sending…" : `Hold to speak as ${label}`}</span>
        </HoldButton>
      </div>
      <Outcome who={who} otherwise={microphoneProblem() ?? "What your own call changes appears here."} />
    </div>
  );
}

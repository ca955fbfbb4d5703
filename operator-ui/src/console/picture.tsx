// What the trainee sees and hears, and the instructor's voice in the room.

import { useEffect, useMemo, useState } from "preact/hooks";

import { Listening } from "../media/listening";
import { useLivePicture } from "../media/live-picture";
import { microphoneProblem } from "../media/microphone";
import { Talkback } from "../media/talkback";
import { Button } from "../shared/button";
import { HoldButton } from "../shared/controls/hold-button";
import { useKeys } from "../shared/keys";
import { warn } from "../shared/toast";
import { capitalised } from "../shared/wording";
import { useRoom } from "./room";

export function TalkbackKey() {
  const talkback = useMemo(() => new Talkback(warn), []);
  const press = () => (microphoneProblem() ? warn(microphoneProblem()) : talkback.press());
  return <HoldButton icon="microphone" hotKey="K" enabled onDown={press} onUp={() => talkback.release()}>Talkback</HoldButton>;
}

/** It outlasts the desk, so that whoever listens to one run hears the next. */
let listensByChoice = false;

function ListenKey() {
  const [isOn, setOn] = useState(listensByChoice);
  const listening = useMemo(() => new Listening("monitor/sound", warn), []);
  function listen(on: boolean): void {
    setOn((listensByChoice = on));
    if (on) listening.start();
    else listening.stop();
  }
  useEffect(() => {
    listen(listensByChoice);
    return () => listening.stop();
  }, []);
  useKeys({ l: () => listen(!isOn) });
  return <Button class="grow" icon="sound" hotKey="L" aria-pressed={isOn} onPress={() => listen(!isOn)}>Listen</Button>;
}

export function Picture() {
  const { state, isInstructor } = useRoom();
  const { image, problem, hasFrame } = useLivePicture("monitor/picture");
  return (
    <section class="panel picture" aria-label="The trainee's view and sound">
      <div class="screen">
        <img {...image} alt="The trainee's view" />
        {state.emergency_stop ? (
          <p class="over stopped" role="alert">
            <b>Emergency stop</b>The room is silent and lit. Talkback works, and Resume carries on.
          </p>
        ) : (
          (problem ?? !hasFrame) && <p class="over">{capitalised(problem ?? "waiting for the trainee's view…")}</p>
        )}
      </div>
      <div class="row tools">
        <ListenKey />
        {isInstructor && <TalkbackKey />}
      </div>
    </section>
  );
}

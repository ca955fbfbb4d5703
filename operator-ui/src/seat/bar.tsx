// The top of a seat: who one is, the clock, the sound, the briefing and the way out.

import { useEffect, useMemo, useState } from "preact/hooks";

import { Listening } from "../media/listening";
import { speakers } from "../media/speakers";
import { post, reported } from "../shared/api";
import { Button } from "../shared/button";
import { useKeys } from "../shared/keys";
import { type KeyGroups, KeysSheet } from "../shared/keys-sheet";
import { Question, Sheet } from "../shared/sheet";
import type { SeatView } from "../shared/types";
import { capitalised, clock, unwrapped } from "../shared/wording";

const KEY_GROUPS: KeyGroups = {
  Speaking: [["Hold V", "Speak"], ["/", "Type"], ["Enter", "Say it, or leave an empty field"]],
  Moving: [["W S", "Walk forward or back"], ["A D", "Step aside"], ["Q E", "Turn"]],
  "On the picture": [["Arrows", "Look round"], ["Enter", "Point at the middle"], ["Shift Enter", "Use what is there"]],
  "The seat": [["B", "Your briefing"], ["L", "Sound on or off"], ["?", "These keys"]],
};

function SoundKey({ isPossible }: { isPossible: boolean }) {
  const [isWanted, setWanted] = useState(true);
  const [problem, setProblem] = useState<string>();
  const listening = useMemo(() => new Listening("seat/sound", setProblem), []);
  useEffect(() => {
    if (isWanted && isPossible) listening.start();
    return () => listening.stop();
  }, [isWanted, isPossible]);
  const toggle = () => setWanted(!isWanted);
  useKeys({ l: toggle });
  return <Button icon={problem ? "warning" : "sound"} hotKey="L" title={problem} aria-pressed={isWanted} onPress={toggle}><span>Sound</span></Button>;
}

/** It opens by itself whenever there is a new one to read. */
function Briefing({ view: { title, label, briefing } }: { view: SeatView }) {
  const [read, setRead] = useState<string>();
  const [isAsked, setAsked] = useState(false);
  function close(): void {
    // After a reload this is the first click, without which a browser plays nothing.
    speakers();
    setRead(briefing);
    setAsked(false);
  }
  useKeys({ b: () => setAsked(true) });
  return (
    <>
      <Button icon="page" hotKey="B" onPress={() => setAsked(true)}><span>Briefing</span></Button>
      {(isAsked || read === undefined || (briefing !== "" && briefing !== read)) && (
        <Sheet title={`Your role: ${capitalised(label)}`} onClose={close}>
          <p class="prose large briefing">{unwrapped(briefing) || `Play this part in “${title}” as you see fit.`}</p>
          <Button class="primary" onPress={close}>Ready</Button>
        </Sheet>
      )}
    </>
  );
}

export function Bar({ view }: { view: SeatView }) {
  const [isLeaving, setLeaving] = useState(false);
  return (
    <header class={view.emergency_stop ? "bar stopped" : "bar"}>
      <div class="identity">
        <h1 class="clipped">{capitalised(view.label)}</h1>
        <p class="clipped small muted">{view.name} · {view.title}</p>
      </div>
      <div class="timing">
        <span class="number" role="timer">{clock(view.waiting ? 0 : view.t)}</span>
        <span class="standing">{view.emergency_stop ? "Stopped" : view.waiting ? "Waiting" : capitalised(view.phase)}</span>
      </div>
      <div class="bar-end">
        <KeysSheet groups={KEY_GROUPS} />
        <SoundKey isPossible={!view.waiting} />
        <Briefing view={view} />
        <Button icon="leave" onPress={() => setLeaving(true)}><span>Leave</span></Button>
      </div>
      {isLeaving && (
        <Question title="Leave the role?" yes="Leave it" onYes={() => reported(post("seat/leave"))} onClose={() => setLeaving(false)}>
          An agent takes it over, and knows what has happened. You can join again.
        </Question>
      )}
    </header>
  );
}

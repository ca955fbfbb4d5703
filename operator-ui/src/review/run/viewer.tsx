import { useEffect, useRef, useState } from "preact/hooks";

import { send } from "../../shared/api";
import { Button, IconButton } from "../../shared/button";
import { useKeys } from "../../shared/keys";
import type { Figure, ReviewedRun } from "../../shared/types";
import { capitalised, nameOf } from "../../shared/wording";
import { Picture } from "../picture";
import type { Playhead, Screen } from "../playhead";
import { hasTrainee, stage, useRoom } from "../room";
import { type FreeView, moved, placed, turned } from "./camera";

const [TURN_DEG, STRIDE_M, DEG_PER_PIXEL] = [10, 2, 0.15];

export const VIEWER_KEYS = [
  ["V", "Watch from the next one's eyes"],
  ["M", "Sound on or off"],
  ["S", "Show in the room, or stop"],
  ["J L", "Turn the free camera"],
  ["I K", "Move it on or back"],
  ["U O", "Lower or raise it"],
] as const;

interface Props {
  run: ReviewedRun;
  playhead: Playhead;
  screen: Screen;
  trainee: Figure | undefined;
}

/** The picture, with where it is watched from and where it is shown. */
export function Viewer({ run, playhead, screen, trainee }: Props) {
  const { state, isInstructor } = useRoom();
  const { view, setView, isInRoom, steers } = playhead;
  const [isMuted, setMuted] = useState(false);
  const drag = useRef<{ x: number; y: number; from: FreeView }>();
  useEffect(() => screen.player.setMuted(isMuted), [isMuted]);

  const choices = ["trainee", ...run.characters.map((who) => `/${who}`), "free"];
  const chosen = view.from === "character" ? `/${view.who}` : view.from;
  function choose(choice = "trainee"): void {
    const subject = trainee ?? { x: 0, z: 0 };
    if (choice === "free") setView(placed({ x: subject.x + 7, z: subject.z + 10 }, subject));
    else setView(choice === "trainee" ? { from: "trainee" } : { from: "character", who: choice.slice(1) });
  }

  const mayShow = isInstructor && state !== undefined && !hasTrainee(state) && state.loading === null;
  async function toggleRoom(): Promise<void> {
    if (isInRoom) await stage({ command: "reset" });
    else if (await stage({ command: "review", recording: run.name, t: playhead.t })) await send({ command: "view", ...view });
  }

  const free = view.from === "free" && view;
  const steer = (change: (from: FreeView) => FreeView) => free && (() => setView(change(free)));
  useKeys({ v: () => choose(choices[choices.indexOf(chosen) + 1]), m: () => setMuted(!isMuted), s: mayShow && toggleRoom });
  useKeys({
    j: steer((from) => turned(from, TURN_DEG, 0)),
    l: steer((from) => turned(from, -TURN_DEG, 0)),
    i: steer((from) => moved(from, STRIDE_M, 0)),
    k: steer((from) => moved(from, -STRIDE_M, 0)),
    u: steer((from) => turned(moved(from, 0, -1), 0, 3)),
    o: steer((from) => turned(moved(from, 0, 1), 0, -3)),
  }, true);

  return (
    <section class={free ? "panel viewer free" : "panel viewer"} aria-label="Picture">
      <div class="panel-head">
        <select aria-label="Watch from" value={chosen} disabled={!steers} onChange={({ currentTarget }) => choose(currentTarget.value)}>
          <option value="trainee">The trainee's eyes</option>
          {run.characters.map((who) => <option key={who} value={`/${who}`}>{capitalised(nameOf(run.header.cast, who))}'s eyes</option>)}
          <option value="free">Free camera</option>
        </select>
        <p class="muted small grow clipped">{free ? "Tap the map to place it, and drag the picture to turn it." : ""}</p>
        {!isInRoom && <IconButton icon="sound" label="Sound" aria-pressed={!isMuted} onPress={() => setMuted(!isMuted)} />}
        {isInstructor && (
          <Button aria-pressed={isInRoom} enabled={mayShow} hotKey="S" title={hasTrainee(state) ? "A trainee is in the room" : undefined} onPress={toggleRoom}>
            Show in the room
          </Button>
        )}
        {!isInstructor && isInRoom && <span class="chip">Following the room</span>}
      </div>
      <Picture
        screen={screen}
        onPointerDown={(press) => {
          if (!free) return;
          press.preventDefault();
          press.currentTarget.setPointerCapture(press.pointerId);
          drag.current = { x: press.clientX, y: press.clientY, from: free };
        }}
        onPointerMove={({ clientX, clientY }) => {
          const start = drag.current;
          if (start) setView(turned(start.from, (clientX - start.x) * DEG_PER_PIXEL, (clientY - start.y) * DEG_PER_PIXEL));
        }}
        onLostPointerCapture={() => (drag.current = undefined)}
      />
    </section>
  );
}

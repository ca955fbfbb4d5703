// The role's own view, which is also where it looks round, points and walks.

import { useMemo, useRef } from "preact/hooks";

import { useLivePicture } from "../media/live-picture";
import { HoldButton } from "../shared/controls/hold-button";
import type { IconName } from "../shared/icon";
import type { SeatView } from "../shared/types";
import { capitalised, unwrapped } from "../shared/wording";
import { act, Legs, type Way } from "./deeds";

const FIELD_OF_VIEW_DEG = 80;
/** A pointer that moves less than this has tapped. */
const TAP_PX = 8;
const ARROWS_DEG: Record<string, [left: number, up: number] | undefined> = { ArrowLeft: [10, 0], ArrowRight: [-10, 0], ArrowUp: [0, 5], ArrowDown: [0, -5] };

const PAD: [way: Way, icon: IconName, key: string, label: string][] = [
  ["turnLeft", "turnLeft", "Q", "Turn left"],
  ["left", "left", "A", "Step left"],
  ["forward", "up", "W", "Walk forward"],
  ["back", "down", "S", "Step back"],
  ["right", "right", "D", "Step right"],
  ["turnRight", "turnRight", "E", "Turn right"],
];

function Curtain({ view, problem }: { view: SeatView; problem: string | undefined }) {
  if (view.emergency_stop) return <p class="over stopped" role="alert"><b>Emergency stop</b>Wait for the instructor.</p>;
  if (view.waiting) return <p class="over" role="status"><b>One moment</b>{capitalised(view.waiting)}. Your seat is kept.</p>;
  if (view.phase === "ended") {
    return <p class="over" role="status"><b>The exercise is over</b>{unwrapped(view.ending?.text ?? "")} Your seat is kept for the next.</p>;
  }
  if (view.phase !== "running") return <p class="sign" role="status">{view.phase === "ready" ? "Waiting for the instructor to start" : "Paused"}</p>;
  return problem ? <p class="over">{problem}</p> : null;
}

export function View({ view, isRunning }: { view: SeatView; isRunning: boolean }) {
  const { image, problem, hasFrame } = useLivePicture(view.waiting ? undefined : "seat/picture");
  const legs = useMemo(() => new Legs(), []);
  const drag = useRef<{ x: number; y: number; hasMoved: boolean }>();
  const canTurn = !view.waiting && view.phase !== "ended";
  const aim = (right: number, up: number, operate: boolean) => isRunning && void act({ deed: "aim", right, up, operate });

  function onDown(pointer: PointerEvent, surface: HTMLElement): void {
    if (pointer.button !== 0) return;
    surface.setPointerCapture(pointer.pointerId);
    drag.current = { x: pointer.clientX, y: pointer.clientY, hasMoved: false };
  }
  function onMove({ clientX: x, clientY: y }: PointerEvent, surface: HTMLElement): void {
    const last = drag.current;
    if (!last || (!last.hasMoved && Math.hypot(x - last.x, y - last.y) < TAP_PX)) return;
    const degPerPx = FIELD_OF_VIEW_DEG / surface.clientWidth;
    if (canTurn) legs.turn((x - last.x) * degPerPx, (y - last.y) * degPerPx);
    drag.current = { x, y, hasMoved: true };
  }
  function onUp({ clientX, clientY, shiftKey }: PointerEvent, surface: HTMLElement): void {
    const { left, top, width, height } = surface.getBoundingClientRect();
    // The picture covers its frame, and may be cut at two edges.
    const whole = Math.max(width, (height * 16) / 9);
    const share = (offset: number, length: number) => Math.min(Math.max((2 * offset) / length, -1), 1);
    if (drag.current?.hasMoved === false) aim(share(clientX - left - width / 2, whole), share(top + height / 2 - clientY, (whole * 9) / 16), shiftKey);
    drag.current = undefined;
  }
  function onKeyDown(press: KeyboardEvent): void {
    const turn = ARROWS_DEG[press.key];
    if (turn && canTurn) legs.turn(...turn);
    else if (press.key === "Enter" && !press.repeat) aim(0, 0, press.shiftKey);
    else return;
    press.preventDefault();
  }

  return (
    <section class="panel view" aria-label="Your view">
      <div class="screen">
        <img {...image} alt="What your role sees" />
        <div
          class="surface"
          role="application"
          aria-label="Your view. The arrow keys look round, and Enter points at the middle."
          tabIndex={0}
          onPointerDown={(pointer) => onDown(pointer, pointer.currentTarget)}
          onPointerMove={(pointer) => onMove(pointer, pointer.currentTarget)}
          onPointerUp={(pointer) => onUp(pointer, pointer.currentTarget)}
          onPointerCancel={() => (drag.current = undefined)}
          onKeyDown={onKeyDown}
        />
        <Curtain view={view} problem={problem ?? (hasFrame ? undefined : "Waiting for your view…")} />
        <div class="captions">
          {isRunning && view.surroundings.captions.map(({ speaker, text, own }) => (
            <p key={speaker} class={own ? "own" : ""}><b>{own ? "You" : capitalised(speaker)}</b> {text}</p>
          ))}
        </div>
      </div>
      <div class="row tools moving">
        <div class="pad" role="group" aria-label="Walk and turn">
          {PAD.map(([way, icon, key, label]) => (
            <HoldButton
              key={way}
              icon={icon}
              hotKey={key}
              aria-label={label}
              title={label}
              enabled={way.startsWith("turn") ? canTurn : isRunning}
              onDown={() => legs.press(way)}
              onUp={() => legs.release(way)}
            />
          ))}
        </div>
        <p class="small muted">Drag to look round. Tap to point.</p>
      </div>
    </section>
  );
}

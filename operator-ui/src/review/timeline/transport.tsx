import type { ComponentChildren, ComponentProps } from "preact";
import { useState } from "preact/hooks";

import { Button, IconButton } from "../../shared/button";
import { useKeys } from "../../shared/keys";
import { clock } from "../../shared/wording";
import { Timeline } from "./timeline";

const SPEEDS = [0.25, 0.5, 1, 1.5, 2, 4];
const [FRAME_S, STEP_S, MOST_ZOOM] = [0.1, 5, 32];

export const TRANSPORT_KEYS = [
  ["P", "Play or pause"],
  ["← →", `Back or on ${STEP_S} s`],
  [", .", "Back or on one frame"],
  ["Home End", "To the start or the end"],
  ["[ ]", "Slower or faster"],
  ["- +", "Zoom the timeline"],
] as const;

type Props = Omit<ComponentProps<typeof Timeline>, "zoom"> & { children?: ComponentChildren };

/** The timeline with its controls. Children go at their right. */
export function Transport({ children, ...timeline }: Props) {
  const [zoom, setZoom] = useState(1);
  const { t, duration, playing, speed, steers, seek, toggle, setSpeed } = timeline.playhead;
  const zoomBy = (times: number) => setZoom(Math.min(Math.max(zoom * times, 1), MOST_ZOOM));
  useKeys({
    p: toggle,
    home: () => seek(0),
    end: () => seek(duration),
    "[": () => setSpeed(SPEEDS.filter((other) => other < speed).at(-1) ?? speed),
    "]": () => setSpeed(SPEEDS.find((other) => other > speed) ?? speed),
    "+": () => zoomBy(2),
    "=": () => zoomBy(2),
    "-": () => zoomBy(0.5),
  });
  useKeys({ arrowleft: () => seek(t - STEP_S), arrowright: () => seek(t + STEP_S), ",": () => seek(t - FRAME_S), ".": () => seek(t + FRAME_S) }, true);

  return (
    <section class="panel transport" aria-label="Timeline">
      <div class="panel-head">
        <Button class="play" icon={playing ? "pause" : "play"} hotKey="P" enabled={steers} onPress={toggle}>{playing ? "Pause" : "Play"}</Button>
        <IconButton icon="left" label={`Back ${STEP_S} seconds`} repeats enabled={steers} onPress={() => seek(t - STEP_S)} />
        <IconButton icon="right" label={`On ${STEP_S} seconds`} repeats enabled={steers} onPress={() => seek(t + STEP_S)} />
        <select aria-label="Speed" value={speed} disabled={!steers} onChange={({ currentTarget }) => setSpeed(Number(currentTarget.value))}>
          {[...new Set([...SPEEDS, speed])].map((times) => <option key={times} value={times}>{times}×</option>)}
        </select>
        <p class="now number grow">
          <b>{clock(t)}</b><span class="muted">.{Math.floor(t * 10 + 1e-6) % 10} / {clock(duration)}</span>
        </p>
        <IconButton icon="minus" label="Zoom the timeline out" class="square quiet" repeats enabled={zoom > 1} onPress={() => zoomBy(0.5)} />
        <IconButton icon="plus" label="Zoom the timeline in" class="square quiet" repeats enabled={zoom < MOST_ZOOM} onPress={() => zoomBy(2)} />
        {children}
      </div>
      <Timeline {...timeline} zoom={zoom} />
    </section>
  );
}

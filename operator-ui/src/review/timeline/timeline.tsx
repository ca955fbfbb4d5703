import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import { useSize } from "../../shared/size";
import { clock } from "../../shared/wording";
import type { Playhead } from "../playhead";
import type { Lane, Mark } from "./lanes";
import { labelSeconds, spread, tickSeconds } from "./layout";

const DRAG_PX = 4;
/** A mark with less room than this goes without its label. */
const LABEL_PX = 34;
const PINS_APART_PX = 24;

export interface Pin {
  tone: string;
  t: number;
  /** With none it is a dot. */
  label: string;
  title: string;
}

interface Props {
  lanes: readonly Lane[];
  /** Shown on the ruler. */
  pins: readonly Pin[];
  playhead: Playhead;
  zoom: number;
  selected?: number | undefined;
  onChoose?: (event: number) => void;
}

function LaneMarks({ lane, duration, widthPx, selected }: { lane: Lane; duration: number; widthPx: number; selected: number | undefined }) {
  const share = (t: number) => `${(100 * t) / duration}%`;
  const [rows, room] = [lane.rows ?? 1, labelSeconds(lane.marks, duration)];
  const drawn = ({ from, until, row = 0, tone, strength, label, title, event }: Mark, index: number) => {
    // An instant's label runs up to the next one.
    const seconds = until === undefined ? (room[index] ?? 0) : until - from;
    const labelPx = ((room[index] ?? 0) / duration) * widthPx;
    const style = { left: share(from), width: share(seconds), top: `${(100 * row) / rows}%`, height: `${100 / rows}%`, "--strength": strength };
    const classes = ["mark", until === undefined && "instant", strength !== undefined && "feeling", event !== undefined && event === selected && "chosen"];
    return (
      <div key={index} class={classes.filter(Boolean).join(" ")} data-tone={tone} style={style}>
        <span data-event={event} title={`${clock(from)} ${title}`}>
          {label && labelPx >= LABEL_PX && <i style={{ maxWidth: `${labelPx - 1}px` }}>{label}</i>}
        </span>
      </div>
    );
  };
  return (
    <div class="lane" data-lane={lane.name} style={{ flexGrow: rows }}>
      {lane.curve && (
        <svg viewBox={`0 0 ${lane.curve.length} 1`} preserveAspectRatio="none">
          <path d={`M0 1${lane.curve.map((level, step) => `V${(1 - level).toFixed(2)}H${step + 1}`).join("")}V1z`} />
        </svg>
      )}
      {lane.marks.map(drawn)}
    </div>
  );
}

/** To the keyboard it is a slider. All that it marks can also be reached in the transcript. */
export function Timeline({ lanes, pins, playhead, zoom, selected, onChoose }: Props) {
  const [window, track] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const press = useRef<{ x: number; event: string | undefined; hasMoved: boolean }>();
  const { t } = playhead;
  const duration = Math.max(playhead.duration, 1);
  const widthPx = useSize(window).width * zoom;

  useLayoutEffect(() => {
    const [shown, x] = [window.current, (t / duration) * widthPx];
    if (shown && !press.current && (x < shown.scrollLeft || x > shown.scrollLeft + shown.clientWidth * 0.95)) {
      shown.scrollLeft = x - shown.clientWidth / 4;
    }
  }, [t, widthPx]);

  const drawn = useMemo(() => {
    const step = tickSeconds(duration / Math.max(widthPx, 1));
    const left = (at: number) => ({ left: `${(100 * at) / duration}%` });
    const ticks = Array.from({ length: Math.ceil(duration / step) }, (_, index) => index * step)
      .filter((at) => (1 - at / duration) * widthPx >= LABEL_PX);
    const labelled = pins.filter(({ label }) => label);
    const pinsPx = spread(labelled.map((pin) => (pin.t / duration) * widthPx), PINS_APART_PX, widthPx);
    return (
      <>
        {ticks.map((at) => <span key={at} class="tick number" style={left(at)}>{clock(at)}</span>)}
        <div class="ruler">
          {pins.map((pin, index) => <span key={index} class={pin.label ? "pin-line" : "pin minor"} data-result={pin.tone} style={left(pin.t)} title={pin.title} />)}
          {labelled.map((pin, index) => <b key={`pin ${index}`} class="pin" data-result={pin.tone} style={{ left: `${pinsPx[index] ?? 0}px` }} title={pin.title}>{pin.label}</b>)}
        </div>
        {lanes.map((lane, index) => <LaneMarks key={index} {...{ lane, duration, widthPx, selected }} />)}
      </>
    );
  }, [lanes, pins, duration, widthPx, selected]);

  function seekTo(clientX: number): void {
    const box = track.current?.getBoundingClientRect();
    if (box) playhead.seek(((clientX - box.left) / box.width) * duration);
  }

  function onPointerDown(down: PointerEvent): void {
    if (down.button !== 0) return;
    const event = onChoose && down.target instanceof HTMLElement ? down.target.dataset.event : undefined;
    press.current = { x: down.clientX, event, hasMoved: false };
    track.current?.setPointerCapture(down.pointerId);
    if (event === undefined) seekTo(down.clientX);
  }

  function onPointerMove({ clientX }: PointerEvent): void {
    if (!press.current) return;
    press.current.hasMoved ||= Math.abs(clientX - press.current.x) > DRAG_PX;
    if (press.current.hasMoved) seekTo(clientX);
  }

  function onPointerUp(): void {
    const tapped = press.current?.hasMoved === false ? press.current.event : undefined;
    press.current = undefined;
    if (tapped !== undefined) onChoose?.(Number(tapped));
  }

  return (
    <div class="timeline">
      <div class="lane-names" aria-hidden="true">
        <div class="ruler" />
        {lanes.map(({ name, rows = 1 }, index) => <div key={index} class="lane" style={{ flexGrow: rows }}><span class="clipped">{name}</span></div>)}
      </div>
      <div ref={window} class="window">
        <div
          ref={track}
          class="track"
          style={{ width: `${100 * zoom}%` }}
          role="slider"
          tabIndex={0}
          aria-label="Timeline"
          aria-valuemin={0}
          aria-valuemax={Math.ceil(duration)}
          aria-valuenow={Math.floor(t)}
          aria-valuetext={clock(t)}
          onPointerDown={onPointerDown}
          onPointerMove={onPointerMove}
          onPointerUp={onPointerUp}
          onPointerCancel={() => (press.current = undefined)}
        >
          {drawn}
          <div class="playhead" style={{ left: `${(100 * t) / duration}%` }} />
        </div>
      </div>
    </div>
  );
}

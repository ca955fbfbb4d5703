import { useMemo, useRef } from "preact/hooks";

import { Meter } from "../../shared/controls/meter";
import { useSize } from "../../shared/size";
import type { MindView } from "../../shared/types";
import { capitalised, clock, titled } from "../../shared/wording";
import { useRoom } from "../room";
import { type Change, changesOf, traces } from "./history";

const [MOST_FEELINGS, MOST_CHANGES] = [3, 40];
const [EDGE_PX, AXIS_PX] = [4, 18];

function Chart({ changes, now }: { changes: readonly Change[]; now: number }) {
  const frame = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(frame);
  const spanSeconds = Math.max(Math.ceil(now / 60), 1) * 60;
  const x = (t: number) => EDGE_PX + (t / spanSeconds) * (width - 2 * EDGE_PX);
  const y = (intensity: number) => EDGE_PX + (1 - intensity) * (height - EDGE_PX - AXIS_PX);
  const lines = [...traces(changes, now)];
  return (
    <figure>
      <div ref={frame} class="chart">
        <svg role="img" aria-label="Emotions over time">
          {[0, 0.5, 1].map((level) => <line key={level} x1={x(0)} x2={x(spanSeconds)} y1={y(level)} y2={y(level)} />)}
          {lines.map(([emotion, trace]) => (
            <polyline key={emotion} data-emotion={emotion} points={trace.map(([t, level]) => [x(t), y(level)]).join(" ")} />
          ))}
          {changes.filter(({ intensity }) => intensity > 0).map(({ n, t, emotion, intensity, cause }) => (
            <circle key={n} data-emotion={emotion} cx={x(t)} cy={y(intensity)} r={2}>
              <title>{`${clock(t)} ${emotion}: ${cause}`}</title>
            </circle>
          ))}
          <text x={x(0)} y={height - 3}>0:00</text>
          <text x={x(spanSeconds)} y={height - 3} text-anchor="end">{clock(spanSeconds)}</text>
        </svg>
      </div>
      <figcaption class="legend small">{lines.map(([emotion]) => <span key={emotion} data-emotion={emotion}>{emotion}</span>)}</figcaption>
    </figure>
  );
}

export function Feelings({ mind }: { mind: MindView }) {
  const { state, events } = useRoom();
  const changes = useMemo(() => changesOf(events, mind.who), [events, mind.who]);
  return (
    <section>
      <Chart changes={changes} now={state.t} />
      <ul class="feelings" aria-label="Feelings now">
        {mind.feelings.slice(0, MOST_FEELINGS).map(({ emotion, intensity, cause }, place) => (
          <li key={place} data-emotion={emotion}>
            <b>{titled(emotion)}</b>
            <Meter share={intensity} />
            <span class="number small muted">{intensity.toFixed(2)}</span>
            <small>{capitalised(cause)}</small>
          </li>
        ))}
        {mind.feelings.length === 0 && <li class="muted">Calm</li>}
      </ul>
      <details>
        <summary>Earlier feelings and their causes</summary>
        <ol class="items">
          {changes.slice(-MOST_CHANGES).reverse().map(({ n, t, emotion, intensity, cause }) => (
            <li key={n}>
              <span class="number muted">{clock(t)}</span> <b data-emotion={emotion}>{titled(emotion)}</b> {intensity > 0 ? intensity.toFixed(2) : "is over"}
              {intensity > 0 && <small>{capitalised(cause)}</small>}
            </li>
          ))}
        </ol>
      </details>
    </section>
  );
}

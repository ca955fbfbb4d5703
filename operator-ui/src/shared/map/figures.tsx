import { useRef } from "preact/hooks";

import type { Size } from "../size";
import type { Figure, Names } from "../types";
import { capitalised, nameOf } from "../wording";
import { type Camera, pinned, pixelsPerMetre, toPixel } from "./camera";
import { type Box, placeLabels } from "./labels";

const [LINE_PX, LETTER_PX, MOST_LETTERS] = [14, 6.3, 26];
const EDGE_PX = 10;
/** Places and things show only where they have this much room, so more of them appear as the map zooms in. */
const CLEAR_PX = 45;
const RANK = { trainee: 0, character: 1, extra: 2, vehicle: 3, thing: 4 };

export interface Cast {
  figures: readonly Figure[];
  /** Names of groups, and labels of tasks. */
  names?: Names;
  tasks?: Names;
  selected?: string | undefined;
}

interface Props extends Cast {
  landmarks: readonly Figure[];
  camera: Camera;
  size: Size;
  /** Parts of the map that something else covers. */
  covered: readonly Box[];
}

const shortened = (text: string) => (text.length > MOST_LETTERS ? `${text.slice(0, MOST_LETTERS - 1).trimEnd()}…` : text);

function Marker({ kind, scale }: { kind: Figure["kind"]; scale: number }) {
  if (kind === "thing") return <rect x={-2.5} y={-2.5} width={5} height={5} />;
  if (kind === "vehicle") {
    return <path transform={`scale(${Math.max(scale, 3)})`} d="M-1 2.2V-1.5L0 -2.4L1 -1.5V2.2z" />;
  }
  return (
    <>
      {kind === "trainee" && <path class="gaze" d="M0 0L-30 -40A50 50 0 0 1 30 -40z" />}
      <path transform={`scale(${kind === "extra" ? 0.62 : 1})`} d="M0 -10L4.8 -3.6A6 6 0 1 1 -4.8 -3.6z" />
    </>
  );
}

/** Markers keep their size at any zoom. Whoever is named stays at the edge once out of sight. */
export function Figures({ figures, landmarks, names = {}, tasks = {}, selected, camera, size, covered }: Props) {
  const sides = useRef(new Map<string, number>());
  const isBeside = (a: Figure, b: Figure) => Math.hypot(a.x - b.x, a.z - b.z) * pixelsPerMetre(camera, size) < CLEAR_PX;
  const named = new Set<string>();
  const shown = [...[...figures].sort((a, b) => RANK[a.kind] - RANK[b.kind]), ...landmarks].flatMap((figure, index) => {
    const isLandmark = index >= figures.length;
    // One label serves all of a group who are at the same task.
    const party = figure.group && `${figure.group} ${figure.task}`;
    const isNamed = figure.kind !== "extra" || isLandmark || (!!party && !named.has(party));
    if (party) named.add(party);
    const at = pinned(toPixel(figure, camera, size), size, EDGE_PX);
    if (at.isOutside && (!isNamed || isLandmark || RANK[figure.kind] > RANK.extra)) return [];
    if ((isLandmark || figure.kind === "thing") && figures.some((other) => other !== figure && isBeside(figure, other))) return [];
    const name = capitalised(figure.kind === "extra" && figure.group ? nameOf(names, figure.group) : figure.label);
    const lines = isNamed ? [name, ...(figure.task ? [nameOf(tasks, figure.task)] : [])].map(shortened) : [];
    return [{ id: `${isLandmark} ${figure.id}`, figure, at, lines, kind: isLandmark ? "landmark" : figure.kind }];
  });

  const wanted = shown.filter(({ lines }) => lines.length > 0).map(({ id, at, lines, kind, figure }) => {
    const width = Math.max(...lines.map(({ length }) => length)) * LETTER_PX + 4;
    return { id, ...at, width, height: lines.length * LINE_PX + 2, mayStray: kind !== "landmark" && RANK[figure.kind] <= RANK.extra };
  });
  const around = (kinds: string[], radius: number) =>
    shown.filter(({ kind }) => kinds.includes(kind)).map(({ at }) => ({ left: at.left - radius, top: at.top - radius, width: 2 * radius, height: 2 * radius }));
  const obstacles = { always: [...covered, ...around(["trainee", "character"], 7)], ifPossible: around(["extra"], 3) };
  const boxes = placeLabels(wanted, obstacles, size, sides.current);

  return (
    <>
      {[...shown].reverse().map(({ id, figure, at, kind }) => (
        <g
          key={id}
          class={`figure ${kind}${at.isOutside ? " outside" : ""}`}
          data-figure={kind === "landmark" ? undefined : figure.id}
          transform={`translate(${at.left.toFixed(1)} ${at.top.toFixed(1)}) rotate(${-Math.round(figure.yaw_deg)})`}
        >
          {figure.id === selected && <circle class="chosen" r={12} />}
          {figure.speaking && <circle class="speaking" r={15} />}
          <Marker kind={kind === "landmark" ? "thing" : figure.kind} scale={at.isOutside ? 0 : pixelsPerMetre(camera, size)} />
        </g>
      ))}
      {shown.map(({ id, at, lines, kind }) => {
        const box = boxes.get(id);
        if (!box) return null;
        const nearest = { x: Math.min(Math.max(at.left, box.left), box.left + box.width), y: Math.min(Math.max(at.top, box.top), box.top + box.height) };
        const share = (nearest.x - box.left) / box.width;
        const [anchor, x] = share < 0.1 ? ["start", box.left] : share > 0.9 ? ["end", box.left + box.width] : ["middle", at.left];
        return (
          <g key={id} class={`label ${kind}`} text-anchor={anchor}>
            {Math.hypot(nearest.x - at.left, nearest.y - at.top) > 16 && <line x1={at.left} y1={at.top} x2={nearest.x} y2={nearest.y} />}
            {lines.map((line, row) => (
              <text key={row} class={row > 0 ? "doing" : ""} x={x} y={box.top + (row + 0.85) * LINE_PX}>{line}</text>
            ))}
          </g>
        );
      })}
    </>
  );
}

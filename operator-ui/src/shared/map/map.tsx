import { useEffect, useMemo, useRef, useState } from "preact/hooks";

import { IconButton } from "../button";
import { useSize } from "../size";
import type { Layout } from "../types";
import { capitalised, nameOf } from "../wording";
import { type Camera, following, framing, type Ground, heartOfScene, NEAR_SPAN_M, nearSpanM, pixelsPerMetre, scaleBarM, toGround, toPixel, zoomed } from "./camera";
import { type Cast, Figures } from "./figures";

const [DRAG_PX, REACH_PX, ZOOM_STEP] = [6, 24, 1.5];
const SMALL_TYPE_PX = 14;
const ARROWS: Record<string, [number, number]> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

interface Props extends Cast {
  layout: Layout | undefined;
  /** A character was tapped. */
  onSelect?: (id: string) => void;
  /** With it the map takes the focus, and a tap or Enter picks a point. */
  onPoint?: ((point: Ground) => void) | undefined;
}

/** The set from above, with everyone's position, facing and task. It fills its parent, and follows the trainee. */
export function SceneMap({ layout, onSelect, onPoint, ...cast }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const measured = useSize(frame);
  // Markers and labels grow with the page's type.
  const magnified = useMemo(() => parseFloat(getComputedStyle(document.documentElement).fontSize) / SMALL_TYPE_PX, [measured]);
  const size = { width: measured.width / magnified, height: measured.height / magnified };
  const [view, setView] = useState({ camera: { x: 0, z: 0, spanM: NEAR_SPAN_M }, follows: true });
  const drag = useRef<{ x: number; y: number; from: Camera; hasMoved: boolean }>();
  const trainee = cast.figures.find(({ kind }) => kind === "trainee");
  const people = cast.figures.filter(({ kind }) => kind !== "thing" && kind !== "vehicle");
  const nearSpan = trainee ? nearSpanM(trainee, people) : NEAR_SPAN_M;
  useEffect(() => setView((now) => ({ ...now, camera: { ...now.camera, spanM: nearSpan } })), [trainee === undefined]);
  const camera = view.follows && trainee ? following(view.camera, heartOfScene(trainee, people, view.camera.spanM)) : view.camera;
  if (camera !== view.camera) setView({ ...view, camera });
  const scale = pixelsPerMetre(camera, size);

  const isPointing = onPoint !== undefined;
  useEffect(() => {
    if (isPointing) frame.current?.focus();
  }, [isPointing]);

  const outlines = useMemo(
    () => layout?.outlines.map(({ kind, points }, index) => <polygon key={index} data-kind={kind} points={points.join(" ")} />),
    [layout],
  );

  const zoom = (times: number) => setView({ ...view, camera: zoomed(camera, times) });
  const moveTo = (to: Camera) => setView({ camera: to, follows: false });
  const recentre = () => setView({ camera: { ...camera, spanM: nearSpan }, follows: true });

  function onPointerMove({ clientX, clientY }: PointerEvent): void {
    if (!drag.current) return;
    const { x, y, from } = drag.current;
    drag.current.hasMoved ||= Math.hypot(clientX - x, clientY - y) > DRAG_PX;
    const metres = (pixels: number) => pixels / magnified / scale;
    if (drag.current.hasMoved) moveTo({ ...from, x: from.x - metres(clientX - x), z: from.z - metres(clientY - y) });
  }

  function onPointerUp({ clientX, clientY }: PointerEvent): void {
    const isTap = drag.current?.hasMoved === false;
    drag.current = undefined;
    const corner = frame.current?.getBoundingClientRect();
    if (!isTap || !corner) return;
    const point = toGround({ left: (clientX - corner.left) / magnified, top: (clientY - corner.top) / magnified }, camera, size);
    const pixelsTo = ({ x, z }: Ground) => Math.hypot(x - point.x, z - point.z) * scale;
    const [nearest] = cast.figures.filter(({ kind }) => kind === "character").sort((a, b) => pixelsTo(a) - pixelsTo(b));
    if (onPoint) onPoint(point);
    else if (nearest && pixelsTo(nearest) < REACH_PX) onSelect?.(nearest.id);
  }

  function onKeyDown(press: KeyboardEvent): void {
    const [arrow, stepM] = [ARROWS[press.key], camera.spanM / 12];
    if (arrow) moveTo({ ...camera, x: camera.x + arrow[0] * stepM, z: camera.z + arrow[1] * stepM });
    else if (["+", "=", "-"].includes(press.key)) zoom(press.key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
    else if (press.key === "Enter" && onPoint) onPoint({ x: camera.x, z: camera.z });
    else return;
    press.preventDefault();
  }

  const origin = toPixel({ x: 0, z: 0 }, camera, size);
  const viewBox = `0 0 ${size.width} ${size.height}`;
  const barM = scaleBarM(scale, 80);
  const covered = [
    { left: size.width - 186, top: size.height - 54, width: 186, height: 54 },
    { left: 0, top: size.height - 34, width: 100, height: 34 },
  ];

  return (
    <div class="map">
      <div
        ref={frame}
        class={isPointing ? "ground pointing" : "ground"}
        role="application"
        aria-label={`Map. The arrow keys move it, and plus and minus zoom.${isPointing ? " Enter picks its middle." : ""}`}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onPointerDown={(press) => {
          if (press.button !== 0 || !press.isPrimary) return;
          press.currentTarget.setPointerCapture(press.pointerId);
          drag.current = { x: press.clientX, y: press.clientY, from: camera, hasMoved: false };
        }}
        onPointerMove={(move) => move.isPrimary && onPointerMove(move)}
        onPointerUp={onPointerUp}
        onPointerCancel={() => (drag.current = undefined)}
        onWheel={(wheel) => {
          wheel.preventDefault();
          zoom(Math.exp(-wheel.deltaY / 500));
        }}
      >
        {scale > 0 && (
          <svg aria-hidden="true" viewBox={viewBox}>
            <g class="outlines" transform={`translate(${origin.left} ${origin.top}) scale(${scale})`}>{outlines}</g>
          </svg>
        )}
        {scale > 0 && (
          <svg class="moving" aria-hidden="true" viewBox={viewBox}>
            <Figures {...cast} landmarks={layout?.landmarks ?? []} camera={camera} size={size} covered={covered} />
            <g class="scale" transform={`translate(12 ${size.height - 12})`}>
              <path d={`M0 -4V0H${barM * scale}V-4`} />
              <text x={4} y={-6}>{barM} m</text>
            </g>
            {isPointing && <path class="sight" transform={`translate(${size.width / 2} ${size.height / 2})`} d="M-16 0h11m10 0h11M0 -16v11m0 10v11" />}
          </svg>
        )}
      </div>
      <ul class="unseen" aria-label="Who is doing what">
        {cast.figures.filter(({ kind }) => kind === "character").map(({ id, label, task }) => (
          <li key={id}>{capitalised(label)}: {task ? nameOf(cast.tasks ?? {}, task) : "no task"}</li>
        ))}
      </ul>
      <div class="map-tools">
        <IconButton icon="plus" label="Zoom in" repeats onPress={() => zoom(ZOOM_STEP)} />
        <IconButton icon="minus" label="Zoom out" repeats onPress={() => zoom(1 / ZOOM_STEP)} />
        <IconButton icon="expand" label="Show everyone" onPress={() => moveTo(framing(people, size))} />
        <IconButton icon="centre" label="Follow the trainee" onPress={recentre} />
      </div>
    </div>
  );
}

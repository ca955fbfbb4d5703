// One projector's control points, to drag or nudge.

import { make, part } from "./dom";
import type { Offset, Projector } from "./installation";

const NUDGES: Readonly<Record<string, Offset>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Handlers {
  select: (column: number, row: number) => void;
  move: (points: Offset[][], gesture: number) => void;
}

export function controlPoints({ select, move }: Handlers): (projector: Projector) => void {
  const frame = part("points");
  let size = [1, 1] as Offset;
  let points: Offset[][] = [];
  /** Moves the point that was picked last by so many pixels, or without them puts it back. */
  let nudge: ((by?: Offset) => void) | undefined;
  let drag: { from: Offset; pointer: Offset; gesture: number } | undefined;

  const place = (): void => {
    points.flat().forEach(([right, down], index) => {
      const [columns, handle] = [points[0]?.length ?? 1, frame.children[index] as HTMLElement];
      handle.style.left = `${((index % columns) / (columns - 1) + right / size[0]) * 100}%`;
      handle.style.top = `${(Math.floor(index / columns) / (points.length - 1) + down / size[1]) * 100}%`;
      handle.classList.toggle("moved", right !== 0 || down !== 0);
      handle.title = `${right.toFixed(1)} right, ${down.toFixed(1)} down`;
    });
  };

  const handleAt = (column: number, row: number): HTMLElement => {
    const handle = make("button", "point");
    handle.setAttribute("aria-label", `Column ${column + 1}, row ${row + 1}`);
    const offset = (): Offset => points[row]?.[column] ?? [0, 0];
    const put = (to: Offset, gesture: number): void => {
      points = points.map((line, r) => line.map((old, c) => (r === row && c === column ? to : old)));
      place();
      move(points, gesture);
    };
    handle.addEventListener("focus", () => {
      for (const other of frame.children) other.classList.toggle("picked", other === handle);
      nudge = (by) => {
        const [right, down] = offset();
        put(by ? [right + by[0], down + by[1]] : [0, 0], Date.now());
      };
      select(column, row);
    });
    handle.addEventListener("pointerdown", (press) => {
      handle.setPointerCapture(press.pointerId);
      handle.focus();
      drag = { from: offset(), pointer: [press.clientX, press.clientY], gesture: Date.now() };
    });
    handle.addEventListener("pointermove", ({ clientX, clientY }) => {
      if (drag === undefined) return;
      const [{ from, pointer, gesture }, scale] = [drag, size[0] / frame.clientWidth];
      put([from[0] + (clientX - pointer[0]) * scale, from[1] + (clientY - pointer[1]) * scale], gesture);
    });
    handle.addEventListener("lostpointercapture", () => (drag = undefined));
    handle.addEventListener("keydown", (press) => {
      const [step, share] = [NUDGES[press.key], press.shiftKey ? 0.1 : 1];
      if (step === undefined && press.key !== "Delete") return;
      press.preventDefault();
      nudge?.(step && [step[0] * share, step[1] * share]);
    });
    return handle;
  };

  for (const button of part("nudges").querySelectorAll("button")) {
    button.addEventListener("click", () => nudge?.(NUDGES[button.value]));
  }

  return (projector) => {
    if (drag !== undefined) return;
    const wanted = projector.tuning.points;
    if (wanted.length !== points.length || wanted[0]?.length !== points[0]?.length) {
      nudge = undefined;
      frame.replaceChildren(...wanted.flatMap((line, row) => line.map((_, column) => handleAt(column, row))));
    }
    [points, size] = [wanted, projector.size];
    frame.style.aspectRatio = `${size[0]} / ${size[1]}`;
    place();
  };
}

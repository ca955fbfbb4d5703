// Finds room for the map's labels.

import type { Size } from "../size";
import type { Pixel } from "./camera";

export type Box = Pixel & Size;

export interface Wanted extends Box {
  id: string;
  /** Whether it matters enough to stand at the end of a line, if there is no room beside its marker. */
  mayStray: boolean;
}

/** Sides of a marker, as steps across and down. */
const SIDES = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]] as const;
const GAPS_PX = [11, 26, 46];
const PLACES = GAPS_PX.flatMap((gap) => SIDES.map(([across, down]) => ({ across, down, gap: across && down ? gap * 0.7 : gap })));

export const overlap = (a: Box, b: Box): boolean =>
  a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;

export interface Obstacles {
  always: readonly Box[];
  /** A label that may stray covers these sooner than be left out. */
  ifPossible: readonly Box[];
}

/**
 * Puts each label beside its marker, clear of the obstacles and of those before it, or leaves it out. `sides` remembers
 * where each went, so that labels do not hop about.
 */
export function placeLabels(wanted: readonly Wanted[], obstacles: Obstacles, map: Size, sides: Map<string, number>) {
  const placed = new Map<string, Box>();
  const taken = [...obstacles.always];
  const fits = (box: Box) =>
    box.left >= 2 && box.top >= 2 && box.left + box.width <= map.width - 2 && box.top + box.height <= map.height - 2 &&
    !taken.some((other) => overlap(box, other));
  const isClear = (box: Box) => fits(box) && !obstacles.ifPossible.some((other) => overlap(box, other));
  for (const { id, left, top, width, height, mayStray } of wanted) {
    const boxes = PLACES.slice(0, mayStray ? undefined : SIDES.length).map(({ across, down, gap }) => ({
      left: left + across * gap + ((across - 1) * width) / 2,
      top: top + down * gap + ((down - 1) * height) / 2,
      width,
      height,
    }));
    const isFree = !mayStray || boxes.some(isClear) ? isClear : fits;
    const [last, nearest] = [sides.get(id) ?? -1, boxes.findIndex(isFree)];
    const lastBox = boxes[last];
    const isAsNear = Math.floor(last / SIDES.length) <= Math.floor(nearest / SIDES.length);
    const side = lastBox && isAsNear && isFree(lastBox) ? last : nearest;
    const box = boxes[side];
    sides.set(id, side);
    if (!box) continue;
    placed.set(id, box);
    taken.push(box);
  }
  return placed;
}

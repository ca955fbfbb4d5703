// Where labels go, so that none lies over another. Nothing here touches the page.

import type { Mark } from "./lanes";

/** For each mark, the seconds that its label may take: up to its end, or to the next mark of its row if that is sooner. */
export function labelSeconds(marks: readonly Mark[], duration: number): number[] {
  const seconds = marks.map(() => 0);
  const nextIn = new Map<number, number>();
  const latestFirst = [...marks.entries()].sort(([a, one], [b, other]) => other.from - one.from || b - a);
  for (const [index, { from, until = duration, row = 0 }] of latestFirst) {
    seconds[index] = Math.min(until, nextIn.get(row) ?? duration) - from;
    nextIn.set(row, from);
  }
  return seconds;
}

/** Moves places aside, keeping their order, until they are this far apart and half as far from either end. */
export function spread(places: readonly number[], apart: number, end: number): number[] {
  const moved = [...places];
  const order = [...places.keys()].sort((a, b) => (places[a] ?? 0) - (places[b] ?? 0));
  order.reduce((last, index) => (moved[index] = Math.max(moved[index] ?? 0, last + apart)), -apart / 2);
  order.reduceRight((next, index) => (moved[index] = Math.min(moved[index] ?? 0, next - apart)), end + apart / 2);
  return moved;
}

/** A round number of seconds between the ruler's ticks, which leaves room for their labels. */
export const tickSeconds = (secondsPerPixel: number): number =>
  [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800].find((step) => step / secondsPerPixel >= 64) ?? 3600;

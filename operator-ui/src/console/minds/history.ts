// A character's emotions over time, from the events alone. Nothing here touches the page.

import type { EventOf, ExerciseEvent } from "../../shared/types";

export type Change = EventOf<"emotion">;

export function changesOf(events: readonly ExerciseEvent[], who: string): Change[] {
  return events.filter((event): event is Change => event.type === "emotion" && event.who === who);
}

/** Each emotion's corners as time and intensity: it rises from nothing, and holds each level until the next or `now`. */
export function traces(changes: readonly Change[], now: number): Map<string, [number, number][]> {
  const all = new Map<string, [number, number][]>();
  for (const { emotion, t, intensity } of changes) {
    const trace = all.get(emotion) ?? [];
    all.set(emotion, [...trace, [t, trace.at(-1)?.[1] ?? 0], [t, intensity]]);
  }
  for (const trace of all.values()) {
    const level = trace.at(-1)?.[1] ?? 0;
    if (level > 0) trace.push([now, level]);
  }
  return all;
}

// Who plays whom, who stands with whom, and who has which points, as a run's events leave them.

import type { EventOf, ExerciseEvent } from "./types";

export interface Society {
  /** Those that hold, oldest first. */
  alliances: EventOf<"alliance">[];
  points: Map<string, number>;
}

export function societyOf(events: readonly ExerciseEvent[]): Society {
  const [alliances, points] = [new Map<string, EventOf<"alliance">>(), new Map<string, number>()];
  for (const event of events) {
    if (event.type === "score") points.set(event.who, event.points);
    if (event.type !== "alliance") continue;
    const pair = JSON.stringify([...event.who].sort());
    alliances.delete(pair);
    if (event.formed) alliances.set(pair, event);
  }
  return { alliances: [...alliances.values()], points };
}

/** The numbers of the lines that a person spoke, and not an agent. */
export function playedSpeeches(events: readonly ExerciseEvent[], trainee: string): Set<number> {
  const [played, numbers] = [new Set([trainee]), new Set<number>()];
  for (const event of events) {
    if (event.type === "seat") played[event.taken ? "add" : "delete"](event.who);
    if (event.type === "speech" && played.has(event.who)) numbers.add(event.n);
  }
  return numbers;
}

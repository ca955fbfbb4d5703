// The transcript of a recording, which also lists feelings, since they can be asked about.

import { describe, type Line, type Vocabulary } from "../../shared/lines";
import type { EventOf, ExerciseEvent, ReviewedRun } from "../../shared/types";
import { capitalised, nameOf, spaced } from "../../shared/wording";
import { isTraineeLine, seatOf, speakerOf, startOf, vocabularyOf } from "../timeline/lanes";

export const FILTERS = ["Talk", "Tasks", "Feelings"] as const;
export type Filter = (typeof FILTERS)[number];

export interface Entry extends Omit<Line, "kind"> {
  kind: Line["kind"] | "feeling" | "seated";
  n: number;
  t: number;
  /** An entry that has none is always listed. */
  filter: Filter | undefined;
  hasReasons: boolean;
  /** Whether it is listed only when asked for by its number. */
  isMinor: boolean;
}

type Run = Pick<ReviewedRun, "header" | "events" | "spoken" | "from_seats">;

/** A feeling is listed as it grows by this much. */
const NOTABLE_RISE = 0.25;
const COPES_AGAIN_AFTER_S = 60;
const FILTER_OF: Partial<Record<ExerciseEvent["type"], Filter>> = {
  speech: "Talk", interrupted: "Talk", unheard: "Talk", missed: "Talk", task: "Tasks", slip: "Tasks", placed: "Tasks",
  emotion: "Feelings", coping: "Feelings",
};
const REASONED = new Set(["speech", "task", "slip", "emotion", "coping", "unheard", "alliance", "score", "placed"]);

export const strengthOf = (intensity: number): string => (intensity >= 0.7 ? "strong" : intensity >= 0.4 ? "marked" : "slight");

function describeFeeling(event: ExerciseEvent, { cast }: Run["header"]) {
  if (event.type !== "emotion" && event.type !== "coping") return undefined;
  const line = { kind: "feeling" as const, lead: capitalised(nameOf(cast, event.who)) };
  if (event.type === "coping") return { ...line, text: `copes: ${spaced(event.strategy)}` };
  const emotion = spaced(event.emotion);
  return { ...line, text: event.intensity > 0 ? `feels ${strengthOf(event.intensity)} ${emotion}` : `no longer feels ${emotion}` };
}

/** A person's words come with how they were understood, and only the room's are the trainee's. */
function describeWords(run: Run, speech: EventOf<"speech">, words: Vocabulary) {
  const isSeated = seatOf(run, speech) !== undefined;
  const line = describe(speech, { ...words, trainee: isSeated || isTraineeLine(run, speech) ? speech.who : "" });
  return line && { ...line, lead: speakerOf(run, speech), kind: isSeated ? ("seated" as const) : line.kind };
}

export function entriesOf(run: Run): Entry[] {
  const words = vocabularyOf(run.header);
  const [listedAt, copedAt] = [new Map<string, number>(), new Map<string, number>()];
  function isMinor(event: ExerciseEvent): boolean {
    if (event.type === "coping") {
      const key = `${event.who} ${event.strategy}`;
      const isRepeat = event.t < (copedAt.get(key) ?? -Infinity) + COPES_AGAIN_AFTER_S;
      copedAt.set(key, event.t);
      return isRepeat;
    }
    if (event.type !== "emotion") return ["phase", "missed"].includes(event.type);
    const key = `${event.who} ${event.emotion}`;
    const before = listedAt.get(key) ?? 0;
    const hasRisen = event.intensity - before >= NOTABLE_RISE;
    listedAt.set(key, hasRisen ? event.intensity : Math.min(before, event.intensity));
    return !hasRisen;
  }
  const entries = run.events.flatMap((event): Entry[] => {
    const line = event.type === "speech" ? describeWords(run, event, words) : (describe(event, words) ?? describeFeeling(event, run.header));
    if (!line) return [];
    const hasReasons = REASONED.has(event.type) && line.kind !== "trainee" && line.kind !== "seated";
    return [{ ...line, n: event.n, t: startOf(run, event), filter: FILTER_OF[event.type], hasReasons, isMinor: isMinor(event) }];
  });
  return entries.sort((a, b) => a.t - b.t || a.n - b.n);
}

/** The chosen entry while the playhead rests on it, and otherwise the last that has begun. */
export function currentOf(entries: readonly Entry[], t: number, chosen: number | undefined): Entry | undefined {
  const isAtHand = (entry: Entry) => entry.n === chosen && Math.abs(entry.t - t) < 0.11;
  return entries.find(isAtHand) ?? entries.filter((entry) => entry.t <= t + 0.001).at(-1);
}

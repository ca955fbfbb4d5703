// The order of the cue list, and what comes next. Nothing here touches the page.

import type { CueState } from "../../shared/types";
import { clock } from "../../shared/wording";

const HOT_KEYS = "1234567890";

export interface KeyedCue extends CueState {
  hotKey: string | undefined;
}

/** Groups stand in the order of their first cues. The keys run down the whole list, whatever a search hides. */
export function keyed(cues: readonly CueState[]): KeyedCue[] {
  const groups = [...new Set(cues.map(({ group }) => group))];
  const ordered = groups.flatMap((name) => cues.filter(({ group }) => group === name));
  return ordered.map((cue, index) => ({ ...cue, hotKey: HOT_KEYS[index] }));
}

/** In how many seconds it will fire by itself, and at whose wish. */
export function firing(cue: CueState, t: number): { seconds: number; by: "schedule" | "director" } | undefined {
  if (cue.disabled) return undefined;
  const scheduled = cue.scheduled === null ? Infinity : Math.max(Math.ceil(cue.scheduled - t), 0);
  const due = cue.held ? Infinity : (cue.due_in ?? Infinity);
  if (scheduled === Infinity && due === Infinity) return undefined;
  return scheduled <= due ? { seconds: scheduled, by: "schedule" } : { seconds: due, by: "director" };
}

export function nextCue<Cue extends CueState>(cues: readonly Cue[], t: number): Cue | undefined {
  const seconds = (cue: Cue) => firing(cue, t)?.seconds ?? Infinity;
  return cues.filter((cue) => firing(cue, t)).sort((a, b) => seconds(a) - seconds(b))[0];
}

export function standing(cue: CueState, t: number): string {
  const soon = firing(cue, t);
  return [
    cue.disabled && "Disabled",
    soon && `${soon.by === "director" ? "Director" : "Scheduled"} in ${clock(soon.seconds)}`,
    cue.held && !cue.disabled && "Held",
    cue.fired > 0 && (cue.fired === 1 ? "Fired" : `Fired ×${cue.fired}`),
    cue.moot && !cue.disabled && "No effect now",
  ].filter(Boolean).join(" · ");
}

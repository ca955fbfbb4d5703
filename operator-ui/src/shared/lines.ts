// Events in an instructor's words. Nothing here touches the page.

import type { Act, EventOf, ExerciseEvent, Names } from "./types";
import { capitalised, counted, listOf, nameOf, spaced, titled } from "./wording";

export interface Vocabulary {
  trainee: string;
  cast: Names;
  tasks: Names;
  cues: readonly { id: string; label: string }[];
}

/** One entry of the transcript. */
export interface Line {
  kind: "trainee" | "speech" | "task" | "cue" | "instructor" | "flag" | "mishap" | "ending" | "aside";
  lead: string;
  to?: string;
  marks?: string[];
  text: string;
  note?: string;
  doubtful?: boolean;
}

/** Takes such as `gate.open=false`. */
function describeFact(literal: string): string {
  const [fact = "", value = ""] = literal.split("=");
  const name = spaced(fact.replaceAll(".", " "));
  return value === "true" ? name : `${name}: ${value === "false" ? "no" : spaced(value)}`;
}

export function describeAct({ act, topic, count, ...slots }: Act, words: Pick<Vocabulary, "cast" | "tasks">): string {
  const worded = (ids: string[]) => (ids.some((id) => id.includes("=")) ? ids.map(describeFact).join(", ") : listOf(words.cast, ids));
  const details = Object.values(slots).map((ids) => (Array.isArray(ids) ? worded(ids as string[]) : ""));
  const detail = [count ? `×${count}` : "", ...details].filter(Boolean).join("; ");
  const head = topic ? `${spaced(act)}: ${nameOf(words.tasks, topic)}` : spaced(act);
  return detail ? `${head} (${detail})` : head;
}

export const understood = (acts: readonly Act[]): Act[] => acts.filter(({ act }) => act !== "unknown");

function describeSpeech(speech: EventOf<"speech">, words: Vocabulary, isPlayed: boolean): Line {
  const line = {
    lead: capitalised(nameOf(words.cast, speech.who)),
    to: listOf(words.cast, speech.to),
    marks: [
      ...(speech.radio ? ["radio"] : []),
      ...(speech.effort === "normal" ? [] : [speech.effort]),
      ...(speech.language ? ["translated"] : []),
      // Anyone with a plan hopes, so that mark would be on most lines.
      ...(!speech.emotion || speech.emotion === "hope" ? [] : [`shows ${speech.emotion}`]),
    ],
    text: speech.text,
  };
  if (!isPlayed) return { ...line, kind: "speech", note: speech.reason ? `Why: ${speech.reason}` : "" };
  const acts = understood(speech.acts).map((act) => describeAct(act, words));
  const note = acts.length > 0 ? `${speech.unsure ? "Perhaps" : "Understood as"} ${acts.join(" · ")}` : "Not understood";
  return { ...line, kind: "trainee", note, doubtful: acts.length === 0 || speech.unsure === true };
}

function describeInformed({ from, who, beliefs }: EventOf<"informed">, { cast }: Vocabulary): Line {
  if (who.length > 0 && beliefs.length > 0) {
    return { kind: "instructor", lead: "Now believed", text: beliefs.map(capitalised).join("; "), note: `by ${listOf(cast, who)}` };
  }
  return { kind: "mishap", lead: "Changed nothing", text: `Nobody learnt anything from ${nameOf(cast, from)}` };
}

/**
 * Turned heads, nods, facts, feelings and unknown types give no line: they would bury the talk. `isPlayed` is whether
 * a person spoke a line, as by default only the trainee does.
 */
export function describe(event: ExerciseEvent, words: Vocabulary, isPlayed?: boolean): Line | undefined {
  const name = (id: string) => nameOf(words.cast, id);
  switch (event.type) {
    case "speech":
      return describeSpeech(event, words, isPlayed ?? event.who === words.trainee);
    case "informed":
      return describeInformed(event, words);
    case "interrupted": {
      const who = capitalised(name(event.who));
      return { kind: "aside", lead: "Cut off", text: event.said ? `${who}, after “${event.said}”` : who };
    }
    case "unheard": {
      const text = `${capitalised(name(event.who))} cannot make out ${name(event.from)}`;
      return { kind: "mishap", lead: "Unheard", text, note: `intelligibility ${event.intelligibility.toFixed(2)}` };
    }
    case "missed":
      return event.from === words.trainee ? { kind: "aside", lead: "Not heard by", text: listOf(words.cast, event.who) } : undefined;
    case "slip": {
      const text = `${capitalised(name(event.who))}: ${nameOf(words.tasks, event.task)}`;
      return { kind: "mishap", lead: "Slip", text, note: `from ${event.cause}` };
    }
    case "hitch":
      return { kind: "mishap", lead: titled(event.hitch), text: capitalised(event.text), note: `cost ${event.delay.toFixed(1)} s` };
    case "task": {
      const text = capitalised(nameOf(words.tasks, event.task));
      return { kind: "task", lead: capitalised(event.state), text, note: listOf(words.cast, event.who) };
    }
    case "cue": {
      const text = words.cues.find((cue) => cue.id === event.cue)?.label ?? titled(event.cue);
      return { kind: "cue", lead: "Cue", text, note: `by the ${event.by}` };
    }
    case "intervention": {
      // The words themselves follow as a line of their own.
      const text = event.instruction === "speak" && event.subject ? `Speaks as ${name(event.subject)}` : capitalised(event.text);
      return { kind: "instructor", lead: "Instructor", text };
    }
    case "mark":
      return { kind: "instructor", lead: event.rating ? `Rated ${event.rating} of 5` : titled(event.mark), text: event.text };
    case "flag":
      return { kind: "flag", lead: "Flag", text: event.text, note: name(event.who) };
    case "ending":
      return { kind: "ending", lead: `Ending: ${spaced(event.ending)}`, text: event.text };
    case "seat":
      return event.taken
        ? { kind: "aside", lead: "Joined", text: `${event.name ?? (event.who === words.trainee ? "The trainee" : "A person")} plays ${name(event.who)}` }
        : { kind: "aside", lead: "Left", text: `${capitalised(name(event.who))} is played by the computer` };
    case "alliance":
      return { kind: "cue", lead: event.formed ? "Allies" : "Allies no more", text: capitalised(listOf(words.cast, event.who)), note: event.cause };
    case "score":
      return { kind: "task", lead: "Score", text: `${capitalised(name(event.who))} has ${counted(event.points, "point")}` };
    case "placed":
      return { kind: "task", lead: "Placed", text: `${capitalised(name(event.thing))} ${event.text}`, note: `by ${name(event.who)}` };
    case "phase":
      return { kind: "aside", lead: capitalised(event.phase), text: "" };
    default:
      return undefined;
  }
}

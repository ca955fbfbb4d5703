// A run as lanes of marks. Nothing here touches the page.

import { describe, describeAct, type Vocabulary } from "../../shared/lines";
import type { Act, EventOf, ExerciseEvent, ReviewedRun, Senses } from "../../shared/types";
import { capitalised, nameOf, spaced } from "../../shared/wording";

export interface Mark {
  from: number;
  /** Without it the mark is an instant. */
  until?: number;
  row?: number;
  tone: string;
  /** From 0 to 1. */
  strength?: number;
  label?: string;
  title: string;
  event?: number;
}

export interface Lane {
  name: string;
  marks: Mark[];
  rows?: number;
  /** Levels from 0 to 1, evenly spread over the run. */
  curve?: number[];
}

type Run = Pick<ReviewedRun, "header" | "events" | "spoken" | "from_seats" | "duration">;

const COMMANDS = new Set(["order", "forbid", "cancel", "insist"]);
const AGREEMENTS = new Set(["accept", "insist"]);
const TAKEN_ON_WITHIN_S = 5;
const PLEASANT = new Set(["hope", "joy", "relief", "pride", "gratitude"]);
const FELT_FROM = 0.25;
const [MOST_TASK_ROWS, MOST_FEELERS] = [3, 4];
const NOISE_RANGE_DB = [25, 105] as const;

export function vocabularyOf({ trainee, cast, tasks, cues }: Run["header"]): Vocabulary {
  return { trainee, cast, tasks, cues: Object.entries(cues).map(([id, label]) => ({ id, label })) };
}

const ofType = <Type extends ExerciseEvent["type"]>(run: Run, type: Type) =>
  run.events.filter((event): event is EventOf<Type> => event.type === type);

/** When an event began. The trainee's spoken words become one only at their end. */
export const startOf = (run: Pick<Run, "spoken">, { n, t }: ExerciseEvent): number =>
  run.spoken.find(({ event }) => event === n)?.from ?? t;

/** Others may have played the trainee's role for a time. */
export const isTraineeLine = (run: Pick<Run, "spoken">, { n }: ExerciseEvent): boolean => run.spoken.some(({ event }) => event === n);

export const seatOf = (run: Pick<Run, "from_seats">, { n }: ExerciseEvent) => run.from_seats.find(({ event }) => event === n);

/** The role's name, with its player's where that is not the usual one. */
export function speakerOf(run: Pick<Run, "header" | "spoken" | "from_seats">, line: EventOf<"speech">): string {
  const [role, seat] = [capitalised(nameOf(run.header.cast, line.who)), seatOf(run, line)];
  if (seat) return `${role} (${seat.player ?? "a person"})`;
  return line.who === run.header.trainee && !isTraineeLine(run, line) ? `${role} (agent)` : role;
}

export function speechLane(run: Run): Lane {
  const cuts = ofType(run, "interrupted");
  const marks = ofType(run, "speech").map((line): Mark => {
    const from = startOf(run, line);
    const cut = cuts.find(({ n, who }) => n > line.n && who === line.who)?.t ?? Infinity;
    const title = `${speakerOf(run, line)}: ${line.text}`;
    const tone = isTraineeLine(run, line) ? "trainee" : seatOf(run, line) ? "seated" : line.radio ? "radio" : "speech";
    const until = run.spoken.find(({ event }) => event === line.n)?.until ?? Math.min(from + line.duration, cut);
    return { from, until, tone, title, event: line.n };
  });
  return { name: "Speech", marks };
}

/** A bare "yes" or "that's an order" stands for the task that is taken on next. */
function asOrder(run: Run, line: EventOf<"speech">, act: Act): Act[] {
  if (act.topic || !AGREEMENTS.has(act.act)) return COMMANDS.has(act.act) ? [act] : [];
  const isNext = (event: ExerciseEvent) => (event.type === "task" ? event.state === "ordered" : event.type === "speech" && event.who === line.who);
  const next = run.events.find((event) => event.n > line.n && isNext(event));
  return next?.type === "task" && next.t < line.t + line.duration + TAKEN_ON_WITHIN_S ? [{ act: "order", topic: next.task }] : [];
}

export function orderLane(run: Run): Lane {
  const marks = ofType(run, "speech").flatMap((line): Mark[] => {
    const acts = isTraineeLine(run, line) ? line.acts.flatMap((act) => asOrder(run, line, act)) : [];
    const [first] = acts;
    if (!first) return [];
    const title = acts.map((act) => capitalised(describeAct(act, run.header))).join("; ");
    const verb = first.act === "order" ? [] : [first.act];
    const label = capitalised([...verb, ...(first.topic ? [nameOf(run.header.tasks, first.topic)] : [])].join(": "));
    return [{ from: startOf(run, line), tone: "trainee", label, title, event: line.n }];
  });
  return { name: "Orders", marks };
}

/** Puts each mark in the first row that is free, or else in the one that is free soonest. */
export function inRows(name: string, marks: Mark[], mostRows: number): Lane {
  const freeFrom: number[] = [];
  for (const mark of marks) {
    const free = freeFrom.findIndex((t) => t <= mark.from);
    mark.row = free >= 0 ? free : freeFrom.length < mostRows ? freeFrom.length : freeFrom.indexOf(Math.min(...freeFrom));
    freeFrom[mark.row] = Math.max(mark.until ?? mark.from, freeFrom[mark.row] ?? 0);
  }
  return { name, marks, rows: Math.max(freeFrom.length, 1) };
}

/** Each task from when it was taken on until it was done or dropped. */
export function taskLane(run: Run): Lane {
  const marks: Mark[] = [];
  const open = new Map<string, Mark>();
  for (const { n, t, task, state } of ofType(run, "task")) {
    const label = capitalised(nameOf(run.header.tasks, task));
    const mark = open.get(task) ?? { from: t, until: run.duration, tone: "unfinished", label, title: label, event: n };
    if (!open.has(task)) marks.push(mark);
    open.set(task, mark);
    if (state !== "done" && state !== "dropped") continue;
    Object.assign(mark, { until: t, tone: state, title: `${label}: ${state}` });
    open.delete(task);
  }
  return inRows("Tasks", marks, MOST_TASK_ROWS);
}

function instants(run: Run, name: string, tones: Partial<Record<ExerciseEvent["type"], string>>): Lane {
  const words = vocabularyOf(run.header);
  const marks = run.events.flatMap((event): Mark[] => {
    const tone = tones[event.type];
    const line = tone === undefined ? undefined : describe(event, words);
    if (tone === undefined || !line) return [];
    return [{ from: event.t, tone, label: line.text || line.lead, title: `${line.lead}: ${line.text}`, event: event.n }];
  });
  return { name, marks };
}

/** Anyone with a plan hopes, so an unpleasant feeling is shown in front of a stronger pleasant one. */
function feelingMarks(run: Run, who: string): Mark[] {
  const marks: Mark[] = [];
  const felt = new Map<string, EventOf<"emotion">>();
  for (const change of ofType(run, "emotion").filter((event) => event.who === who)) {
    felt.set(change.emotion, change);
    const rank = ({ emotion, intensity }: EventOf<"emotion">) => intensity + (PLEASANT.has(emotion) ? -1 : emotion === "anger" ? 1 : 0);
    const [shown] = [...felt.values()].filter(({ intensity }) => intensity >= FELT_FROM).sort((a, b) => rank(b) - rank(a));
    const last = marks.at(-1);
    if (last?.until === run.duration) {
      if (last.tone === shown?.emotion && Math.abs(shown.intensity - (last.strength ?? 0)) < FELT_FROM) continue;
      last.until = change.t;
    }
    if (!shown) continue;
    const { emotion, intensity, cause, n } = shown;
    const title = `${capitalised(spaced(emotion))}: ${cause}`;
    marks.push({ from: change.t, until: run.duration, tone: emotion, strength: intensity, label: spaced(emotion), title, event: n });
  }
  return marks.filter(({ from, until }) => until !== from);
}

/** Those whose feelings ran highest, the highest first. */
export function feelers(runs: readonly Run[], most = MOST_FEELERS): string[] {
  const upset = new Map<string, number>();
  for (const { who, emotion, intensity } of runs.flatMap((run) => ofType(run, "emotion"))) {
    upset.set(who, (upset.get(who) ?? 0) + (PLEASANT.has(emotion) ? 0 : intensity ** 2));
  }
  return [...upset].sort((a, b) => b[1] - a[1]).slice(0, most).map(([who]) => who);
}

export const feelingLane = (run: Run, who: string): Lane => ({
  name: capitalised(nameOf(run.header.cast, who)),
  marks: feelingMarks(run, who),
});

function senseLanes(run: Run, senses: Senses | undefined): Lane[] {
  const [quiet, loud] = NOISE_RANGE_DB;
  const curve = (senses?.noise_db ?? []).map((level) => Math.min(Math.max((level - quiet) / (loud - quiet), 0), 1));
  const marks = (senses?.looks ?? []).map(({ target, from, until }): Mark => {
    const label = capitalised(nameOf(run.header.cast, target));
    return { from, until, tone: "look", label, title: `Facing ${nameOf(run.header.cast, target)}` };
  });
  return [{ name: "Looking at", marks }, { name: "Noise", marks: [], curve }];
}

/** The lanes of play take the room of some feelings. */
export function lanesOf(run: Run, senses: Senses | undefined, notes: readonly Mark[], play: readonly Lane[]): Lane[] {
  const bookmarks = instants(run, "Bookmarks", { mark: "instructor", flag: "flag" });
  return [
    speechLane(run),
    orderLane(run),
    taskLane(run),
    ...play,
    instants(run, "Cues", { cue: "instructor", intervention: "instructor", hitch: "hitch" }),
    ...feelers([run], play.length > 1 ? MOST_FEELERS / 2 : MOST_FEELERS).map((who) => feelingLane(run, who)),
    ...senseLanes(run, senses),
    { ...bookmarks, marks: [...bookmarks.marks, ...notes].sort((a, b) => a.from - b.from) },
  ];
}

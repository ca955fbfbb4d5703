// Lanes for players, points, alliances and placed things. A run that has none has no such lane.

import type { ReviewedRun, Stint } from "../../shared/types";
import { capitalised, counted, nameOf } from "../../shared/wording";
import { inRows, type Lane, type Mark } from "./lanes";

type Run = Pick<ReviewedRun, "header" | "events" | "duration">;

const MOST_ROWS = 3;

function playerLane(players: readonly Stint[]): Lane {
  const marks = players.map(({ role, player, in_room, from, to }): Mark => {
    const label = `${role}: ${player ?? (in_room ? "the trainee" : "a person")}`;
    return { from, until: to, tone: in_room ? "room" : "seat", label, title: `${label}, ${in_room ? "in the room" : "at a seat"}` };
  });
  return inRows("Players", players.length > 1 ? marks : [], MOST_ROWS);
}

/** Each from when it formed until it broke. */
function allianceLane(run: Run): Lane {
  const [marks, standing] = [[] as Mark[], new Map<string, Mark>()];
  for (const event of run.events) {
    if (event.type !== "alliance") continue;
    const [key, label] = [[...event.who].sort().join(), event.who.map((who) => capitalised(nameOf(run.header.cast, who))).join(" + ")];
    const earlier = standing.get(key);
    if (earlier) earlier.until = event.t;
    standing.delete(key);
    if (!event.formed) continue;
    const mark = { from: event.t, until: run.duration, tone: event.who.includes(run.header.trainee) ? "room" : "allies", label, title: `${label}: ${event.cause}`, event: event.n };
    standing.set(key, mark);
    marks.push(mark);
  }
  return inRows("Alliances", marks, MOST_ROWS);
}

export function playLanes(run: Run, players: readonly Stint[]): Lane[] {
  const name = (id: string) => capitalised(nameOf(run.header.cast, id));
  const [points, placed] = [[], []] as [Mark[], Mark[]];
  for (const event of run.events) {
    const mark = (who: string, label: string, title: string) => ({ from: event.t, tone: who === run.header.trainee ? "trainee" : "other", label, title, event: event.n });
    if (event.type === "score") points.push(mark(event.who, `${event.points} ${name(event.who)}`, `${name(event.who)} has ${counted(event.points, "point")}`));
    if (event.type === "placed") placed.push(mark(event.who, name(event.thing), `${name(event.who)} puts ${name(event.thing)} ${event.text}`));
  }
  return [playerLane(players), { name: "Points", marks: points }, allianceLane(run), { name: "Placed", marks: placed }].filter(({ marks }) => marks.length > 0);
}

import assert from "node:assert/strict";
import { test } from "node:test";

import { moved, placed } from "../src/review/run/camera";
import { currentOf, entriesOf } from "../src/review/run/entries";
import { feelingLane, orderLane, speechLane, taskLane } from "../src/review/timeline/lanes";
import { labelSeconds, spread } from "../src/review/timeline/layout";
import { playLanes } from "../src/review/timeline/play";
import type { ExerciseEvent, Header, SeatLine, Spoken } from "../src/shared/types";

const header = { trainee: "owner", cast: { foreman: "Foreman" }, tasks: {}, cues: {} } as unknown as Header;

function runOf(events: object[], spoken: Spoken[] = [], from_seats: SeatLine[] = []) {
  return { header, duration: 100, spoken, from_seats, events: events.map((event, n) => ({ n, ...event }) as ExerciseEvent) };
}

const line = (t: number, who: string) => ({ type: "speech", t, who, to: [], text: "Go", acts: [], effort: "normal", duration: 4, radio: false });
const feeling = (t: number, emotion: string, intensity: number) => ({ type: "emotion", t, who: "foreman", emotion, intensity, cause: "rain" });
const task = (t: number, name: string, state: string) => ({ type: "task", t, task: name, state, who: [] });

void test("a line lies where it was spoken, and ends where it was cut off", () => {
  const run = runOf([line(1, "foreman"), { type: "interrupted", t: 3, who: "foreman", said: "" }, line(7, "owner")], [{ event: 2, from: 2.5, until: 6.5 }]);
  assert.deepEqual(speechLane(run).marks.map(({ from, until }) => [from, until]), [[1, 3], [2.5, 6.5]]);
  assert.deepEqual(entriesOf(run).map(({ n }) => n), [0, 2, 1]);
});

void test("a yes is an order only if a task is then taken on", () => {
  const yes = (t: number) => ({ ...line(t, "owner"), acts: [{ act: "accept" }] });
  const spoken = [[0, 1], [1, 6], [3, 20]].map(([event = 0, from = 0]) => ({ event, from, until: from + 4 }));
  const { marks } = orderLane(runOf([yes(1), yes(6), task(10, "dig", "ordered"), yes(20), task(60, "paint", "ordered")], spoken));
  assert.deepEqual(marks.map(({ from, label }) => [from, label]), [[6, "Dig"]]);
});

void test("tasks that overlap take a row each, and one that never ends lasts to the end", () => {
  const { marks } = taskLane(runOf([task(1, "dig", "ordered"), task(2, "paint", "started"), task(3, "dig", "started"), task(4, "dig", "done"), task(5, "dig", "ordered")]));
  assert.deepEqual(marks.map(({ from, until, row }) => [from, until, row]), [[1, 4, 0], [2, 100, 1], [5, 100, 0]]);
});

void test("anger shows in front of a stronger hope for as long as it lasts", () => {
  const run = runOf([feeling(0, "hope", 0.9), feeling(10, "anger", 0.4), feeling(15, "anger", 0.5), feeling(20, "anger", 0), feeling(30, "hope", 0)]);
  assert.deepEqual(feelingLane(run, "foreman").marks.map(({ from, until, tone }) => [from, until, tone]), [[0, 10, "hope"], [10, 20, "anger"], [20, 30, "hope"]]);
  assert.deepEqual(entriesOf(run).filter(({ isMinor }) => !isMinor).map(({ n }) => n), [0, 1]);
});

void test("of entries at one moment, the chosen one is current until the playhead leaves", () => {
  const entries = entriesOf(runOf([line(5, "foreman"), task(5, "dig", "done")]));
  assert.deepEqual([4, 5, 6].map((t) => currentOf(entries, t, 0)?.n), [undefined, 0, 1]);
});

void test("words from a seat or an agent are not the trainee's, even in the trainee's role", () => {
  const order = (t: number, who: string) => ({ ...line(t, who), acts: [{ act: "order", topic: "dig" }] });
  const seats = [{ event: 2, player: "Dana" }, { event: 3, player: "Eli" }];
  const run = runOf([order(1, "owner"), order(6, "owner"), order(11, "owner"), order(16, "foreman")], [{ event: 0, from: 1, until: 5 }], seats);
  const entries = entriesOf(run).map(({ lead, kind, hasReasons }) => `${lead} ${kind} ${hasReasons}`);
  assert.deepEqual(entries, ["Owner trainee false", "Owner (agent) speech true", "Owner (Dana) seated false", "Foreman (Eli) seated false"]);
  assert.deepEqual(orderLane(run).marks.map(({ event }) => event), [0]);
});

void test("an alliance lasts until it breaks, and a run has only the lanes of play that it needs", () => {
  const alliance = (t: number, who: string[], formed: boolean) => ({ type: "alliance", t, who, formed, cause: "rain" });
  const run = runOf([alliance(1, ["owner", "foreman"], true), { type: "score", t: 4, who: "owner", points: 2 }, alliance(9, ["foreman", "owner"], false)]);
  const lanes = playLanes(run, []).map(({ name, marks }) => [name, marks.map(({ from, until, label }) => [from, until, label])]);
  assert.deepEqual(lanes, [["Points", [[4, undefined, "2 Owner"]]], ["Alliances", [[1, 9, "Owner + Foreman"]]]]);
});

void test("the transcript tells of players, allies, points and placed things", () => {
  const run = runOf([
    { type: "seat", t: 1, who: "foreman", taken: true, name: "Dana" },
    { type: "alliance", t: 2, who: ["owner", "foreman"], formed: false, cause: "rain" },
    { type: "score", t: 3, who: "foreman", points: 1 },
    { type: "placed", t: 4, who: "owner", thing: "ladder", x: 0, z: 0, text: "by the wall" },
  ]);
  const entries = entriesOf(run).map(({ lead, text }) => `${lead}: ${text}`.toLowerCase());
  assert.deepEqual(entries, ["joined: dana plays foreman", "allies no more: owner, foreman", "score: foreman has 1 point", "placed: ladder by the wall"]);
});

void test("no label runs into the next mark of its row, and no pin covers another", () => {
  const marks = [[0, 50, 0], [30, 35, 0], [10, 90, 1], [10, 20, 1]].map(([from = 0, until = 0, row = 0]) => ({ from, until, row, tone: "", title: "" }));
  assert.deepEqual(labelSeconds(marks, 100), [30, 5, 0, 10]);
  assert.deepEqual(spread([500, 0, 3, 498, 250], 20, 500), [490, 10, 30, 470, 250]);
});

void test("a free camera faces its subject, and moves towards it", () => {
  const camera = placed({ x: 10, z: 0 }, { x: 0, z: 0 });
  assert.ok(Math.abs(camera.yaw_deg - 90) < 1e-6 && camera.pitch_deg < 0);
  assert.ok(Math.abs(moved(camera, 4, 0).x - 6) < 1e-6);
});

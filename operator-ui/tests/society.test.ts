import assert from "node:assert/strict";
import { test } from "node:test";

import { playedSpeeches, societyOf } from "../src/shared/society";
import type { ExerciseEvent } from "../src/shared/types";

const numbered = (events: object[]) => events.map((event, n) => ({ n, t: n, ...event }) as ExerciseEvent);

void test("an alliance ends whichever of the two is named first, and points are the latest", () => {
  const alliance = (who: string[], formed: boolean) => ({ type: "alliance", who, formed, cause: "" });
  const scores = [2, 1].map((points) => ({ type: "score", who: "a", points }));
  const { alliances, points } = societyOf(numbered([alliance(["a", "b"], true), alliance(["a", "c"], true), alliance(["b", "a"], false), ...scores]));
  assert.deepEqual([alliances.map(({ who }) => who), [...points]], [[["a", "c"]], [["a", 1]]]);
});

void test("a line is a person's only while they have the role", () => {
  const [says, sits] = [(who: string) => ({ type: "speech", who }), (who: string, taken: boolean) => ({ type: "seat", who, taken })];
  const events = numbered([says("a"), says("b"), sits("b", true), sits("a", false), says("a"), says("b")]);
  assert.deepEqual([...playedSpeeches(events, "a")], [0, 5]);
});

import assert from "node:assert/strict";
import { test } from "node:test";

import { keyed, nextCue, standing } from "../src/console/cues/order";
import { type Change, traces } from "../src/console/minds/history";
import { nameOfKey } from "../src/shared/keys";
import { updated } from "../src/shared/live";
import type { CueState, State, Update } from "../src/shared/types";

function cue(id: string, rest: Partial<CueState> = {}): CueState {
  const idle = { fired: 0, held: false, moot: false, disabled: false, scheduled: null, due_in: null, station: null };
  return { id, label: id, group: "", ...idle, ...rest };
}

void test("hot keys run down the list as it is grouped, and stop after ten", () => {
  const cues = [cue("rain", { group: "sky" }), cue("dog", { group: "yard" }), cue("sun", { group: "sky" })];
  assert.deepEqual(keyed(cues).map(({ id, hotKey }) => [id, hotKey]), [["rain", "1"], ["sun", "2"], ["dog", "3"]]);
  const many = keyed(Array.from({ length: 11 }, (_, index) => cue(String(index))));
  assert.deepEqual(many.slice(9).map(({ hotKey }) => hotKey), ["0", undefined]);
});

void test("the next cue is the soonest that can fire, and a hold stops only the director", () => {
  const [held, disabled] = [cue("held", { held: true, due_in: 1 }), cue("disabled", { disabled: true, scheduled: 101 })];
  const [due, scheduled] = [cue("due", { due_in: 30 }), cue("scheduled", { held: true, scheduled: 109.5 })];
  assert.equal(nextCue([held, disabled, cue("idle")], 100), undefined);
  assert.equal(nextCue([held, disabled, due], 100), due);
  assert.equal(nextCue([due, scheduled], 100), scheduled);
  assert.deepEqual([due, scheduled, disabled].map((each) => standing(each, 100)), ["Director in 0:30", "Scheduled in 0:10 · Held", "Disabled"]);
});

void test("an emotion holds its level until it changes, and one that is over goes no further", () => {
  const feels = (t: number, emotion: string, intensity: number) => ({ t, emotion, intensity }) as Change;
  const lines = traces([feels(1, "fear", 0.5), feels(2, "hope", 0.3), feels(4, "fear", 0)], 9);
  assert.deepEqual(lines.get("fear"), [[1, 0], [1, 0.5], [4, 0.5], [4, 0]]);
  assert.deepEqual(lines.get("hope"), [[2, 0], [2, 0.3], [9, 0.3]]);
});

void test("events add up within a run, are never doubled, and start afresh with the next run", () => {
  const update = (run: number, ...numbers: number[]): Update => ({
    state: { run } as State,
    events: numbers.map((n) => ({ n, t: 0, type: "phase", phase: "running" })),
  });
  const after = (...updates: Update[]) => updates.reduce<ReturnType<typeof updated> | undefined>(updated, undefined)?.events.map(({ n }) => n);
  assert.deepEqual(after(update(1, 0, 1), update(1), update(1, 1, 2)), [0, 1, 2]);
  assert.deepEqual(after(update(1, 0, 1), update(2)), []);
});

void test("keys are the same on English, French and German keyboards", () => {
  const name = (key: string, code: string, shiftKey = false) => nameOfKey({ key, code, shiftKey });
  assert.deepEqual([name("1", "Digit1"), name("&", "Digit1"), name("!", "Digit1", true)], ["1", "1", "shift+1"]);
  assert.deepEqual([name("/", "Digit7", true), name("?", "Slash", true), name("B", "KeyB")], ["/", "?", "b"]);
});

import assert from "node:assert/strict";
import { test } from "node:test";

import { describe, type Vocabulary } from "../src/shared/lines";
import type { Act, ExerciseEvent } from "../src/shared/types";
import { clock, nameOf, unwrapped } from "../src/shared/wording";

const words: Vocabulary = {
  trainee: "owner",
  cast: { owner: "Owner", foreman: "Foreman", "crew-2": "Second crew" },
  tasks: { "paint-fence": "Paint the fence" },
  cues: [{ id: "rain", label: "Rain begins" }],
};

function speech(who: string, acts: Act[], radio = false): ExerciseEvent {
  return { n: 0, t: 0, type: "speech", who, to: ["crew-2"], text: "<b>Go</b>", acts, effort: "normal", duration: 1, radio };
}

void test("the clock never shows sixty seconds", () => {
  assert.deepEqual([0, 59.98, 60, 3725].map(clock), ["0:00", "0:59", "1:00", "62:05"]);
});

void test("the trainee's line says how it was understood", () => {
  const acts = [
    { act: "order", topic: "paint-fence", crews: ["crew-2"] },
    { act: "order", topic: "dig-ditch", count: 2 },
  ];
  const note = "Understood as order: Paint the fence (Second crew) · order: dig ditch (×2)";
  assert.equal(describe(speech("owner", acts), words)?.note, note);
  for (const unclear of [[], [{ act: "unknown" }]]) {
    assert.equal(describe(speech("owner", unclear), words)?.note, "Not understood");
  }
});

void test("a character's line has its speaker, addressee and radio mark", () => {
  const line = { kind: "speech", lead: "Foreman", to: "Second crew", marks: ["radio"], text: "<b>Go</b>", note: "" };
  assert.deepEqual(describe(speech("foreman", [], true), words), line);
});

void test("a line is marked with its effort and the emotion that it shows", () => {
  const angry = { ...speech("foreman", []), effort: "shout", emotion: "anger" } as const;
  assert.deepEqual(describe(angry, words)?.marks, ["shout", "shows anger"]);
});

void test("words that were not heard and a slip each give a line", () => {
  const lines = [
    describe({ n: 0, t: 0, type: "unheard", who: "foreman", from: "owner", intelligibility: 0.123 }, words),
    describe({ n: 0, t: 0, type: "slip", who: "foreman", task: "paint-fence", cause: "fear" }, words),
  ];
  assert.deepEqual(lines, [
    { kind: "mishap", lead: "Unheard", text: "Foreman cannot make out Owner", note: "intelligibility 0.12" },
    { kind: "mishap", lead: "Slip", text: "Foreman: Paint the fence", note: "from fear" },
  ]);
});

void test("emotion, coping, mood and regard give no line", () => {
  const about = { n: 0, t: 0, who: "foreman" };
  const events: ExerciseEvent[] = [
    { ...about, type: "emotion", emotion: "fear", intensity: 1, cause: "", goal: "", event: "", person: "" },
    { ...about, type: "coping", strategy: "plan", cause: "" },
    { ...about, type: "mood", pleasure: 0, arousal: 0, dominance: 0 },
    { ...about, type: "regard", toward: "owner", regard: 0 },
  ];
  for (const event of events) assert.equal(describe(event, words), undefined);
});

void test("an improvised call says what it changed, or that it changed nothing", () => {
  const outcome = (who: string[], beliefs: string[]) => {
    const line = describe({ n: 0, t: 0, type: "informed", from: "foreman", who, beliefs }, words);
    return [line?.lead, line?.text, line?.note].filter(Boolean).join(" | ");
  };
  assert.equal(outcome(["crew-2"], ["it will rain"]), "Now believed | It will rain | by Second crew");
  assert.equal(outcome(["crew-2"], []), "Changed nothing | Nobody learnt anything from Foreman");
});

void test("a cue is shown by its label", () => {
  assert.equal(describe({ n: 0, t: 0, type: "cue", cue: "rain", by: "director" }, words)?.text, "Rain begins");
});

void test("an id with no name is shown as words, even one that JavaScript's objects have", () => {
  assert.deepEqual([nameOf({}, "old-barn"), nameOf({}, "constructor")], ["old barn", "constructor"]);
});

void test("an event of an unknown type gives no line", () => {
  assert.equal(describe(JSON.parse('{"n": 0, "t": 0, "type": "novel"}') as ExerciseEvent, words), undefined);
});

void test("a briefing flows to the width of its panel", () => {
  assert.equal(unwrapped("One\ntwo.\n\nThree:\n- four\n- five\n"), "One two.\n\nThree:\n- four\n- five");
});

import assert from "node:assert/strict";
import { test } from "node:test";

import { BOX, drawings, essential, fittest } from "../src/console/author/layout";
import type { TaskLink } from "../src/shared/types";

const link = (from: string, to: string, kind: TaskLink["kind"] = "after"): TaskLink => ({ from, to, kind });

void test("a link that others imply is not drawn, but advice always is", () => {
  const drawn = [link("dig", "sow"), link("sow", "reap", "enables"), link("reap", "farm", "part"), link("dig", "sell", "better-after"), link("reap", "sell")];
  assert.deepEqual(essential([link("dig", "reap"), link("dig", "farm", "part"), ...drawn]), drawn);
});

void test("tasks that need each other keep their links and their places", () => {
  const links = [link("open", "shut", "enables"), link("shut", "open", "enables"), link("open", "constructor"), link("shut", "constructor")];
  for (const { boxes, arrows, width, height } of drawings(links)) {
    assert.equal(new Set(boxes.map(({ x, y }) => `${x} ${y}`)).size, 3);
    assert.ok(boxes.every(({ x, y }) => x + BOX.width / 2 <= width && y + BOX.height / 2 <= height));
    assert.deepEqual(arrows.map(({ points }) => points.length > 1), [true, true, true]);
  }
});

void test("a long chain runs downwards in a narrow panel, and across in a wide one", () => {
  const both = drawings(Array.from({ length: 5 }, (_, at) => link(`step-${at}`, `step-${at + 1}`)));
  assert.equal(fittest(both, { width: 1600, height: 300 }), both[0]);
  assert.equal(fittest(both, { width: 600, height: 500 }), both[1]);
  assert.deepEqual(drawings([])[0].boxes, []);
});

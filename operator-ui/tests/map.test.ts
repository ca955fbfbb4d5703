import assert from "node:assert/strict";
import { test } from "node:test";

import { following, framing, NEAR_SPAN_M, nearSpanM, pinned, scaleBarM, toGround, toPixel } from "../src/shared/map/camera";
import { overlap, placeLabels } from "../src/shared/map/labels";

const size = { width: 400, height: 200 };
const camera = { x: 10, z: 5, spanM: 20 };

void test("north is up, east is right, and a tap finds the point that is drawn there", () => {
  assert.deepEqual(toPixel({ x: 12, z: 0 }, camera, size), { left: 220, top: 50 });
  assert.deepEqual(toGround({ left: 220, top: 50 }, camera, size), { x: 12, z: 0 });
});

void test("the map follows a walk, and not a shuffle", () => {
  assert.equal(following(camera, { x: 11, z: 6 }), camera);
  assert.deepEqual(following(camera, { x: 20, z: 5 }), { ...camera, x: 20 });
});

void test("showing everyone leaves nobody at the edge", () => {
  const people = [{ x: -90, z: 3 }, { x: 40, z: -70 }, { x: 0, z: 0 }];
  const outside = (view: typeof camera) => people.filter((each) => pinned(toPixel(each, view, size), size, 10).isOutside).length;
  assert.deepEqual([outside(camera), outside(framing(people, size))], [2, 0]);
});

void test("the scale is a round length", () => {
  assert.deepEqual([10, 3, 0.5].map((scale) => scaleBarM(scale, 80)), [5, 20, 100]);
});

void test("the labels of a huddle in a crowd are all shown, never overlap, and stay where they are", () => {
  const huddle = Array.from({ length: 6 }, (_, index) => ({ id: String(index), left: 200 + index * 3, top: 100, width: 60, height: 16, mayStray: true }));
  const obstacles = { always: [], ifPossible: [{ left: 0, top: 0, ...size }] };
  const sides = new Map<string, number>();
  const boxes = [...placeLabels(huddle, obstacles, size, sides).values()];
  assert.equal(boxes.length, huddle.length);
  assert.ok(boxes.every((box) => boxes.every((other) => other === box || !overlap(box, other))));
  assert.deepEqual([...placeLabels(huddle, obstacles, size, sides).values()], boxes);
});

void test("the map starts closer for a meeting in one room than for a scene out of doors", () => {
  const origin = { x: 0, z: 0 };
  assert.deepEqual([4, 10, 90].map((x) => nearSpanM(origin, [origin, { x, z: 0 }])), [16, 25, NEAR_SPAN_M]);
});

// Patterns, and each projector's alignment and blend.

import { controlPoints } from "./control-points";
import { byId, make, onChange, part } from "./dom";
import type { Act, Installation, Offset, Pattern, Projector, Tuning } from "./installation";
import { type Range, slider } from "./slider";

const PATTERNS: [string, Pattern][] = [
  ["Grid", { pattern: "grid" }],
  ["Horizon", { pattern: "horizon" }],
  ["Numbers", { pattern: "numbers" }],
  ["Overlap", { pattern: "overlap" }],
  ["Figure", { pattern: "figure" }],
  ["Black", { pattern: "black" }],
  ["5% grey", { pattern: "grey", level: 0.05 }],
  ["25% grey", { pattern: "grey", level: 0.25 }],
  ["White", { pattern: "white" }],
  ["Ramp", { pattern: "ramp" }],
];
const GRIDS = ["2 × 2", "3 × 3", "5 × 3", "5 × 5", "9 × 5", "17 × 9"];
/** A projector with no points is shown with these, and gets them once one is picked. */
const UNMOVED: Offset[][] = Array.from({ length: 3 }, () => Array.from({ length: 5 }, (): Offset => [0, 0]));
/** Near enough to the sRGB curve, which a projector follows until it is given a gamma. */
const USUAL_GAMMA = 2.2;

type Setting = [name: string, range: Range, read: (tuning: Tuning) => number, write: (tuning: Tuning, value: number) => Partial<Tuning>];

const entry = (name: string, key: "colour" | "trim", index: number, range: Range): Setting => [
  name,
  range,
  (tuning) => tuning[key][index] ?? 0,
  (tuning, value) => ({ [key]: tuning[key].map((old, at) => (at === index ? value : old)) }),
];

const SETTINGS: Setting[] = [
  ["Gamma", [1.4, 3, 0.01], (tuning) => tuning.gamma ?? USUAL_GAMMA, (_, gamma) => ({ gamma })],
  ["Blend curve", [1, 3, 0.05], (tuning) => tuning.blend_curve, (_, blend_curve) => ({ blend_curve })],
  ["Black level", [0, 0.02, 0.0001], (tuning) => tuning.black_level, (_, black_level) => ({ black_level })],
  ...["Red", "Green", "Blue"].map((name, index) => entry(name, "colour", index, [0.5, 1, 0.005])),
  ...["left", "right", "bottom", "top"].map((edge, index) => entry(`Trim ${edge}`, "trim", index, [0, 0.3, 0.002])),
];

function choice(name: string, onPick: () => void): HTMLElement {
  const button = make("button", "", name);
  button.addEventListener("click", onPick);
  return button;
}

function press(group: HTMLElement, chosen: number): void {
  [...group.children].forEach((button, index) => {
    button.setAttribute("aria-pressed", String(index === chosen));
  });
}

export function picturePanel(act: Act): (installation: Installation) => void {
  let chosen = 0;
  let isOverlapShown = false;
  let projector: Projector | undefined;
  const tune = (change: Partial<Tuning>, gesture: number): void => {
    if (projector) act({ action: "tune", projector: chosen, tuning: { ...projector.tuning, ...change }, gesture });
  };
  const show = (pattern: Pattern): void => {
    act({ action: "show", ...pattern });
  };
  part("patterns").append(...PATTERNS.map(([name, pattern]) => choice(name, () => { show(pattern); })));

  const listProjectors = onChange((names: string[]) => {
    const pick = (name: string, index: number): HTMLElement =>
      choice(name, () => {
        [chosen, projector] = [index, undefined];
        act({ action: "look" });
      });
    part("projectors").replaceChildren(...names.map(pick));
  });
  const grid = byId("grid", HTMLSelectElement);
  const listGrids = onChange((current: string) => {
    grid.replaceChildren(...[...new Set([...GRIDS, current])].map((name) => make("option", "", name)));
    grid.value = current;
  });
  grid.addEventListener("change", () => {
    act({ action: "grid", projector: chosen, size: grid.value.split("×").map(Number) as [number, number] });
  });
  const showPoints = controlPoints({
    select: (column, row) => {
      if (projector?.tuning.points.length === 0) tune({ points: UNMOVED }, Date.now());
      // The overlap pattern is the one to align by, so it stays up.
      if (!isOverlapShown) show({ pattern: "points", projector: chosen, selected: [column, row] });
    },
    move: (points, gesture) => {
      tune({ points }, gesture);
    },
  });
  const sliders = SETTINGS.map(([name, range, read, write]) => {
    const showValue = slider(part("sliders"), name, range, (value, gesture) => {
      if (projector) tune(write(projector.tuning, value), gesture);
    });
    return (tuning: Tuning) => {
      showValue(read(tuning));
    };
  });

  return ({ showing, projectors }) => {
    const levelOf = (one: Pattern): number => ("level" in one ? one.level : 0);
    const isShown = (one: Pattern): boolean => one.pattern === showing.pattern && Math.abs(levelOf(one) - levelOf(showing)) < 1e-3;
    press(part("patterns"), PATTERNS.findIndex(([, pattern]) => isShown(pattern)));
    isOverlapShown = showing.pattern === "overlap";
    listProjectors(projectors.map(({ name }) => name));
    press(part("projectors"), chosen);
    projector = projectors[chosen];
    part("projector").hidden = projector === undefined;
    if (projector === undefined) return;
    const points = projector.tuning.points.length > 0 ? projector.tuning.points : UNMOVED;
    listGrids(`${points[0]?.length ?? 0} × ${points.length}`);
    showPoints({ ...projector, tuning: { ...projector.tuning, points } });
    for (const showSetting of sliders) showSetting(projector.tuning);
  };
}

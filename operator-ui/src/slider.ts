import { make, setText } from "./dom";
import { tidy } from "./installation";

export type Range = readonly [least: number, most: number, step: number];

/** Each drag has a `gesture` of its own, by which it is undone whole. Gives the function that shows a value. */
export function slider(
  parent: HTMLElement,
  name: string,
  [min, max, step]: Range,
  onMove: (value: number, gesture: number) => void,
): (value: number) => void {
  const input = Object.assign(make("input", ""), { type: "range", min: String(min), max: String(max), step: String(step) });
  const amount = make("span", "");
  parent.append(make("label", "slider", name, input, amount));
  let gesture: number | undefined;
  input.addEventListener("input", () => {
    setText(amount, input.value);
    onMove(input.valueAsNumber, (gesture ??= Date.now()));
  });
  input.addEventListener("change", () => (gesture = undefined));
  return (value) => {
    if (gesture !== undefined) return;
    input.valueAsNumber = value;
    setText(amount, String(tidy(value)));
  };
}

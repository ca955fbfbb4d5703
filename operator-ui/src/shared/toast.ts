import { capitalised } from "./wording";

const SHOWN_MS = { done: 2000, warning: 6000 };

let timer: ReturnType<typeof setTimeout> | undefined;

/** Says something for a moment in the page's `<p id="toast" role="alert">`. */
export function toast(text: string, tone: keyof typeof SHOWN_MS = "done"): void {
  const element = document.getElementById("toast");
  if (!element) return;
  element.textContent = text;
  element.className = tone;
  clearTimeout(timer);
  timer = setTimeout(() => (element.textContent = ""), SHOWN_MS[tone]);
}

export function warn(problem: string | undefined): void {
  if (problem) toast(capitalised(problem), "warning");
}

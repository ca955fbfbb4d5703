export function byId<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

export const part = (id: string): HTMLElement => byId(id, HTMLElement);

/** Strings become text nodes, never markup. */
export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** Leaves unchanged text alone, so that a selection survives and a screen reader does not repeat it. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Unlike `disabled`, this keeps the keyboard's focus on a button that has just done its work. */
export function setEnabled(element: HTMLElement, enabled: boolean): void {
  element.setAttribute("aria-disabled", String(!enabled));
}

const isEnabled = (element: HTMLElement): boolean => element.getAttribute("aria-disabled") !== "true";

/** Acts once on a double click. */
export function onPress(button: HTMLElement, action: () => unknown): void {
  button.addEventListener("click", (click) => {
    if (isEnabled(button) && click.detail < 2) action();
  });
}

/** Wraps `render` so that it runs only when its argument differs from the last one. */
export function onChange<T>(render: (value: T) => void): (value: T) => void {
  let last: string | undefined;
  return (value) => {
    const now = JSON.stringify(value);
    if (now !== last) render(value);
    last = now;
  };
}

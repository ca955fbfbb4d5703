// Hot keys. They rest while text is being typed and while a sheet is open.

import { useLayoutEffect, useRef } from "preact/hooks";

/** A letter in lower case, `1`, `shift+1`, `?`, or a name such as `arrowleft`. Digits go by their place on any keyboard. */
export function nameOfKey({ key, code, shiftKey }: Pick<KeyboardEvent, "key" | "code" | "shiftKey">): string {
  const digit = /^Digit(\d)$/.exec(code)?.[1];
  if (digit === undefined || "/?".includes(key)) return key.toLowerCase();
  return shiftKey ? `shift+${digit}` : digit;
}

const TAKES_TEXT = "textarea, input:not([type=range], [type=checkbox], [type=radio], [type=file])";

export function isHotKey(press: KeyboardEvent): boolean {
  // A menu keeps the focus after a choice, and needs only the keys that have no letter.
  const isInMenu = press.target instanceof HTMLSelectElement && press.key.trim().length !== 1;
  const isTyping = isInMenu || (press.target instanceof Element && press.target.matches(TAKES_TEXT));
  const isChord = press.ctrlKey || press.metaKey || press.altKey;
  return !(isTyping || isChord || press.defaultPrevented || document.querySelector(".sheet"));
}

/** Listens to the window for as long as the component is there, always with its latest handler. */
export function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  handler: (event: WindowEventMap[Type]) => void,
  capture = false,
): void {
  const latest = useRef(handler);
  latest.current = handler;
  useLayoutEffect(() => {
    const listener = (event: WindowEventMap[Type]) => {
      latest.current(event);
    };
    addEventListener(type, listener, capture);
    return () => {
      removeEventListener(type, listener, capture);
    };
  }, [type, capture]);
}

/** Actions by the names of their keys. A key that is held down acts once, unless `repeats`. */
export function useKeys(actions: Record<string, (() => unknown) | false | undefined>, repeats = false): void {
  useWindowEvent("keydown", (press) => {
    const action = actions[nameOfKey(press)];
    if (!action || !isHotKey(press)) return;
    press.preventDefault();
    if (repeats || !press.repeat) action();
  });
}

/** While there is something to cancel, Esc cancels it and is not the emergency stop. */
export function useCancel(cancel: (() => void) | false): void {
  useWindowEvent(
    "keydown",
    (press) => {
      if (press.key !== "Escape" || !cancel) return;
      press.stopImmediatePropagation();
      cancel();
    },
    true,
  );
}

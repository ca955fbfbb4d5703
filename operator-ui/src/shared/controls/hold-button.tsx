import { useEffect, useRef, useState } from "preact/hooks";

import { Button, type ButtonProps } from "../button";
import { isHotKey, nameOfKey, useWindowEvent } from "../keys";

interface Props extends ButtonProps {
  hotKey: string;
  enabled: boolean;
  onDown: () => unknown;
  onUp: () => unknown;
}

/** Works for as long as it or its key is held. However the hold ends, even by leaving the page, it is released. */
export function HoldButton({ onDown, onUp, ...button }: Props) {
  const [isDown, setDown] = useState(false);
  const hold = useRef<{ by: string; onUp: () => unknown }>();

  function press(by: string): void {
    if (hold.current || !button.enabled) return;
    hold.current = { by, onUp };
    setDown(true);
    onDown();
  }
  function release(by?: string): void {
    if (!hold.current || (by !== undefined && by !== hold.current.by)) return;
    hold.current.onUp();
    hold.current = undefined;
    setDown(false);
  }

  useWindowEvent("keydown", (key) => {
    if (!key.repeat && isHotKey(key) && nameOfKey(key) === button.hotKey.toLowerCase()) press(key.code);
  });
  useWindowEvent("keyup", (key) => release(key.code));
  useWindowEvent("pointerup", ({ pointerId }) => release(`pointer ${pointerId}`));
  useWindowEvent("pointercancel", ({ pointerId }) => release(`pointer ${pointerId}`));
  useWindowEvent("blur", () => release());
  useWindowEvent("pagehide", () => release());
  useEffect(() => () => release(), [button.enabled]);

  return (
    <Button
      {...button}
      class="hold grow"
      aria-pressed={isDown}
      onPointerDown={(pointer) => pointer.button === 0 && press(`pointer ${pointer.pointerId}`)}
      onKeyDown={(key) => [" ", "Enter"].includes(key.key) && !key.repeat && press(key.code)}
      onContextMenu={(menu) => menu.preventDefault()}
    />
  );
}

import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

/** After it is moved, the state may still hold its old place for this long. */
const SETTLES_MS = 1200;

interface Props {
  label: string;
  value: number;
  range: readonly number[];
  step: number;
  enabled: boolean;
  worded: (value: number) => string;
  onMove: (value: number) => Promise<unknown>;
  /** Whether it acts along the way, and not only where it is let go. */
  continuous?: boolean;
  children?: ComponentChildren;
}

export function Slider({ label, value, range, step, enabled, worded, onMove, continuous, children }: Props) {
  const [moved, setMoved] = useState<{ to: number; isHeld: boolean }>();
  const wanted = useRef<number>();
  useEffect(() => {
    const timer = moved?.isHeld ? undefined : setTimeout(() => setMoved(undefined), SETTLES_MS);
    return () => clearTimeout(timer);
  }, [moved]);

  // Of a drag's many moves, only the newest waits to be sent.
  async function move(to: number, isHeld: boolean): Promise<void> {
    setMoved({ to, isHeld });
    if (isHeld && !continuous) return;
    const isSending = wanted.current !== undefined;
    wanted.current = to;
    if (isSending) return;
    for (let sent; sent !== wanted.current; ) await onMove((sent = wanted.current));
    wanted.current = undefined;
  }

  const shown = moved?.to ?? value;
  return (
    <label class="slider">
      <span class="clipped">{label}</span>
      <input
        type="range"
        min={range[0]}
        max={range[1]}
        step={step}
        value={shown}
        disabled={!enabled}
        aria-label={label}
        aria-valuetext={worded(shown)}
        onInput={(input) => void move(input.currentTarget.valueAsNumber, true)}
        onChange={(input) => void move(input.currentTarget.valueAsNumber, false)}
      />
      <span class="number small muted">{worded(shown)}</span>
      {children}
    </label>
  );
}

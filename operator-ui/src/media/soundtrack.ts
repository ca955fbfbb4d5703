import { apiUrl } from "../shared/api";
import { type Report, download, repeat, rest } from "./fetching";
import type { View } from "./player";
import { onSample, sourceOf, speakers } from "./speakers";

/** Of listening. Each piece is mixed by itself, so it runs on a little and fades into the next. */
const PIECE_S = 2;
const OVERLAP_S = 0.04;
/** A piece is asked for this long before it is due. */
const AHEAD_S = 1.5;
/** The sound card's clock may drift this far from the page's before it is set right. */
const MOST_DRIFT_S = 0.08;

export interface Cue {
  recording: string;
  duration: number;
  t: number;
  speed: number;
  view: () => View;
  /** Gives the seconds of listening since `t`. The clock starts with the first call, if it has not started already. */
  elapsed: () => number;
}

/** Plays a recording's sound from a moment on, until the signal says to stop. */
export function playSound({ recording, duration, t, speed, view, elapsed }: Cue, signal: AbortSignal, report: Report): void {
  const context = speakers();
  const output = new GainNode(context);
  output.connect(context.destination);
  signal.addEventListener("abort", () => {
    output.gain.setTargetAtTime(0, context.currentTime, 0.01);
    setTimeout(() => output.disconnect(), 100);
  });
  /** Where the next piece begins, in seconds of listening. */
  let due = 0;
  /** When the listening began, by the sound card's clock. */
  let origin = -Infinity;
  let hasAsked = false;

  void repeat(signal, "There is no sound", report, async () => {
    if (hasAsked) {
      await rest(1000 * (due - AHEAD_S - elapsed()));
      due = Math.max(due, elapsed());
    }
    hasAsked = true;
    const from = t + due * speed;
    if (from >= duration) return rest(1000 * PIECE_S);
    const query = { recording, t: from.toFixed(3), seconds: PIECE_S + OVERLAP_S, speed, ...view() };
    const piece = sourceOf(await (await download(apiUrl("monitor/stretch", query), signal)).arrayBuffer());
    const now = context.currentTime;
    if (Math.abs(now - elapsed() - origin) > MOST_DRIFT_S) origin = now - elapsed();
    const [planned, end] = [onSample(origin + due), origin + due + PIECE_S];
    const start = Math.max(planned, now);
    due += PIECE_S;
    if (!piece || start + OVERLAP_S >= end) return;
    const fader = new GainNode(context, { gain: 0 });
    fader.gain.setValueAtTime(0, start).linearRampToValueAtTime(1, start + OVERLAP_S);
    fader.gain.setValueAtTime(1, end).linearRampToValueAtTime(0, end + OVERLAP_S);
    piece.node.connect(fader).connect(output);
    piece.node.start(start, start - planned);
  });
}

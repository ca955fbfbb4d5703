import { apiUrl } from "../shared/api";
import { type Report, download, onlyChanges, repeat, rest, showPicture } from "./fetching";
import { playSound } from "./soundtrack";

export type View =
  | { from: "trainee" }
  | { from: "character"; who: string }
  | { from: "free"; x: number; y: number; z: number; yaw_deg: number; pitch_deg: number };

const TICK_MS = 40;
/** Playing waits this long at most for its first sound. */
const PATIENCE_MS = 1500;
/** While things change, the picture is as wide as can be drawn in time. It is made sharp once they have settled. */
const WIDTHS = [480, 640, 960, 1280];
const [QUICK_MS, SLOW_MS, SETTLED_MS] = [60, 200, 600];

export const frameUrl = (recording: string, t: number, view: View, width: number, captions = false): string =>
  apiUrl("monitor/frame", { recording, t: Math.floor(t * 1000) / 1000, width, captions, ...view }).href;

/** Plays a recording into an image. The sound keeps time, and the picture follows as quickly as it can be drawn. */
export class Player {
  t = 0;
  private recording = "";
  private duration = 0;
  private speed = 1;
  private view: View = { from: "trainee" };
  private muted = false;
  private captions = true;
  private opened: AbortController | undefined;
  private running: AbortController | undefined;
  private readonly reportPicture: Report;
  private readonly reportSound: Report;

  constructor(
    private readonly image: HTMLImageElement,
    private readonly onChange: (t: number, playing: boolean) => void,
    report: Report,
  ) {
    [this.reportPicture, this.reportSound] = [onlyChanges(report), onlyChanges(report)];
  }

  get playing(): boolean {
    return this.running !== undefined;
  }

  open(recording: string, duration: number, t = 0): void {
    this.close();
    [this.recording, this.duration, this.opened] = [recording, duration, new AbortController()];
    this.seek(t);
    this.keepDrawing(this.opened.signal);
    // The first stretch of a recording takes seconds, as its sounds are made. Any fault shows when it is played.
    download(apiUrl("monitor/stretch", { recording, t: 0, seconds: 0.02 }), this.opened.signal).catch(() => undefined);
  }

  close(): void {
    this.halt();
    this.opened?.abort();
    this.opened = undefined;
  }

  /** Call it from a click or a key. At the end, it plays again from the beginning. */
  play(): void {
    if (this.playing || !this.opened) return;
    if (this.t >= this.duration) this.t = 0;
    this.run();
    this.onChange(this.t, true);
  }

  pause(): void {
    this.halt();
    this.onChange(this.t, false);
  }

  seek(t: number): void {
    this.t = Math.max(0, Math.min(t, this.duration));
    this.carryOn();
    this.onChange(this.t, this.playing);
  }

  /** In steps of a twentieth, from a quarter to four times. */
  setSpeed(speed: number): void {
    const allowed = Math.round(20 * Math.max(0.25, Math.min(speed, 4))) / 20;
    if (allowed === this.speed) return;
    this.speed = allowed;
    this.carryOn();
  }

  /** The sound follows with its next piece. */
  setView(view: View): void {
    this.view = view;
  }

  setMuted(muted: boolean): void {
    if (muted === this.muted) return;
    this.muted = muted;
    this.carryOn();
  }

  setCaptions(captions: boolean): void {
    this.captions = captions;
  }

  private halt(): void {
    this.running?.abort();
    this.running = undefined;
  }

  private carryOn(): void {
    if (!this.playing) return;
    this.halt();
    this.run();
  }

  private run(): void {
    const { signal } = (this.running = new AbortController());
    const { recording, duration, t, speed, muted } = this;
    let began = performance.now() + (muted ? 0 : PATIENCE_MS);
    const elapsed = () => {
      began = Math.min(began, performance.now());
      return (performance.now() - began) / 1000;
    };
    const cue = { recording, duration, t, speed, view: () => this.view, elapsed };
    // A scrub while playing seeks many times a second, and only the last needs sound.
    const sound = muted ? undefined : setTimeout(() => playSound(cue, signal, this.reportSound), 2 * TICK_MS);
    const clock = setInterval(() => {
      if (performance.now() < began) return;
      this.t = Math.min(t + elapsed() * speed, duration);
      if (this.t === duration) this.halt();
      this.onChange(this.t, this.playing);
    }, TICK_MS);
    signal.addEventListener("abort", () => {
      clearTimeout(sound);
      clearInterval(clock);
    });
  }

  private keepDrawing(signal: AbortSignal): void {
    let [step, drawn] = [0, { moment: "", width: 0, at: 0 }];
    void repeat(signal, "There is no picture", this.reportPicture, async () => {
      const urlAt = (width: number) => frameUrl(this.recording, this.t, this.view, width, this.captions);
      const full = WIDTHS.find((width) => width >= this.image.clientWidth) ?? Math.max(...WIDTHS);
      const [moment, asked] = [urlAt(0), performance.now()];
      const isNew = moment !== drawn.moment;
      const needsSharpening = drawn.width < full && !this.playing && asked - drawn.at > SETTLED_MS;
      if (document.hidden || !(isNew || needsSharpening)) return rest(TICK_MS / 2);
      const width = isNew ? Math.min(WIDTHS[step] ?? full, full) : full;
      await showPicture(this.image, urlAt(width), signal);
      drawn = { moment, width, at: performance.now() };
      if (isNew && drawn.at - asked < QUICK_MS) step = Math.min(step + 1, WIDTHS.length - 1);
      if (isNew && drawn.at - asked > SLOW_MS) step = Math.max(step - 1, 0);
    });
  }
}

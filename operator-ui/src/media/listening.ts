import { apiUrl } from "../shared/api";
import { type Report, download, onlyChanges, repeat } from "./fetching";
import { isMicrophoneOn } from "./microphone";
import { onSample, sourceOf, speakers } from "./speakers";

/** Sound starts this late, so that a piece which is held up leaves no gap. */
const HEAD_START_S = 0.15;
/** With more than this waiting, a piece is dropped, so that the sound catches up with the room. */
const MOST_WAITING_S = 0.6;
/** While this page's user speaks, the room is turned down to this, lest it be sent back into itself. */
const DIMMED_GAIN = 0.2;
const NUMBER_BYTES = 8;

/** What the trainee or a seat's role hears, as over headphones, and the room's microphone. */
export class Listening {
  private listening: AbortController | undefined;
  private readonly report: Report;

  constructor(
    private readonly route: string,
    report: Report,
  ) {
    this.report = onlyChanges(report);
  }

  get isOn(): boolean {
    return this.listening !== undefined;
  }

  /** Call it from a click or a key. */
  start(): void {
    if (this.listening) return;
    const { signal } = (this.listening = new AbortController());
    const context = speakers();
    const volume = new GainNode(context);
    volume.connect(context.destination);
    signal.addEventListener("abort", () => volume.disconnect());
    let from: string | undefined;
    let playedUntil = 0;
    void repeat(signal, "There is no sound", this.report, async () => {
      const bytes = await (await download(apiUrl(this.route, { from }), signal)).arrayBuffer();
      from = String(new DataView(bytes).getBigUint64(0, true));
      const [piece, now] = [sourceOf(bytes, NUMBER_BYTES), context.currentTime];
      volume.gain.setTargetAtTime(isMicrophoneOn() ? DIMMED_GAIN : 1, now, 0.03);
      if (!piece || playedUntil - now > MOST_WAITING_S) return;
      const start = playedUntil > now ? playedUntil : onSample(now + HEAD_START_S);
      piece.node.connect(volume);
      piece.node.start(start);
      playedUntil = start + piece.seconds;
    });
  }

  stop(): void {
    this.listening?.abort();
    this.listening = undefined;
    this.report(undefined);
  }
}

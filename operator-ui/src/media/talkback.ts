import { upload } from "../shared/api";
import { VOICE_RATE_HZ } from "./downsampler";
import type { Report } from "./fetching";
import { HeldKey, whyNot } from "./held-key";
import { capture } from "./microphone";

const PIECE_SAMPLES = 0.08 * VOICE_RATE_HZ;
/** The most that one request may have. On a network so slow that more gathers, the oldest is dropped. */
const MOST_SAMPLES = 0.5 * VOICE_RATE_HZ;
const CONSOLE = crypto.getRandomValues(new Uint32Array(1))[0];

/** The instructor's voice in the room, for as long as a key is held. */
export class Talkback {
  private key: HeldKey | undefined;

  constructor(private readonly report: Report) {}

  press(): void {
    if (this.key?.isDown) return;
    this.report(undefined);
    this.key = new HeldKey();
    void this.talk(this.key);
  }

  release(): void {
    this.key?.release();
  }

  private async talk(key: HeldKey): Promise<void> {
    const waiting: number[] = [];
    let sending: Promise<unknown> | undefined;
    const fail = (error: unknown) => {
      key.release();
      this.report(whyNot("The room cannot hear you", error));
    };
    // One at a time, so that they arrive in order.
    const send = () => {
      const piece = Int16Array.from(waiting.splice(0).slice(-MOST_SAMPLES));
      sending = upload("monitor/talkback", piece, { console: CONSOLE }).then(() => (sending = undefined), fail);
    };
    await capture((samples) => {
      // A press that follows at once takes over from this one's tail.
      if (this.key === key) waiting.push(...samples);
      if (!sending && waiting.length >= PIECE_SAMPLES) send();
    }, key.released).catch(fail);
    await sending;
    if (!sending && waiting.length > 0) send();
  }
}

import { upload } from "../shared/api";
import { VOICE_RATE_HZ } from "./downsampler";
import type { Report } from "./fetching";
import { HeldKey, whyNot } from "./held-key";
import { capture } from "./microphone";

const LONGEST_S = 30;

/** Speaks as a radio station or a role. What was said while the key was held goes out when it is let go. */
export class VoiceKey {
  private call: { key: HeldKey; sent: Promise<string | undefined> } | undefined;

  constructor(
    private readonly route: string,
    private readonly report: Report,
  ) {}

  press(query: Record<string, string> = {}): void {
    if (this.call?.key.isDown) return;
    const key = new HeldKey();
    this.report(undefined);
    this.call = { key, sent: this.speak(query, key) };
  }

  /** Resolves to the words that were sent, if any were. */
  release(): Promise<string | undefined> {
    const call = this.call;
    this.call = undefined;
    call?.key.release();
    return call?.sent ?? Promise.resolve(undefined);
  }

  private async speak(query: Record<string, string>, key: HeldKey): Promise<string | undefined> {
    // The recogniser loads while the key is held. If it cannot, the call itself says so.
    upload(`${this.route}/prepare`, "").catch(() => undefined);
    const said: number[] = [];
    try {
      await capture((samples) => {
        if (said.push(...samples) >= LONGEST_S * VOICE_RATE_HZ && key.isDown) {
          key.release();
          this.report(`You can speak for ${LONGEST_S} seconds at a time, so that much has been sent.`);
        }
      }, key.released);
      const sound = Int16Array.from(said.slice(0, LONGEST_S * VOICE_RATE_HZ));
      return (await upload<{ text: string }>(this.route, sound, query)).text;
    } catch (error) {
      key.release();
      this.report(whyNot("Your words were not sent", error));
      return undefined;
    }
  }
}

import { problemOf } from "./fetching";
import { MicrophoneError } from "./microphone";

/** One press of a key. It also ends when the page loses the keyboard, since the key's release would never come. */
export class HeldKey {
  readonly released: Promise<void>;
  private readonly held = new AbortController();

  constructor() {
    const { signal } = this.held;
    this.released = new Promise((resolve) => signal.addEventListener("abort", () => resolve()));
    window.addEventListener("blur", () => this.release(), { signal });
  }

  get isDown(): boolean {
    return !this.held.signal.aborted;
  }

  release(): void {
    this.held.abort();
  }
}

export const whyNot = (what: string, error: unknown): string =>
  error instanceof MicrophoneError ? error.message : problemOf(what, error);

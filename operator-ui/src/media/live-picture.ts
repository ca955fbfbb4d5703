import { apiUrl } from "../shared/api";
import { type Report, onlyChanges, repeat, rest, showPicture } from "./fetching";

const HIDDEN_MS = 300;

/** The trainee's view. Each request waits for the next picture, so a slow network gets fewer and none pile up. */
export class LivePicture {
  private watching: AbortController | undefined;
  private readonly report: Report;

  constructor(
    private readonly image: HTMLImageElement,
    report: Report,
  ) {
    this.report = onlyChanges(report);
  }

  start(): void {
    if (this.watching) return;
    const { signal } = (this.watching = new AbortController());
    const next = () => (document.hidden ? rest(HIDDEN_MS) : showPicture(this.image, apiUrl("monitor/picture"), signal));
    void repeat(signal, "There is no picture", this.report, next);
  }

  stop(): void {
    this.watching?.abort();
    this.watching = undefined;
  }
}

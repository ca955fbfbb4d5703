import { Refusal, causeOf } from "../shared/api";

/** Takes a sentence to show, or nothing once all is well again. */
export type Report = (problem: string | undefined) => void;

const RETRY_MS = 1500;

export const rest = (ms: number): Promise<void> => new Promise((resume) => setTimeout(resume, ms));

export const problemOf = (what: string, error: unknown): string => `${what}: ${causeOf(error)}.`;

/** Passes on only what differs from the last, since these things are reported many times a second. */
export function onlyChanges(report: Report): Report {
  let last: string | undefined;
  return (problem) => {
    if (problem !== last) report(problem);
    last = problem;
  };
}

export async function download(url: URL | string, signal: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal });
  if (response.ok) return response;
  const answer = (await response.json().catch(() => ({}))) as { error?: string };
  throw new Refusal(answer.error ?? `Cyclorama answered with status ${response.status}`, response.status);
}

/** The image keeps its old picture until the new one has arrived. */
export async function showPicture(image: HTMLImageElement, url: URL | string, signal: AbortSignal): Promise<void> {
  const picture = await (await download(url, signal)).blob();
  signal.throwIfAborted();
  const earlier = image.src;
  image.src = URL.createObjectURL(picture);
  await image.decode().catch(() => undefined);
  URL.revokeObjectURL(earlier);
}

/** Does the step again and again until the signal says to stop. After a failure it reports, and waits a little. */
export async function repeat(signal: AbortSignal, what: string, report: Report, step: () => Promise<void>): Promise<void> {
  const isWanted = () => !signal.aborted;
  while (isWanted()) {
    try {
      await step();
      report(undefined);
    } catch (error) {
      if (isWanted()) report(problemOf(what, error));
      await rest(RETRY_MS);
    }
  }
}

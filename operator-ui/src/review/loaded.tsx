import { useState } from "preact/hooks";

import { post, reported } from "../shared/api";
import { useFetched } from "../shared/fetched";
import type { Debrief, ReviewedRun } from "../shared/types";
import { capitalised } from "../shared/wording";
import { reviewUrl } from "./results";

/** Another console may be amending the same run. */
const REFRESH_MS = 10_000;

export interface Loaded {
  run: ReviewedRun;
  debrief: Debrief;
  /** Posts a change to one of the run's routes. Resolves to whether it was made. */
  amend: (route: string, change: object) => Promise<boolean>;
}

export function useLoaded(recording: string | undefined): { loaded?: Loaded; error?: string | undefined } {
  const [version, setVersion] = useState(0);
  const query = { recording };
  const run = useFetched<ReviewedRun>(recording && "recordings/run", { query });
  const debrief = useFetched<Debrief>(recording && "recordings/debrief", { query, version, everyMs: REFRESH_MS });
  async function amend(route: string, change: object): Promise<boolean> {
    const reply = await reported(post<Debrief>(`recordings/${route}`, { recording, ...change }));
    setVersion((last) => last + 1);
    return reply !== undefined;
  }
  return run.reply && debrief.reply ? { loaded: { run: run.reply, debrief: debrief.reply, amend } } : { error: run.error ?? debrief.error };
}

export const Waiting = ({ error }: { error: string | undefined }) => (
  <main class="nothing" role="status">
    <p class={error && "warning"}>{error ? `${capitalised(error)}.` : "Opening the recording…"}</p>
    {error && <a href={reviewUrl()}>Go to the library</a>}
  </main>
);

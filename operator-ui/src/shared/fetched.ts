import { useEffect, useState } from "preact/hooks";

import { causeOf, get, Refusal } from "./api";

const RETRY_MS = 1000;

interface Options {
  query?: Record<string, string | number | boolean | undefined>;
  /** It is fetched again when this changes. */
  version?: unknown;
  everyMs?: number;
}

/** The reply of a GET route, or why there is none. With no route nothing is fetched. A lost request is made again. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- The caller knows the route's type.
export function useFetched<Reply>(route: string | undefined, { query, version, everyMs }: Options = {}) {
  const [outcome, setOutcome] = useState<{ reply?: Reply; error?: string; status?: number | undefined }>({});
  useEffect(() => {
    if (route === undefined) return undefined;
    const abandon = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const look = async (): Promise<void> => {
      let againMs = everyMs;
      try {
        setOutcome({ reply: await get<Reply>(route, query, abandon.signal) });
      } catch (error) {
        if (abandon.signal.aborted) return;
        setOutcome((last) => ({ ...last, error: causeOf(error), status: error instanceof Refusal ? error.status : undefined }));
        if (!(error instanceof Refusal)) againMs ??= RETRY_MS;
      }
      if (againMs !== undefined && !abandon.signal.aborted) timer = setTimeout(() => void look(), againMs);
    };
    void look();
    return () => {
      abandon.abort();
      clearTimeout(timer);
    };
  }, [route, JSON.stringify(query), version, everyMs]);
  return outcome;
}

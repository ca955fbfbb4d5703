import { useEffect, useRef, useState } from "preact/hooks";

import { get } from "../../shared/api";
import type { Figure } from "../../shared/types";

const [REST_MS, RETRY_MS] = [120, 1000];

/** Who stood where at a moment. One request is out at a time, so that scrubbing cannot swamp a live run. */
export function useFigures(recording: string, t: number): readonly Figure[] {
  const [figures, setFigures] = useState<readonly Figure[]>([]);
  const [answered, setAnswered] = useState<{ t?: number }>({});
  const isAsking = useRef(false);
  useEffect(() => {
    if (isAsking.current || answered.t === t) return;
    isAsking.current = true;
    const restThen = (ms: number, outcome: { t?: number }) =>
      setTimeout(() => {
        isAsking.current = false;
        setAnswered(outcome);
      }, ms);
    get<Figure[]>("recordings/figures", { recording, t }).then((reply) => {
      setFigures(reply);
      restThen(REST_MS, { t });
    }, () => restThen(RETRY_MS, {}));
  }, [recording, t, answered]);
  return figures;
}

import { useEffect, useRef, useState } from "preact/hooks";

import { apiUrl } from "../shared/api";
import { onlyChanges, repeat, rest, showPicture } from "./fetching";

const HIDDEN_MS = 300;

/**
 * A live view, for an `img` that takes the properties of `image`. Each request waits for the next picture, so a slow
 * network gets fewer and none pile up. With no route nothing is fetched.
 */
export function useLivePicture(route: string | undefined) {
  const ref = useRef<HTMLImageElement>(null);
  const [problem, setProblem] = useState<string>();
  const [hasFrame, setHasFrame] = useState(false);
  useEffect(() => {
    const [image, watching] = [ref.current, new AbortController()];
    if (!image || route === undefined) return undefined;
    const next = () => (document.hidden ? rest(HIDDEN_MS) : showPicture(image, apiUrl(route), watching.signal));
    setProblem(undefined);
    void repeat(watching.signal, "There is no picture", onlyChanges(setProblem), next);
    return () => watching.abort();
  }, [route]);
  return { image: { ref, hidden: !hasFrame, onLoad: () => setHasFrame(true) }, problem, hasFrame };
}

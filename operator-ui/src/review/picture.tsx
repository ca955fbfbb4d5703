import type { HTMLAttributes } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Screen } from "./playhead";

/** A player's picture, as large as its parent allows. */
export function Picture({ screen, ...rest }: { screen: Screen } & HTMLAttributes<HTMLDivElement>) {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => frame.current?.prepend(screen.image), [screen.image]);
  return (
    <div ref={frame} class="picture" role="img" aria-label="The recording's picture" {...rest}>
      {screen.problem && <p class="picture-problem">{screen.problem}</p>}
    </div>
  );
}

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { Button } from "./button";
import { useSize } from "./size";

/** Within this of the end, the reader is taken to be following the run and not reading back. */
const FOLLOW_PX = 40;

interface Props {
  label: string;
  /** It changes when there is something new at the end. */
  version: unknown;
  children: ComponentChildren;
}

/** A list that keeps its end in sight, unless the reader has scrolled back. */
export function Log({ label, version, children }: Props) {
  const log = useRef<HTMLDivElement>(null);
  const size = useSize(log);
  const [isFollowing, setFollowing] = useState(true);
  const lastTop = useRef(0);
  useLayoutEffect(() => {
    if (isFollowing) log.current?.scrollTo({ top: log.current.scrollHeight });
  }, [version, isFollowing, size]);

  // Only a move upwards stops it following: lines may have arrived since the scroll that this event tells of.
  function onScroll({ scrollHeight, scrollTop, clientHeight }: HTMLElement): void {
    if (scrollHeight - scrollTop - clientHeight < FOLLOW_PX) setFollowing(true);
    else if (scrollTop < lastTop.current) setFollowing(false);
    lastTop.current = scrollTop;
  }

  return (
    <div class="log-frame">
      <div ref={log} id="log" class="scroll" role="log" aria-label={label} tabIndex={0} onScroll={(scroll) => onScroll(scroll.currentTarget)}>
        {children}
      </div>
      {!isFollowing && <Button class="latest" icon="down" onPress={() => setFollowing(true)}>Latest</Button>}
    </div>
  );
}

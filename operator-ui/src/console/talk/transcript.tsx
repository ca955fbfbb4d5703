import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { Button } from "../../shared/button";
import { describe, type Line } from "../../shared/lines";
import { useSize } from "../../shared/size";
import type { ExerciseEvent } from "../../shared/types";
import { clock } from "../../shared/wording";
import { useRoom } from "../room";

/** Within this of the end, the reader is taken to be following the run and not reading back. */
const FOLLOW_PX = 40;

function Entry({ event, line }: { event: ExerciseEvent; line: Line }) {
  const fired = event.type === "cue" ? { "data-fired-cue": event.cue, "data-by": event.by } : {};
  return (
    <div class={`entry ${line.kind}`} data-event={event.n} {...fired}>
      <span class="time number">{clock(event.t)}</span>
      <div>
        <span class="lead">
          <b>{line.lead}</b>
          {line.to && <span class="muted"> to {line.to}</span>}
          {line.marks?.map((mark) => <span key={mark} class={mark === "radio" ? "chip radio" : "chip"}>{mark}</span>)}
        </span>{" "}
        <span class="text">{line.text}</span>{" "}
        {line.note && <span class={line.doubtful ? "note warning" : "note"}>{line.note}</span>}
      </div>
    </div>
  );
}

export function Transcript() {
  const { state, events } = useRoom();
  const log = useRef<HTMLDivElement>(null);
  const size = useSize(log);
  const [isFollowing, setFollowing] = useState(true);
  const lastTop = useRef(0);
  const entries = useMemo(
    () =>
      events.flatMap((event) => {
        const line = describe(event, state);
        return line ? [<Entry key={event.n} event={event} line={line} />] : [];
      }),
    [events],
  );
  useLayoutEffect(() => {
    if (isFollowing) log.current?.scrollTo({ top: log.current.scrollHeight });
  }, [entries.length, isFollowing, size]);

  // Only a move upwards stops it following: lines may have arrived since the scroll that this event tells of.
  function onScroll({ scrollHeight, scrollTop, clientHeight }: HTMLElement): void {
    if (scrollHeight - scrollTop - clientHeight < FOLLOW_PX) setFollowing(true);
    else if (scrollTop < lastTop.current) setFollowing(false);
    lastTop.current = scrollTop;
  }

  return (
    <div class="log-frame">
      <div ref={log} id="log" class="scroll" role="log" aria-label="What is said and done" tabIndex={0} onScroll={(scroll) => onScroll(scroll.currentTarget)}>
        {entries}
        {entries.length === 0 && <p class="empty">What is said and done appears here.</p>}
      </div>
      {!isFollowing && <Button class="latest" icon="down" onPress={() => setFollowing(true)}>Latest</Button>}
    </div>
  );
}

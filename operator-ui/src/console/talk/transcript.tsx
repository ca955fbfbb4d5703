import { useMemo } from "preact/hooks";

import { describe, type Line } from "../../shared/lines";
import { Log } from "../../shared/log";
import { playedSpeeches } from "../../shared/society";
import type { ExerciseEvent } from "../../shared/types";
import { clock } from "../../shared/wording";
import { useRoom } from "../room";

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
  const entries = useMemo(() => {
    const played = playedSpeeches(events, state.trainee);
    return events.flatMap((event) => {
      const line = describe(event, state, played.has(event.n));
      return line ? [<Entry key={event.n} event={event} line={line} />] : [];
    });
  }, [events]);
  return (
    <Log label="What is said and done" version={entries.length}>
      {entries}
      {entries.length === 0 && <p class="empty">What is said and done appears here.</p>}
    </Log>
  );
}

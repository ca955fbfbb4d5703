import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { pageUrl } from "../shared/api";
import { Button } from "../shared/button";
import { useFetched } from "../shared/fetched";
import { useLive } from "../shared/live";
import type { Granted } from "../shared/types";
import { counted } from "../shared/wording";
import { Author } from "./author/author";
import { Bar } from "./bar";
import { Desk } from "./desk";
import { RecordingAlarm } from "./recording-alarm";
import { Result } from "./result";
import { RoomContext, seat, useRoom } from "./room";
import { Setup } from "./setup/setup";
import { Unfinished } from "./unfinished";

function Stages() {
  const { state, isInstructor, isUnderWay } = useRoom();
  const [peekedRun, setPeekedRun] = useState<number>();
  const watchedRun = useRef<number>();
  const [isAuthoring, setAuthoring] = useState(false);
  if (isUnderWay || isAuthoring) watchedRun.current = isAuthoring ? undefined : state.run;

  const reviewed = state.mode === "review" && !state.loading ? state.recording_name : null;
  const reviewUrl = pageUrl("review.html", { recording: reviewed ?? undefined }).href;
  useEffect(() => {
    if (reviewed && isInstructor) location.replace(reviewUrl);
  }, [reviewed, isInstructor]);

  if (state.mode === "review") {
    return (
      <>
        <Bar />
        <main class="message">
          <h2>The room is showing a review</h2>
          <a class="button" href={reviewUrl}>Open the review</a>
        </main>
      </>
    );
  }

  const isBefore = state.phase === "ready" || state.loading !== null;
  const isPeeking = peekedRun === state.run && !state.loading;
  const isOver = state.phase === "ended" && !state.practising;
  const { faults, waiting } = state.edits;
  return (
    <>
      <Bar>
        {isInstructor && (
          <Button class="authoring" title="The task graph, why cues wait, and what was not understood" aria-pressed={isAuthoring} onPress={() => setAuthoring(!isAuthoring)}>
            Author
            {faults.length > 0 ? <span class="chip failed">{counted(faults.length, "fault")}</span> : waiting && <span class="chip">edited</span>}
          </Button>
        )}
        {isBefore && !isAuthoring && (
          <Button aria-pressed={isPeeking} enabled={!state.loading} onPress={() => setPeekedRun(isPeeking ? undefined : state.run)}>
            Desk
          </Button>
        )}
      </Bar>
      <Unfinished />
      {isAuthoring ? <Author /> : isBefore && !isPeeking ? <Setup /> : isOver ? <Result goesOn={watchedRun.current === state.run} /> : <Desk key={state.run} />}
    </>
  );
}

export function App() {
  const { status, room } = useLive();
  const rights = useFetched<Granted>("access").reply?.rights;
  const [phase, title] = [room?.state.phase, room?.state.title];
  useLayoutEffect(() => {
    Object.assign(document.body.dataset, { link: status, phase: phase ?? "" });
    document.title = title ? `${title} · Cyclorama` : "Cyclorama";
  }, [status, phase, title]);

  if (status === "refused") {
    return (
      <main id="refused" class="message">
        <h1>This address has no valid token</h1>
        <p>
          Open the whole address that Cyclorama printed after <code>console:</code>, with the part that begins{" "}
          <code>?token=</code>, or pair this device again from the instructor's console.
        </p>
      </main>
    );
  }
  if (!room || !rights) return <main class="message"><h1>Connecting to Cyclorama…</h1></main>;
  return (
    <RoomContext.Provider value={seat(room, rights === "instructor")}>
      <Stages />
      <RecordingAlarm />
      {status === "reconnecting" && (
        <p class="lost" role="alert">
          {phase === "ended"
            ? `${room.state.notices.find((text) => text.startsWith("Cyclorama was shut down")) ?? "The run is over, and Cyclorama is no longer answering"}.`
            : "No connection to Cyclorama: no button works, not even the emergency stop. Reconnecting…"}
        </p>
      )}
    </RoomContext.Provider>
  );
}

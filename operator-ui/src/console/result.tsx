// How the exercise ended, on the way to its review.

import { useEffect, useState } from "preact/hooks";

import { pageUrl } from "../shared/api";
import { Button } from "../shared/button";
import { Icon } from "../shared/icon";
import { clock, titled, unwrapped } from "../shared/wording";
import { Objectives, objectivesMet } from "./objectives";
import { TalkbackKey } from "./picture";
import { useRoom } from "./room";
import { Transcript } from "./talk/transcript";

const SHOWN_SECONDS = 4;

/** Only a console that saw the exercise end `goesOn` by itself: one that came back from the review stays. */
export function Result({ goesOn }: { goesOn: boolean }) {
  const { state, isInstructor } = useRoom();
  const { ending, objectives, recording_name } = state;
  const [secondsLeft, setSecondsLeft] = useState(goesOn ? SHOWN_SECONDS : undefined);
  const review = recording_name && pageUrl("review.html", { recording: recording_name }).href;
  useEffect(() => {
    if (secondsLeft === 0 && review) location.assign(review);
    const timer = secondsLeft ? setTimeout(() => setSecondsLeft(secondsLeft - 1), 1000) : undefined;
    return () => clearTimeout(timer);
  }, [secondsLeft, secondsLeft === 0 && review]);

  return (
    <main class="stage result">
      <section class="panel" aria-label="Result">
        <div class="scroll sections" tabIndex={0}>
          <section>
            <h2>Ended after {clock(state.t)}</h2>
            <p class="headline">{ending ? titled(ending.id) : "Ended by the instructor"}</p>
            {ending && <p class="prose large">{unwrapped(ending.text)}</p>}
          </section>
          {objectives.length > 0 && (
            <section>
              <h3>Objectives: {objectivesMet(objectives)}</h3>
              <Objectives />
            </section>
          )}
        </div>
        <div class="row foot">
          {review ? (
            <a class="button primary grow" href={review}>
              {secondsLeft ? `Review opens in ${secondsLeft} s` : "Open the review"}
              <Icon name="right" />
            </a>
          ) : (
            <p class="grow muted" role="status">Closing the recording…</p>
          )}
          {goesOn && <Button enabled={secondsLeft !== undefined} onPress={() => setSecondsLeft(undefined)}>Stay here</Button>}
          {isInstructor && <TalkbackKey />}
        </div>
      </section>
      <section class="panel" aria-label="Transcript">
        <div class="panel-head"><h2>Transcript</h2></div>
        <Transcript />
      </section>
    </main>
  );
}

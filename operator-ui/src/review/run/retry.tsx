import { useState } from "preact/hooks";

import { causeOf } from "../../shared/api";
import { Question, Sheet } from "../../shared/sheet";
import { toast } from "../../shared/toast";
import type { ReviewedRun } from "../../shared/types";
import { capitalised, clock } from "../../shared/wording";
import { hasTrainee, useRoom, useSettingUp } from "../room";

/** Words that were cut in two would leave the trainee holding the floor in silence. */
export const momentFor = (run: Pick<ReviewedRun, "spoken">, t: number): number =>
  run.spoken.find(({ from, until }) => from <= t && t < until)?.from ?? t;

/** Asks first, since it takes the room over. */
export function useRetry(run: ReviewedRun) {
  const { state, isInstructor } = useRoom();
  const [moment, setMoment] = useState<number>();
  const [refusal, setRefusal] = useState<string>();
  const setUp = useSettingUp();
  const goBack = (t: number) => setUp({ command: "retry", recording: run.name, t }).catch((error: unknown) => setRefusal(causeOf(error)));
  const question = refusal !== undefined ? (
    <Sheet title="It cannot be tried again from here" onClose={() => setRefusal(undefined)}>
      <p class="note" role="alert">{capitalised(refusal)}.</p>
    </Sheet>
  ) : moment !== undefined && (
    <Question title={`Try again from ${clock(moment)}?`} yes="Try again" onYes={() => goBack(moment)} onClose={() => setMoment(undefined)}>
      The room goes back to that moment, with the same world and the same minds, and waits for Resume. It makes a new
      recording, and this one is kept.
    </Question>
  );
  function retry(t: number): void {
    if (hasTrainee(state)) toast("An exercise is under way in the room. Try again once it has ended.", "warning");
    else setMoment(momentFor(run, t));
  }
  return { retry: isInstructor ? retry : undefined, question };
}

import { useState } from "preact/hooks";

import { Question } from "../../shared/sheet";
import { toast } from "../../shared/toast";
import type { ReviewedRun } from "../../shared/types";
import { clock } from "../../shared/wording";
import { hasTrainee, useRoom, useSettingUp } from "../room";

/** Words that were cut in two would leave the trainee holding the floor in silence. */
export const momentFor = (run: Pick<ReviewedRun, "spoken">, t: number): number =>
  run.spoken.find(({ from, until }) => from <= t && t < until)?.from ?? t;

/** Asks first, since it takes the room over. */
export function useRetry(run: ReviewedRun) {
  const { state, isInstructor } = useRoom();
  const [moment, setMoment] = useState<number>();
  const setUp = useSettingUp();
  const question = moment !== undefined && (
    <Question title={`Try again from ${clock(moment)}?`} yes="Try again" onYes={() => setUp({ command: "retry", recording: run.name, t: moment })} onClose={() => setMoment(undefined)}>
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

import { post, reported } from "../shared/api";
import { Button } from "../shared/button";
import type { Command } from "../shared/types";
import { clock } from "../shared/wording";
import { useRoom } from "./room";

/** After a crash or a power cut, offers to carry on with the run that was cut off. */
export function Unfinished() {
  const { state, isInstructor, isUnderWay } = useRoom();
  if (!state.unfinished || !isInstructor || isUnderWay || state.loading) return null;
  const { recording, t, title, trainee } = state.unfinished;
  // Unlike `send`, this waits for as long as the room takes to load.
  const retry = () => reported(post("commands", { command: "retry", recording, t } satisfies Command));
  return (
    <section class="unfinished" aria-label="Unfinished run">
      <p>
        <b>The last run was cut off at {clock(t)}</b>
        <small>{title}{trainee && `, with ${trainee}`}.</small>
        <small>Trying again puts the room back as it was then, and waits for Resume. Either way, the recording is kept.</small>
      </p>
      <Button class="primary" icon="play" onPress={retry}>Try again from {clock(t)}</Button>
      <Button onPress={() => reported(post("unfinished/dismiss"))}>Dismiss</Button>
    </section>
  );
}

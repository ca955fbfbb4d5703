import { useRoom } from "./room";

/** It stays for as long as it holds, since a call-out that is missed would cost the review. */
export function RecordingAlarm() {
  const { notices, recording } = useRoom().state;
  const stopped = recording && notices.find((text) => text.startsWith("Recording has stopped") && text.includes(recording));
  const alarm = stopped
    ? `${stopped}. The exercise goes on, and what was recorded until then is kept`
    : notices.find((text) => text.startsWith("The disk is full"));
  return alarm ? <p class="banner alarm" role="alert">{alarm}.</p> : null;
}

import { useRoom } from "./room";

/** It stays for the rest of the run, since a call-out that is missed would cost the review. */
export function RecordingAlarm() {
  const { notices, recording } = useRoom().state;
  const notice = recording && notices.find((text) => text.startsWith("Recording has stopped") && text.includes(recording));
  return notice ? <p class="banner alarm" role="alert">{notice}. The exercise goes on, and what was recorded until then is kept.</p> : null;
}

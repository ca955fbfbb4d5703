import { describe } from "../../shared/lines";
import { useRoom } from "../room";

/** What came of the latest line that the instructor gave this speaker. */
export function Outcome({ who, otherwise }: { who: string; otherwise: string }) {
  const { state, events } = useRoom();
  const latest = events.filter((event) => event.type === "informed" && event.from === who).at(-1);
  const line = latest && describe(latest, state);
  return (
    <p class={`outcome small ${line ? line.kind : "muted"}`} role="status">
      {line ? <><b>{line.lead}{line.note && ` ${line.note}`}:</b> {line.text}</> : otherwise}
    </p>
  );
}

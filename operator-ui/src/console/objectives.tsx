import { Icon } from "../shared/icon";
import type { ObjectiveState } from "../shared/types";
import { capitalised, unwrapped } from "../shared/wording";
import { useRoom } from "./room";

export const objectivesMet = (all: readonly ObjectiveState[]) =>
  `${all.filter(({ met }) => met).length} met, ${all.filter(({ met }) => met === false).length} missed`;

/** With `brief`, each keeps to one line, so that the list never changes its height. */
export function Objectives({ brief }: { brief?: boolean }) {
  const { objectives } = useRoom().state;
  return (
    <ul class="checklist" aria-label="Objectives">
      {objectives.map(({ id, label, met, detail }) => (
        <li key={id} class={met === null ? "open" : ""} title={brief ? `${label}. ${detail}` : undefined}>
          <span class={met === null ? "muted" : met ? "good" : "failed"} role="img" aria-label={met === null ? "Open" : met ? "Met" : "Missed"}>
            <Icon name={met === null ? "ring" : met ? "check" : "cross"} />
          </span>
          <span class={brief ? "clipped" : ""}>
            {capitalised(label)}
            {!brief && met !== null && <small>{capitalised(detail)}</small>}
          </span>
        </li>
      ))}
    </ul>
  );
}

export const Briefing = () => (
  <section>
    <h3>Briefing</h3>
    <p class="prose">{unwrapped(useRoom().state.briefing)}</p>
  </section>
);

// The screen of a running exercise. From left to right: watch, listen, act, inspect.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import { useFetched } from "../shared/fetched";
import { useMediaQuery } from "../shared/media-query";
import { Tabs } from "../shared/tabs";
import type { MindView } from "../shared/types";
import { Cues } from "./cues/cues";
import { Ground } from "./ground";
import { Health, HealthSummary } from "./health";
import { Marks } from "./marks";
import { Minds } from "./minds/minds";
import { Briefing, Objectives, objectivesMet } from "./objectives";
import { Picture } from "./picture";
import { Roles } from "./roles/roles";
import { useRoom } from "./room";
import { Radio } from "./talk/radio";
import { Talk } from "./talk/talk";
import { World } from "./world";

/** On a screen this large, cues, radio and objectives have panels of their own. */
export const WIDE = "(min-width: 1500px) and (min-height: 820px)";
const MINDS_EVERY_MS = 500;

type Tab = "Cues" | "Radio" | "Minds" | "World" | "Roles" | "Goals" | "Room";

export function Desk() {
  const { state, isInstructor } = useRoom();
  const isWide = useMediaQuery(WIDE);
  const hasRadio = isInstructor && state.stations.length > 0;
  const tabs: Tab[] = isWide ? ["Minds", "World", "Roles", "Room"] : ["Cues", ...(hasRadio ? ["Radio" as const] : []), "Minds", "World", "Roles", "Goals", "Room"];
  const [wanted, setWanted] = useState<Tab>("Cues");
  const tab = tabs.includes(wanted) ? wanted : "Minds";
  const reveal = (name: Tab) => () => {
    if (tabs.includes(name)) setWanted(name);
  };

  const [chosen, setChosen] = useState<string>();
  const who = chosen ?? state.characters[0]?.id;
  const minds = useFetched<MindView[]>(tab === "Minds" || tab === "World" ? "minds" : undefined, { everyMs: MINDS_EVERY_MS }).reply;
  const mind = minds?.find((view) => view.who === who);
  function inspect(id: string): void {
    setChosen(id);
    setWanted("Minds");
  }

  // A pane with hot keys or drafts stays in the page while it is out of sight.
  const pane = (name: Tab, content: ComponentChildren) =>
    tabs.includes(name) && <div key={name} class="pane" hidden={name !== tab}>{content}</div>;
  const [cues, radio] = [<Cues reveal={reveal("Cues")} />, <Radio reveal={reveal("Radio")} />];

  return (
    <>
      <main class={isWide ? "desk wide" : "desk"}>
        <div class="column watching">
          <Picture />
          <Ground selected={tab === "Minds" ? who : undefined} onSelect={inspect} />
        </div>
        <Talk />
        {isWide && (
          <div class="column">
            <section class="panel grow" aria-label="Cues">{cues}</section>
            {hasRadio && <section class="panel" aria-label="Radio">{radio}</section>}
          </div>
        )}
        <div class="column">
          {isWide && state.objectives.length > 0 && (
            <section class="panel goals" aria-label="Objectives">
              <div class="heading"><h2>Objectives</h2><span class="small muted">{objectivesMet(state.objectives)}</span></div>
              <div class="padded" tabIndex={0}><Objectives brief /></div>
            </section>
          )}
          <section class="panel grow" aria-label="Tools">
            <Tabs label="Tools" names={tabs} current={tab} onChoose={setWanted}>
              {pane("Cues", cues)}
              {pane("Radio", radio)}
              {pane("Minds", <Minds who={who} mind={mind} isShown={tab === "Minds"} onChoose={inspect} />)}
              {pane("World", tab === "World" && <World who={who} mind={mind} onChoose={setChosen} />)}
              {pane("Roles", tab === "Roles" && <Roles />)}
              {pane("Goals", tab === "Goals" && <div class="scroll sections" tabIndex={0}><Objectives /><Briefing /></div>)}
              {pane("Room", tab === "Room" && <Health>{isWide && <Briefing />}</Health>)}
            </Tabs>
          </section>
        </div>
      </main>
      <footer>
        {isInstructor && <Marks />}
        <HealthSummary onPress={reveal("Room")} />
      </footer>
    </>
  );
}

// The screen for whoever writes the scenario: its tasks, cues, wording and files, beside the running exercise.

import { useState } from "preact/hooks";

import { useFetched } from "../../shared/fetched";
import { useMediaQuery } from "../../shared/media-query";
import { Tabs } from "../../shared/tabs";
import type { Authoring } from "../../shared/types";
import { WIDE } from "../desk";
import { useRoom } from "../room";
import { Talk } from "../talk/talk";
import { CueReasons } from "./cue-reasons";
import { Edits } from "./edits";
import { TaskGraph } from "./graph";
import { NotUnderstood } from "./not-understood";

const LOOKS_EVERY_MS = 700;
const TABS = ["Tasks", "Cues", "Not understood"] as const;

export function Author() {
  const { state } = useRoom();
  const isWide = useMediaQuery(WIDE);
  const [wanted, setWanted] = useState<(typeof TABS)[number]>("Tasks");
  const tab = isWide && wanted === "Tasks" ? "Cues" : wanted;
  const shown = useFetched<Authoring>("authoring", { everyMs: LOOKS_EVERY_MS, version: state.run }).reply;
  const graph = shown && <TaskGraph tasks={shown.tasks} links={shown.links} />;
  const tabs = (
    <section class="panel grow" aria-label="The scenario">
      <Tabs label="The scenario" names={TABS.slice(isWide ? 1 : 0)} current={tab} onChoose={setWanted}>
        {tab === "Tasks" && graph}
        {tab === "Cues" && shown && <CueReasons cues={shown.cues} />}
        {tab === "Not understood" && shown && <NotUnderstood all={shown.misunderstood} />}
      </Tabs>
    </section>
  );
  return (
    <main class={isWide ? "author wide" : "author"}>
      <div class="column">
        <Edits />
        {isWide ? <section class="panel grow" aria-label="Tasks"><div class="heading"><h2>Tasks</h2></div>{graph}</section> : tabs}
      </div>
      {isWide && tabs}
      <Talk />
    </main>
  );
}

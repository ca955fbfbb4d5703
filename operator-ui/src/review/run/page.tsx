import { useMemo, useRef, useState } from "preact/hooks";

import { Button } from "../../shared/button";
import { useFetched } from "../../shared/fetched";
import { useKeys } from "../../shared/keys";
import { SceneMap } from "../../shared/map/map";
import { useSize } from "../../shared/size";
import { Tabs } from "../../shared/tabs";
import type { Senses } from "../../shared/types";
import type { Loaded } from "../loaded";
import { usePlayhead } from "../playhead";
import { lanesOf } from "../timeline/lanes";
import { playLanes } from "../timeline/play";
import { Transport } from "../timeline/transport";
import { placed } from "./camera";
import { currentOf, entriesOf, type Entry, type Filter, FILTERS } from "./entries";
import { useFigures } from "./figures";
import { inOrder, Moments } from "./moments";
import { Notes } from "./notes";
import { Objectives } from "./objectives";
import { useRetry } from "./retry";
import { Transcript } from "./transcript";
import { Viewer } from "./viewer";
import { WhyPanel } from "./why";

/** With less room than this, the transcript is one of the tabs. */
const WIDE_PX = 1360;
const TABS = ["Key moments", "Objectives", "Notes", "Transcript"] as const;

export const RUN_KEYS = [
  ["1 … 9", "Go to a key moment"],
  ["↑ ↓", "Previous or next entry of the transcript"],
  ["W", "Ask why"],
  ["T", "Try again from here"],
  ["N", "Write a note"],
] as const;

export function RunPage({ from, ...loaded }: Loaded & { from: number | undefined }) {
  const { run, debrief } = loaded;
  const main = useRef<HTMLElement>(null);
  const isWide = (useSize(main).width || innerWidth) >= WIDE_PX;
  const moments = useMemo(() => inOrder(debrief.moments), [debrief]);
  const { playhead, screens: [screen] } = usePlayhead([run], from ?? moments[0]?.from ?? 0);
  const { t, seek, view, setView } = playhead;
  const figures = useFigures(run.name, t);
  const senses = useFetched<Senses>("recordings/senses", { query: { recording: run.name } }).reply;
  const { retry, question } = useRetry(run);

  const [tab, setTab] = useState<(typeof TABS)[number]>("Key moments");
  const [openMoment, setOpenMoment] = useState(0);
  const [filters, setFilters] = useState<readonly Filter[]>(FILTERS);
  const [chosen, setChosen] = useState<number>();
  const [subject, setSubject] = useState<Entry>();

  const entries = useMemo(() => entriesOf(run), [run]);
  const listed = useMemo(() => entries.filter(({ n, filter, isMinor }) => n === chosen || (!isMinor && (!filter || filters.includes(filter)))), [entries, filters, chosen]);
  const current = currentOf(listed, t, chosen);
  const pins = useMemo(() => moments.map(({ t, title, tone, featured }, index) => ({ t, title, tone, label: featured ? String(index + 1) : "" })), [moments]);
  const lanes = useMemo(() => {
    const notes = debrief.notes.flatMap(({ t, text }) => (t === null ? [] : [{ from: t, tone: "instructor", label: text, title: text }]));
    return lanesOf(run, senses, notes, playLanes(run, debrief.players));
  }, [run, senses, debrief]);

  function choose(entry: Entry | undefined, asksWhy = subject !== undefined): void {
    if (!entry) return;
    seek(entry.t);
    setChosen(entry.n);
    setSubject(asksWhy && entry.hasReasons ? entry : undefined);
  }
  function chooseEvent(event: number, asksWhy = false): void {
    const entry = entries.find(({ n }) => n === event);
    if (entry) choose(entry, asksWhy);
    else seek(run.events.find(({ n }) => n === event)?.t ?? t);
  }
  function goToMoment(index: number): void {
    setTab("Key moments");
    setOpenMoment(index);
    seek(moments[index]?.from ?? t);
  }
  function playFrom(at: number): void {
    seek(at);
    if (!playhead.playing) playhead.toggle();
  }
  function writeNote(): void {
    setTab("Notes");
    setSubject(undefined);
    requestAnimationFrame(() => document.getElementById("new-note")?.focus());
  }
  const step = (by: number) => choose(listed[(current ? listed.indexOf(current) : -1) + by]);
  const momentKeys = Object.fromEntries(moments.slice(0, 9).map((_, index) => [index + 1, () => goToMoment(index)]));
  useKeys({ arrowup: () => step(-1), arrowdown: () => step(1) }, true);
  useKeys({ ...momentKeys, w: () => choose(current, true), t: () => retry?.(t), n: writeNote });

  const transcript = (
    <>
      <div class="panel-head filters" role="group" aria-label="What the transcript lists">
        {isWide && <h2>Transcript</h2>}
        {FILTERS.map((name) => (
          <Button key={name} class="quiet" aria-pressed={filters.includes(name)} repeats
            onPress={() => setFilters(FILTERS.filter((other) => filters.includes(other) !== (other === name)))}>{name}</Button>
        ))}
      </div>
      <Transcript label="Transcript" entries={listed} current={current} onChoose={choose} onWhy={(entry) => choose(entry, true)} onRetry={retry && ((entry) => retry(entry.t))} />
    </>
  );
  const shownTab = isWide && tab === "Transcript" ? "Key moments" : tab;
  const trainee = figures.find(({ kind }) => kind === "trainee");
  const watch = (who: string) => setView({ from: "character", who });
  const camera = view.from === "free" ? [{ ...view, id: "/camera", label: "Camera", kind: "character" as const, group: null, task: null, speaking: false }] : [];

  return (
    <main ref={main} class={isWide ? "run wide" : "run"}>
      <section class="panel side" aria-label="Debrief" inert={subject && !isWide}>
        <Tabs label="Debrief" names={isWide ? TABS.slice(0, -1) : TABS} current={shownTab} onChoose={setTab}>
          {shownTab === "Key moments" && <Moments debrief={debrief} open={openMoment} onOpen={goToMoment} onPlay={playFrom} onRetry={retry} onChoose={(event) => chooseEvent(event, true)} />}
          {shownTab === "Objectives" && <Objectives {...loaded} onChoose={chooseEvent} />}
          {shownTab === "Notes" && <Notes {...loaded} marks={entries.filter(({ n }) => run.events[n]?.type === "mark")} t={t} onSeek={seek} />}
          {shownTab === "Transcript" && transcript}
        </Tabs>
      </section>
      {screen && <Viewer {...{ run, playhead, screen, trainee }} />}
      {isWide && <section class="panel talk" aria-label="Transcript" inert={subject !== undefined}>{transcript}</section>}
      {subject && <WhyPanel {...{ run, entries, subject }} onSeek={seek} onRetry={retry} onWatch={watch} onClose={() => setSubject(undefined)} />}
      <section class="panel plan" aria-label="Map">
        <SceneMap layout={run.layout} figures={[...figures, ...camera]} names={run.header.cast} tasks={run.header.tasks}
          selected={view.from === "character" ? view.who : camera[0]?.id}
          onSelect={(who) => run.characters.includes(who) && watch(who)}
          onPoint={view.from === "free" ? (point) => setView(placed(point, trainee ?? { x: 0, z: 0 })) : undefined} />
      </section>
      <Transport lanes={lanes} pins={pins} playhead={playhead} selected={chosen} onChoose={(event) => chooseEvent(event, true)}>
        {retry && <Button class="primary" hotKey="T" onPress={() => retry(t)}>Try again from here</Button>}
      </Transport>
      {question}
    </main>
  );
}

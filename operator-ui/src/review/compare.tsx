import { useEffect, useMemo, useState } from "preact/hooks";

import { IconButton } from "../shared/button";
import { useFetched } from "../shared/fetched";
import type { Listing, RunSummary, Score } from "../shared/types";
import { clock } from "../shared/wording";
import { RunTable } from "./library/table";
import { type Loaded, useLoaded, Waiting } from "./loaded";
import { Picture } from "./picture";
import { usePlayhead } from "./playhead";
import { dateOf, nameOfTrainee, reviewUrl, ScoreCell, VerdictChip } from "./results";
import { currentOf, entriesOf } from "./run/entries";
import { Transcript } from "./run/transcript";
import { feelers, feelingLane, orderLane, taskLane } from "./timeline/lanes";
import { Transport } from "./timeline/transport";

const LETTERS = ["A", "B"];
const FEELERS = 2;

/** Of an objective, by its outcome. Otherwise a lower figure is not known to be better, so nothing is said. */
function changeOf(before: Score | undefined, after: Score | undefined): "better" | "worse" | undefined {
  if (!before?.outcome || !after?.outcome || before.outcome === after.outcome) return undefined;
  if (after.outcome === "met" && before.outcome === "missed") return "better";
  return after.outcome === "missed" && before.outcome === "met" ? "worse" : undefined;
}

function Results({ runs }: { runs: readonly RunSummary[] }) {
  const rows = new Map(runs.flatMap(({ scores }) => scores.map(({ id, label }) => [id, label] as const)));
  return (
    <section class="panel results" aria-label="Results">
      <div class="scroll" tabIndex={0}>
        <table>
          <thead><tr><th scope="col">Objective or measure</th>{LETTERS.map((letter) => <th key={letter} scope="col">{letter}</th>)}</tr></thead>
          <tbody>
            {[...rows].map(([id, label]) => {
              const scores = runs.map((run) => run.scores.find((score) => score.id === id));
              const change = changeOf(scores[0], scores[1]);
              return (
                <tr key={id} data-change={change}>
                  <th scope="row">{label} {change && <span class="chip result" data-result={change}>B {change}</span>}</th>
                  {scores.map((score, index) => <ScoreCell key={index} score={score} />)}
                </tr>
              );
            })}
          </tbody>
        </table>
        {rows.size === 0 && <p class="nothing">These runs have no objectives.</p>}
      </div>
    </section>
  );
}

function SideBySide({ pair }: { pair: readonly [Loaded, Loaded] }) {
  const [runs, summaries] = [pair.map(({ run }) => run), pair.map(({ debrief }) => debrief.run)];
  const parent = pair[1].run.header.parent;
  const parting = parent?.recording === pair[0].run.name ? parent.t : undefined;
  const { playhead, screens } = usePlayhead(runs, parting ?? 0);
  const [heard, setHeard] = useState<number | undefined>(1);
  useEffect(() => screens.forEach(({ player }, index) => player.setMuted(index !== heard)), [heard]);
  const { entries, lanes, pins } = useMemo(() => ({
    entries: runs.map((run) => entriesOf(run).filter(({ isMinor, filter }) => !isMinor && filter !== "Feelings")),
    lanes: [orderLane, taskLane, ...feelers(runs, FEELERS).map((who) => (run: Loaded["run"]) => feelingLane(run, who))]
      .flatMap((laneOf) => runs.map(laneOf).map((lane, index) => ({ ...lane, name: `${LETTERS[index] ?? ""} · ${lane.name}` }))),
    pins: parting === undefined ? [] : [{ t: parting, tone: "parting", label: "The runs part here", title: `The same until ${clock(parting)}` }],
  }), runs);

  return (
    <main class="compare">
      {summaries.map((run, index) => {
        const [letter = "", screen, listed = []] = [LETTERS[index], screens[index], entries[index]];
        const role = parting === undefined ? nameOfTrainee(run) : index === 0 ? "First try" : `Tried again from ${clock(parting)}`;
        return (
          <section key={letter} class="panel compared" aria-label={`Run ${letter}`}>
            <div class="panel-head">
              <b class="pin">{letter}</b>
              <div class="grow">
                <div class="row"><a class="clipped" href={reviewUrl({ recording: run.recording })}>{role}</a><VerdictChip verdict={run.verdict} /></div>
                <p class="muted small clipped">{run.headline ?? "Stopped before an ending"} · {dateOf(run)}</p>
              </div>
              <IconButton icon="sound" label={`Sound of ${letter}`} aria-pressed={heard === index} onPress={() => setHeard(heard === index ? undefined : index)} />
            </div>
            {screen && <Picture screen={screen} />}
            <Transcript label={`Transcript of ${letter}`} entries={listed} current={currentOf(listed, playhead.t, undefined)} onChoose={({ t }) => playhead.seek(t)} />
          </section>
        );
      })}
      <Results runs={summaries} />
      <Transport lanes={lanes} pins={pins} playhead={playhead}>
        <a class="button" href={reviewUrl({ recording: pair[1].run.name, page: "compare", with: "" })}>Compare with another run</a>
      </Transport>
    </main>
  );
}

/** Second tries of the run come first, and then the same trainee's other runs. */
function Chooser({ run, problem }: { run: RunSummary; problem: string | undefined }) {
  const { reply } = useFetched<Listing>("recordings", { query: { scenario: run.scenario, limit: 500 }, everyMs: 3000 });
  const kinship = (other: RunSummary) => (other.parent?.recording === run.recording ? 2 : Number(!!run.person && other.person?.id === run.person.id));
  const others = reply?.runs.filter(({ recording }) => recording !== run.recording).sort((a, b) => kinship(b) - kinship(a));
  return (
    <main class="scroll">
      <div class="page">
        <h2 class="title">Compare this run with…</h2>
        {problem && <p class="warning">The other run cannot be opened: {problem}.</p>}
        {others?.length === 0 ? <p class="muted">There is no other run of this scenario yet. “Try again from here” makes one.</p>
          : <RunTable runs={others ?? []} linkTo={({ recording }) => reviewUrl({ recording: run.recording, page: "compare", with: recording })} />}
      </div>
    </main>
  );
}

/** Unless told, a second try is compared with its first. The earlier run is A. */
export function ComparePage({ first, other }: { first: Loaded; other: string | undefined }) {
  const name = other ?? first.run.header.parent?.recording ?? "";
  const { loaded, error } = useLoaded(name || undefined);
  if (!name || error) return <Chooser run={first.debrief.run} problem={error} />;
  if (!loaded) return <Waiting error={undefined} />;
  const isLater = first.run.header.parent?.recording === name || first.run.header.started > loaded.run.header.started;
  return <SideBySide pair={isLater ? [loaded, first] : [first, loaded]} />;
}

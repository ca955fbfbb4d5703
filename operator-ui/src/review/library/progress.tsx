import { useState } from "preact/hooks";

import { useFetched } from "../../shared/fetched";
import type { Listing, Progress } from "../../shared/types";
import { capitalised, clock } from "../../shared/wording";
import { conditionsOf, dateOf, reviewUrl, ScoreCell, VerdictChip } from "../results";
import { Picker } from "./table";

const Runs = ({ progress: { title, columns, runs } }: { progress: Progress }) => (
  <section class="panel" aria-label={title}>
    <div class="panel-head"><h2>{title}</h2></div>
    <div class="sideways" tabIndex={0}>
      <table class="grid">
        <thead>
          <tr>
            <th scope="col">Objectives met</th>
            {runs.map((run, index) => (
              <th key={run.recording} scope="col">
                <span class="column" data-result={run.verdict}>
                  <b class="number">{run.met} of {run.tested}</b>
                  <span style={{ height: `${(5 * run.met) / Math.max(run.tested, 1)}rem` }} />
                </span>
                <a href={reviewUrl({ recording: run.recording })}>Run {index + 1}</a>
                <span class="aside">{dateOf(run)}</span>
                <span class="aside">{run.parent ? `again from ${clock(run.parent.t)}` : conditionsOf(run)}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr><th scope="row">Verdict</th>{runs.map((run) => <td key={run.recording}><VerdictChip verdict={run.verdict} /></td>)}</tr>
          {columns.map(({ id, label }) => (
            <tr key={id}>
              <th scope="row">{label}</th>
              {runs.map((run) => <ScoreCell key={run.recording} score={run.scores.find((score) => score.id === id)} />)}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  </section>
);

export function ProgressPage({ trainee: asked }: { trainee: string | undefined }) {
  const people = useFetched<Listing>("recordings", { query: { limit: 0 }, everyMs: 5000 }).reply?.people;
  const [picked, setPicked] = useState(asked);
  const trainee = picked ?? people?.[0]?.id;
  const { reply, error } = useFetched<Progress[]>(trainee && "recordings/progress", { query: { trainee } });
  return (
    <main class="scroll">
      <div class="page">
        {people?.length === 0 ? <p class="muted">No run belongs to a trainee yet. Choose one in the console before a run, or reassign a recording.</p>
          : <div class="row"><Picker label="Trainee" value={trainee} options={people?.map(({ id, name }) => [id, name]) ?? []} onPick={setPicked} /></div>}
        {error && <p class="warning">{capitalised(error)}.</p>}
        {reply?.map((progress) => <Runs key={progress.scenario} progress={progress} />)}
      </div>
    </main>
  );
}

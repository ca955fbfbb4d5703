import { useState } from "preact/hooks";

import { apiUrl } from "../../shared/api";
import { useFetched } from "../../shared/fetched";
import type { ClassTable, Listing } from "../../shared/types";
import { capitalised, counted } from "../../shared/wording";
import { DownloadButton } from "../exports";
import { nameOfTrainee, reviewUrl, ScoreCell, VerdictChip } from "../results";
import { Picker } from "./table";

const REFRESH_MS = 5000;

function Table({ table: { scenario, title, columns, rows }, group }: { table: ClassTable; group: string | undefined }) {
  const url = (format: string) => apiUrl("recordings/class/export", { class: group, scenario, format });
  const objectives = columns.filter(({ is_objective }) => is_objective);
  return (
    <section class="panel" aria-label={title}>
      <div class="panel-head">
        <h2>{title}: each trainee's latest run</h2>
        <DownloadButton url={url("report")} fileName={`${scenario}.html`}>Report</DownloadButton>
        <DownloadButton url={url("csv")} fileName={`${scenario}.csv`}>Spreadsheet</DownloadButton>
      </div>
      <div class="sideways" tabIndex={0}>
        <table class="grid class">
          <thead>
            <tr>{["Trainee", "Verdict", ...objectives.map(({ label }) => label)].map((heading, index) => <th key={index} scope="col">{heading}</th>)}</tr>
          </thead>
          <tbody>
            {rows.map(({ person, runs, passes, latest }) => (
              <tr key={latest.recording}>
                <th scope="row">
                  <a href={reviewUrl(person ? { page: "progress", trainee: person.id } : { recording: latest.recording })}>{nameOfTrainee(latest)}</a>
                  <span class="aside">{passes} of {counted(runs, "run")} passed</span>
                </th>
                <td><a class="plain" href={reviewUrl({ recording: latest.recording })}><VerdictChip verdict={latest.verdict} /></a></td>
                {objectives.map(({ id }) => <ScoreCell key={id} score={latest.scores.find((score) => score.id === id)} />)}
              </tr>
            ))}
          </tbody>
          <tfoot>
            <tr>
              <th scope="row" colSpan={2}>Met by</th>
              {objectives.map(({ id, met, missed }) => <td key={id} class={missed > met ? "number failed" : "number"}>{met + missed > 0 ? `${met} of ${met + missed}` : "–"}</td>)}
            </tr>
          </tfoot>
        </table>
      </div>
    </section>
  );
}

export function ClassPage() {
  const [group, setGroup] = useState<string>();
  const { reply, error } = useFetched<ClassTable[]>("recordings/class", { query: { class: group }, everyMs: REFRESH_MS });
  const people = useFetched<Listing>("recordings", { query: { limit: 0 }, everyMs: REFRESH_MS }).reply?.people ?? [];
  const tables = reply?.filter(({ columns }) => columns.length > 0);
  const groups = [...new Set(people.flatMap((person) => person.class ?? []))].sort();
  return (
    <main class="scroll">
      <div class="page">
        <div class="row"><Picker label="Class" any="Everyone" value={group} options={groups.map((name) => [name, name])} onPick={setGroup} /></div>
        {error && <p class="warning">{capitalised(error)}.</p>}
        {tables?.length === 0 && <p class="muted">There are no assessed runs yet.</p>}
        {tables?.map((table) => <Table key={table.scenario} table={table} group={group} />)}
      </div>
    </main>
  );
}

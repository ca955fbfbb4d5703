import type { ComponentChildren } from "preact";

import type { RunSummary } from "../../shared/types";
import { clock } from "../../shared/wording";
import { conditionsOf, dateOf, nameOfTrainee, ShareMet, VerdictChip } from "../results";

interface Props {
  runs: readonly RunSummary[];
  linkTo: (run: RunSummary) => string;
  actions?: ((run: RunSummary) => ComponentChildren) | undefined;
}

export const RunTable = ({ runs, linkTo, actions }: Props) => (
  <div class="panel">
    <table class="runs">
      <thead>
        <tr>
          {["Trainee", "Scenario", "Date", "Outcome", "Objectives met"].map((heading) => <th key={heading} scope="col">{heading}</th>)}
          {actions && <th scope="col"><span class="unseen">Actions</span></th>}
        </tr>
      </thead>
      <tbody>
        {runs.map((run) => (
          <tr key={run.recording} data-recording={run.recording}>
            <th scope="row"><a class="whole-row" href={linkTo(run)}>{nameOfTrainee(run)}</a><span class="aside">{run.person?.class}</span></th>
            <td>{run.title}<span class="aside">{[conditionsOf(run), run.parent && `tried again from ${clock(run.parent.t)}`].filter(Boolean).join(" · ")}</span></td>
            <td class="number">{dateOf(run)}<span class="aside">{clock(run.duration)} long</span></td>
            <td><VerdictChip verdict={run.verdict} /><span class="aside">{run.headline ?? "Stopped before an ending"}</span></td>
            <td><ShareMet run={run} /></td>
            {actions && <td><div class="row end">{actions(run)}</div></td>}
          </tr>
        ))}
      </tbody>
    </table>
  </div>
);

export const Picker = ({ label, any, value, options, onPick }: {
  label: string;
  /** The wording of no choice. */
  any?: string;
  value: string | undefined;
  options: readonly (readonly [value: string, text: string])[];
  onPick: (value: string | undefined) => void;
}) => (
  <select aria-label={label} value={value ?? ""} onChange={({ currentTarget }) => onPick(currentTarget.value || undefined)}>
    {any && <option value="">{any}</option>}
    {options.map(([option, text]) => <option key={option} value={option}>{text}</option>)}
  </select>
);

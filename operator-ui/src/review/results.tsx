// Verdicts, outcomes, figures and dates, worded as in the report.

import { pageUrl } from "../shared/api";
import { Icon } from "../shared/icon";
import type { Outcome, RunSummary, Score, SeatResult, Tone, Verdict } from "../shared/types";
import { clock, counted } from "../shared/wording";

export const VERDICTS: Record<Verdict, string> = { passed: "Passed", "not-passed": "Not yet passed", undecided: "Undecided", unassessed: "Not assessed" };
export const OUTCOMES: Record<Outcome, string> = { open: "Open", met: "Met", missed: "Missed", referred: "To decide", "not-tested": "Not tested" };
export const TONES: Record<Tone, string> = { "went-well": "Went well", "to-improve": "To improve", "to-discuss": "To discuss" };

const ICONS = { open: "ring", met: "check", missed: "cross", referred: "warning", "not-tested": "minus" } as const;

export const reviewUrl = (query: Parameters<typeof pageUrl>[1] = {}): string => pageUrl("review.html", query).href;

export const nameOfTrainee = ({ person }: Pick<RunSummary, "person">): string => person?.name ?? "Unassigned";

export const nameOfSeat = ({ player, role }: SeatResult): string => `${player ?? "A person"}, as ${role}`;

/** How a run differed from the usual one. */
export const conditionsOf = ({ variant, role }: RunSummary): string => [variant, role && `as ${role}`].filter(Boolean).join(" · ");

export const dateOf = ({ started }: Pick<RunSummary, "started">): string =>
  new Date(started).toLocaleString("en-GB", { day: "numeric", month: "short", year: "numeric", hour: "2-digit", minute: "2-digit" });

export const figureOf = ({ figure, unit }: Pick<Score, "figure" | "unit">): string =>
  figure === null ? "" : unit === "seconds" ? clock(figure) : String(figure);

export const VerdictChip = ({ verdict }: { verdict: Verdict }) => <span class="chip result" data-result={verdict}>{VERDICTS[verdict]}</span>;

export const OutcomeMark = ({ outcome }: { outcome: Outcome }) => (
  <span class="outcome" data-result={outcome} role="img" aria-label={OUTCOMES[outcome]} title={OUTCOMES[outcome]}><Icon name={ICONS[outcome]} /></span>
);

/** An objective with no aim counts faults, of which a bare number would read as a mark. */
function shownFigure(score: Score): string {
  if (!score.outcome || score.is_aim || score.unit === "seconds") return figureOf(score) || (score.outcome ? "" : "–");
  return score.figure ? counted(score.figure, "fault") : "";
}

export const ScoreCell = ({ score }: { score: Score | undefined }) => (
  <td>
    <span class="score number">
      {score?.outcome && <OutcomeMark outcome={score.outcome} />}
      {score && shownFigure(score)}
    </span>
  </td>
);

export const ShareMet = ({ run: { met, tested } }: { run: RunSummary }) =>
  tested === 0 ? null : (
    <span class="share number">
      <span class="meter good"><span style={{ width: `${(100 * met) / tested}%` }} /></span>
      {met} of {tested}
    </span>
  );

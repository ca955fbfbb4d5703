import { Button } from "../shared/button";
import type { Assessment } from "../shared/types";
import { clock } from "../shared/wording";
import type { Loaded } from "./loaded";
import { dateOf, figureOf, nameOfSeat, nameOfTrainee, OutcomeMark, reviewUrl, TONES, VerdictChip } from "./results";
import { EvidenceText } from "./run/evidence";
import { inOrder } from "./run/moments";

const MOST_EVIDENCE = 3;

/** One page to talk from, on the screen or on paper. */
export function DebriefPage({ debrief: { run, assessment, moments, notes, players, seats } }: Loaded) {
  const at = (t: number) => reviewUrl({ recording: run.recording, t });
  const findings = ({ objectives }: Assessment) => (
    <ul class="findings">
      {objectives.map((finding) => (
        <li key={finding.id}>
          <OutcomeMark outcome={finding.outcome} />
          <span class="grow">{finding.label}<span class="aside">{finding.overridden ? `Instructor: ${finding.overridden.note}` : finding.detail}</span></span>
          {finding.evidence[0] && <a class="small" href={at(finding.evidence[0].t)} aria-label={`Evidence: ${finding.label}`}>Evidence</a>}
        </li>
      ))}
    </ul>
  );
  return (
    <main class="scroll" tabIndex={0}>
      <article class="page debrief">
        <header class="row">
          <div class="grow">
            <p class="muted">{nameOfTrainee(run)} · {run.title} · {dateOf(run)} · {clock(run.duration)} long</p>
            <h2 class="title">{run.headline ?? "Stopped before an ending"}</h2>
            <p><VerdictChip verdict={assessment.verdict} /> {assessment.reason}</p>
          </div>
          {run.person && <a class="button" href={reviewUrl({ page: "progress", trainee: run.person.id })}>Progress</a>}
          <Button onPress={() => print()}>Print</Button>
        </header>
        {run.parent && (
          <p class="muted">
            A second try, from {clock(run.parent.t)} of <a href={reviewUrl({ recording: run.recording, page: "compare" })}>an earlier run</a>.
          </p>
        )}
        {players.length > 1 && (
          <p class="muted">
            {players.map(({ role, player, in_room, from, to }) => `${role}: ${player ?? (in_room ? "the trainee" : "a person")}, ${clock(from)} to ${clock(to)}`).join(" · ")}
          </p>
        )}
        <ol class="featured">
          {inOrder(moments).filter(({ featured }) => featured).map(({ t, from, title, tone, evidence, questions }, index) => (
            <li key={index} class="panel moment" data-result={tone}>
              <p class="row"><b class="pin">{index + 1}</b><span class="tone grow">{TONES[tone]}</span><a class="number" href={at(from)}>{clock(t)}</a></p>
              <h3 class="title">{title}</h3>
              <ul class="evidence">{evidence.slice(0, MOST_EVIDENCE).map((item, row) => <li key={row} class="entry"><EvidenceText evidence={item} /></li>)}</ul>
              <ul class="questions">{questions.map((question) => <li key={question}>{question}</li>)}</ul>
            </li>
          ))}
        </ol>
        {assessment.objectives.length > 0 && <h3>Objectives</h3>}
        {findings(assessment)}
        <dl class="measures">
          {assessment.measures.map((measure) => <div key={measure.id}><dt class="muted small">{measure.label}</dt><dd class="number">{figureOf(measure) || "–"}</dd></div>)}
        </dl>
        {assessment.left_out >= 1 && <p class="muted">{clock(assessment.left_out)} of delay that was not the trainee's is left out of these times.</p>}
        {seats.map((seat, index) => (
          <section key={index} class="stack" aria-label={nameOfSeat(seat)}>
            <h3>{nameOfSeat(seat)}</h3>
            <p><VerdictChip verdict={seat.assessment.verdict} /> {seat.assessment.reason}</p>
            {findings(seat.assessment)}
          </section>
        ))}
        {notes.length > 0 && <h3>Notes</h3>}
        <ul>{notes.map(({ id, t, text }) => <li key={id} class="note">{t !== null && <a class="number" href={at(t)}>{clock(t)}</a>} {text}</li>)}</ul>
      </article>
    </main>
  );
}

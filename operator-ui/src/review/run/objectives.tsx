import { useState } from "preact/hooks";

import { Button } from "../../shared/button";
import { Sheet } from "../../shared/sheet";
import type { Finding, Measurement, Outcome } from "../../shared/types";
import { capitalised, clock } from "../../shared/wording";
import type { Loaded } from "../loaded";
import { figureOf, nameOfSeat, OutcomeMark, OUTCOMES, VerdictChip } from "../results";
import { useRoom } from "../room";
import { EvidenceList } from "./evidence";

const JUDGEMENTS = ["met", "missed", "not-tested"] as const;

function OverrideSheet({ finding, amend, onClose }: { finding: Finding; amend: Loaded["amend"]; onClose: () => void }) {
  const [outcome, setOutcome] = useState<Outcome>(finding.overridden?.outcome ?? (finding.found === "met" ? "missed" : "met"));
  const [note, setNote] = useState(finding.overridden?.note ?? "");
  const save = async (change: object) => (await amend("override", { objective: finding.id, ...change })) && onClose();
  return (
    <Sheet title={finding.label} onClose={onClose}>
      <p class="muted">Cyclorama found: {OUTCOMES[finding.found].toLowerCase()}. {finding.detail}</p>
      <div class="row" role="group" aria-label="Your judgement">
        {JUDGEMENTS.map((choice) => <Button key={choice} aria-pressed={choice === outcome} onPress={() => setOutcome(choice)}>{OUTCOMES[choice]}</Button>)}
      </div>
      <label class="stack">Why? The report shows this note.
        <textarea rows={3} maxLength={4000} value={note} onInput={({ currentTarget }) => setNote(currentTarget.value)} />
      </label>
      <div class="row end">
        {finding.overridden && <Button onPress={() => save({})}>Take the override back</Button>}
        <Button class="primary" enabled={note.trim() !== ""} onPress={() => save({ outcome, note })}>Save</Button>
      </div>
    </Sheet>
  );
}

export function Objectives({ debrief: { assessment, seats }, amend, onChoose }: Omit<Loaded, "run"> & { onChoose: (event: number) => void }) {
  const { isInstructor } = useRoom();
  const [overriding, setOverriding] = useState<Finding>();
  const result = (measurement: Measurement, finding?: Finding) => (
    <details key={measurement.id} class="finding" data-objective={measurement.id}>
      <summary>
        {finding && <OutcomeMark outcome={finding.outcome} />}
        <span class="grow">
          {measurement.label} {finding?.essential && <span class="chip">essential</span>} {finding?.overridden && <span class="chip overridden">overridden</span>}
          <span class="aside">{finding?.overridden?.note ?? measurement.detail}</span>
        </span>
        <b class="number">{figureOf(measurement)}</b>
      </summary>
      {finding?.overridden && <p class="aside">Cyclorama found: {OUTCOMES[finding.found].toLowerCase()}. {finding.detail}</p>}
      {measurement.evidence.length === 0 && <p class="aside">No event bears on it.</p>}
      <EvidenceList evidence={measurement.evidence} onChoose={onChoose} />
      {finding && isInstructor && <Button onPress={() => setOverriding(finding)}>Override</Button>}
    </details>
  );
  const allowances = assessment.allowances.map(({ event, t, text, delay }) => (
    { event, t, speaker: null, text: capitalised(text) + (delay > 0 ? ` (${delay.toFixed(1)} s)` : "") }
  ));
  return (
    <div class="scroll objectives">
      <p class="headline"><VerdictChip verdict={assessment.verdict} /> {assessment.reason}</p>
      {assessment.objectives.map((finding) => result(finding, finding))}
      {assessment.measures.length > 0 && <h3>Measures</h3>}
      {assessment.measures.map((measurement) => result(measurement))}
      {allowances.length > 0 && <h3>Not held against the trainee{assessment.left_out >= 1 && `: ${clock(assessment.left_out)}`}</h3>}
      <EvidenceList evidence={allowances} onChoose={onChoose} />
      {seats.map((seat, index) => (
        <section key={index} aria-label={nameOfSeat(seat)}>
          <h3>{nameOfSeat(seat)}</h3>
          <p class="headline"><VerdictChip verdict={seat.assessment.verdict} /> {seat.assessment.reason}</p>
          {seat.assessment.objectives.map((finding) => result(finding, finding))}
          {seat.assessment.measures.map((measurement) => result(measurement))}
        </section>
      ))}
      {overriding && <OverrideSheet finding={overriding} amend={amend} onClose={() => setOverriding(undefined)} />}
    </div>
  );
}

// The trainee's words, waiting for the instructor to approve or correct them.

import { useState } from "preact/hooks";

import { send } from "../../shared/api";
import { Button, IconButton } from "../../shared/button";
import { Field } from "../../shared/controls/field";
import { useKeys } from "../../shared/keys";
import { describeAct, understood } from "../../shared/lines";
import type { WaitingWords } from "../../shared/types";
import { capitalised } from "../../shared/wording";
import { useRoom } from "../room";
import { ReadingOptions } from "./reading-options";

const UNCORRECTED = -1;

function Waiting({ words }: { words: WaitingWords }) {
  const { state } = useRoom();
  const { utterance } = words;
  const [text, setText] = useState(words.text);
  /** Places in `state.readings`, one for each thing that the words do. */
  const [picks, setPicks] = useState([UNCORRECTED]);
  const isRetyped = text.trim() !== words.text.trim();
  const acts = picks.flatMap((pick) => state.readings[pick]?.act ?? []);
  const approve = () => send({ command: "approve", utterance, text: isRetyped ? text.trim() : null, acts: acts.length > 0 ? acts : null });
  const discard = () => send({ command: "discard", utterance });
  useKeys({ a: approve, d: discard });

  const reading = understood(words.acts).map((act) => describeAct(act, state)).join(" · ");
  const asItStands = isRetyped ? "Read the corrected words afresh" : capitalised(reading || "not understood");
  const behind = state.waiting.length - 1;

  return (
    <div class="stack tools wizard waiting" role="group" aria-label="Waiting words">
      <p class="unseen" role="alert">Waiting: {words.text}</p>
      <h3 class="number">
        Waiting {Math.max(state.t - words.t, 0).toFixed(0)} s{!words.sure && " · in doubt"}{behind > 0 && ` · ${behind} more`}
      </h3>
      <Field label="The words as heard" hotKey="C" retypes value={text} onChange={setText} onKeyDown={(key) => key.key === "Enter" && !key.isComposing && void approve()} />
      {picks.map((pick, place) => (
        <div key={place} class="row">
          <select
            class="grow"
            aria-label={place === 0 ? "What the words mean" : "What else they mean"}
            value={pick}
            onChange={({ currentTarget }) => setPicks(picks.map((old, at) => (at === place ? Number(currentTarget.value) : old)))}
          >
            <option value={UNCORRECTED}>{place === 0 ? asItStands : "Nothing else"}</option>
            <ReadingOptions />
          </select>
          {place === 0 && <IconButton icon="plus" label="Add a meaning" enabled={!picks.includes(UNCORRECTED)} onPress={() => setPicks([...picks, UNCORRECTED])} />}
        </div>
      ))}
      <div class="row">
        <Button class="primary grow" icon="check" hotKey="A" onPress={approve}>Approve</Button>
        <Button hotKey="D" onPress={discard}>Discard</Button>
      </div>
    </div>
  );
}

export function Wizard() {
  const [words] = useRoom().state.waiting;
  return (
    <div>
      {words ? <Waiting key={words.utterance} words={words} /> : <p class="tools wizard small">The trainee's words will wait here for your approval.</p>}
    </div>
  );
}

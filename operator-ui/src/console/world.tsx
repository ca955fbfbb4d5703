// The facts of the world and the characters' temperaments, which the instructor can change.

import { useState } from "preact/hooks";

import { send } from "../shared/api";
import { Button } from "../shared/button";
import { Choices } from "../shared/controls/choices";
import { Field } from "../shared/controls/field";
import { Slider } from "../shared/controls/slider";
import type { FactView, MindView } from "../shared/types";
import { capitalised, spaced, titled } from "../shared/wording";
import { CharacterMenu } from "./minds/character-menu";
import { useRoom } from "./room";
import { matches } from "./search";

function Fact({ fact, label, value, values }: FactView) {
  const { isInstructor, isOpen } = useRoom();
  const [isUnfolded, setUnfolded] = useState(false);
  const summary = (
    <>
      <span>{capitalised(label)}</span> <b>{capitalised(values.find(({ id }) => id === value)?.label ?? spaced(value))}</b>
    </>
  );
  if (!isInstructor) return <li class="fact">{summary}</li>;
  return (
    <li>
      <Button class="fact" icon="more" aria-expanded={isUnfolded} onPress={() => setUnfolded(!isUnfolded)}>{summary}</Button>
      {isUnfolded && <Choices label={label} choices={values} chosen={value} enabled={isOpen} onChoose={(id) => send({ command: "set", fact, value: id })} />}
    </li>
  );
}

interface Props {
  who: string | undefined;
  mind: MindView | undefined;
  onChoose: (id: string) => void;
}

export function World({ who, mind, onChoose }: Props) {
  const { world, isOpen } = useRoom();
  const [query, setQuery] = useState("");
  const [shown, setShown] = useState("facts");
  const facts = world.facts.filter(({ fact, label }) => matches(query, fact, label));
  const parts = [{ id: "facts", label: "Facts" }, { id: "temperaments", label: "Temperaments" }];
  return (
    <>
      <div class="stack tools">
        <Choices label="Part of the world" choices={parts} chosen={shown} onChoose={setShown} />
        <div class="row">
          {shown === "facts" ? <Field label="Find a fact" value={query} onChange={setQuery} /> : <CharacterMenu who={who} onChoose={onChoose} />}
        </div>
      </div>
      {shown === "facts" ? (
        <ul class="scroll facts" aria-label="Facts" tabIndex={0}>
          {facts.map((fact) => <Fact key={fact.fact} {...fact} />)}
          {facts.length === 0 && <li class="empty">No fact matches.</li>}
        </ul>
      ) : (
        <div class="scroll sections">
          <div>
            {mind?.temperament.map(({ quality, value, range }) => (
              <Slider
                key={`${mind.who} ${quality}`}
                label={titled(quality)}
                value={value}
                range={range}
                step={0.05}
                enabled={isOpen}
                worded={(amount) => amount.toFixed(2)}
                onMove={(amount) => send({ command: "temper", who: mind.who, quality, value: amount })}
              />
            ))}
          </div>
        </div>
      )}
    </>
  );
}

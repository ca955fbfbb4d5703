import { useState } from "preact/hooks";

import { Button } from "../../shared/button";
import { Sheet } from "../../shared/sheet";
import type { Person, RunSummary } from "../../shared/types";
import { dateOf } from "../results";
import { useRoom } from "../room";
import { Picker } from "./table";

interface Props {
  run: RunSummary;
  /** Those who have runs already. The roster is offered too. */
  people: readonly Person[];
  onSave: (person: Person | null) => unknown;
  onClose: () => void;
}

export function Reassign({ run, people, onSave, onClose }: Props) {
  const roster = useRoom().state?.setup.roster ?? [];
  const known = new Map([...people, ...roster].map(({ id, name, class: group }) => [id, { id, name, class: group }]));
  const [id, setId] = useState(run.person?.id);
  const [typed, setTyped] = useState({ name: "", group: "" });
  const [name, group] = [typed.name.trim(), typed.group.trim()];
  const namesake = [...known.values()].find((person) => person.name === name && (!group || person.class === group));
  const person = name ? (namesake ?? { id: name, name, class: group || null }) : (known.get(id ?? "") ?? null);
  const field = (label: string, key: keyof typeof typed) => (
    <label class="stack grow muted">{label}
      <input type="text" maxLength={200} value={typed[key]} onInput={({ currentTarget }) => setTyped({ ...typed, [key]: currentTarget.value })} />
    </label>
  );
  return (
    <Sheet title="Whose run is it?" onClose={onClose}>
      <p class="muted">{run.title}, {dateOf(run)}</p>
      <Picker label="Trainee" any="Nobody's" value={id} options={[...known.values()].map(({ id, name }) => [id, name])} onPick={setId} />
      <div class="row">{field("Or someone new", "name")}{field("In the class", "group")}</div>
      <div class="row end">
        <Button onPress={onClose}>Cancel</Button>
        <Button class="primary" onPress={() => onSave(person)}>Save</Button>
      </div>
    </Sheet>
  );
}

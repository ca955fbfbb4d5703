import { capitalised } from "../../shared/wording";
import { useRoom } from "../room";

export function CharacterMenu({ who, onChoose }: { who: string | undefined; onChoose: (id: string) => void }) {
  const { characters, taken_over } = useRoom().state;
  return (
    <select class="character grow" aria-label="Character" value={who} onChange={(menu) => onChoose(menu.currentTarget.value)}>
      {characters.map(({ id, label }) => (
        <option key={id} value={id}>{capitalised(label) + (taken_over.includes(id) ? " (taken)" : "")}</option>
      ))}
    </select>
  );
}

import { Button } from "../button";
import type { Choice } from "../types";
import { capitalised } from "../wording";

interface Props {
  label: string;
  choices: readonly Choice[];
  chosen: string | undefined;
  onChoose: (id: string) => unknown;
  enabled?: boolean;
}

/** One of a few. Unlike a menu, it chooses nothing on the keyboard's way past. */
export const Choices = ({ label, choices, chosen, onChoose, enabled = true }: Props) => (
  <div class="choices" role="group" aria-label={label}>
    {choices.map(({ id, label }) => (
      <Button key={id} aria-pressed={id === chosen} enabled={enabled} onPress={() => onChoose(id)}>
        {capitalised(label)}
      </Button>
    ))}
  </div>
);

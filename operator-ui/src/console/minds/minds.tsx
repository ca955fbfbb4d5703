// One character's mind, and taking it over.

import type { ComponentChildren } from "preact";

import { send } from "../../shared/api";
import { Button } from "../../shared/button";
import { TextForm } from "../../shared/controls/field";
import { useKeys } from "../../shared/keys";
import type { MindView } from "../../shared/types";
import { capitalised, nameOf } from "../../shared/wording";
import { useRoom } from "../room";
import { Outcome } from "../talk/outcome";
import { CharacterMenu } from "./character-menu";
import { Feelings } from "./feelings";

function Lines({ mind: { who, lines } }: { mind: MindView }) {
  const { state, isRunning } = useRoom();
  return (
    <section class="stack takeover" aria-label="Lines">
      <div class="stack lines" role="group" aria-label="Lines to choose from">
        {lines.map(({ line, text, intended }) => (
          <Button key={line} class={intended ? "intended" : ""} enabled={isRunning} onPress={() => send({ command: "choose", who, line })}>
            <span>{text}</span>
            {intended && <span class="chip">its choice</span>}
          </Button>
        ))}
        {lines.length === 0 && <p class="small muted">It has no line of its own to offer now.</p>}
      </div>
      <TextForm key={who} label={`Type as ${nameOf(state.cast, who)}`} button="Say" enabled={isRunning} onSend={(text) => send({ command: "speak", who, text })} stays />
      <Outcome who={who} otherwise="It makes no choice of its own until you hand it back." />
    </section>
  );
}

const Items = ({ heading, children }: { heading: string; children: ComponentChildren[] }) => (
  <section aria-label={heading}>
    <h3>{heading}</h3>
    {children.length > 0 ? <ul class="items">{children}</ul> : <p class="muted">None</p>}
  </section>
);

const Thoughts = ({ mind: { coping, plan, obligations, beliefs } }: { mind: MindView }) => (
  <>
    <Items heading="Coping">{coping ? [<li>{capitalised(coping)}</li>] : []}</Items>
    <Items heading="Plan">
      {plan.map(({ task, label, standing, why }) => (
        <li key={task}>{capitalised(label)} <span class="chip">{standing}</span><small>{capitalised(why)}</small></li>
      ))}
    </Items>
    <Items heading="Obligations">{obligations.map((text, place) => <li key={place}>{capitalised(text)}</li>)}</Items>
    <Items heading="Beliefs">
      {[...beliefs].sort((a, b) => Number(b.is_true === false) - Number(a.is_true === false)).map(({ fact, text, source, is_true }) => (
        <li key={fact} class={is_true === null ? "muted" : ""}>
          {capitalised(text)} {is_true === false && <span class="chip failed">mistaken</span>}
          <small>{capitalised(source)}</small>
        </li>
      ))}
    </Items>
  </>
);

interface Props {
  who: string | undefined;
  mind: MindView | undefined;
  isShown: boolean;
  /** It also brings this pane into sight. */
  onChoose: (id: string) => void;
}

export function Minds({ who, mind, isShown, onChoose }: Props) {
  const { state, isInstructor, isOpen } = useRoom();
  const { characters, taken_over } = state;
  const isTaken = who !== undefined && taken_over.includes(who);
  const next = characters[(characters.findIndex(({ id }) => id === who) + (isShown ? 1 : 0)) % characters.length];
  function toggle(): void {
    if (who === undefined) return;
    onChoose(who);
    void send({ command: isTaken ? "hand-back" : "take-over", who });
  }
  useKeys({ m: next && (() => onChoose(next.id)), o: isOpen && toggle });
  if (who === undefined) return <p class="empty">This scenario has no characters.</p>;

  return (
    <>
      <div class="row tools">
        <CharacterMenu who={who} onChoose={onChoose} />
        {isInstructor && <Button class={isTaken ? "taken" : ""} hotKey="O" enabled={isOpen} onPress={toggle}>{isTaken ? "Hand back" : "Take over"}</Button>}
      </div>
      <div class="scroll sections minds" tabIndex={0}>
        {mind && isTaken && isInstructor && <Lines mind={mind} />}
        {mind && isShown && <Feelings mind={mind} />}
        {mind && isShown && <Thoughts mind={mind} />}
      </div>
    </>
  );
}

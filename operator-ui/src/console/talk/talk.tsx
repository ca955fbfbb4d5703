// The transcript's panel, with the ways of speaking for the trainee.

import { useState } from "preact/hooks";

import { send } from "../../shared/api";
import { Button } from "../../shared/button";
import { TextForm } from "../../shared/controls/field";
import { HoldButton } from "../../shared/controls/hold-button";
import { LevelMeter } from "../../shared/controls/meter";
import { useKeys } from "../../shared/keys";
import type { Effort } from "../../shared/types";
import { capitalised, nameOf } from "../../shared/wording";
import { useRoom } from "../room";
import { Transcript } from "./transcript";
import { Wizard } from "./wizard";

const EFFORTS: Effort[] = ["normal", "raised", "loud", "shout"];

function Say() {
  const { state, isRunning: isGoing } = useRoom();
  const isRunning = isGoing && !state.roles.some(({ id, player }) => id === state.trainee && player.kind !== "room");
  const [effort, setEffort] = useState<Effort>("normal");
  const say = (text: string) => send({ command: "say", text, effort });
  const talk = (down: boolean) => () => send({ command: "talk", down });
  return (
    <div class="stack tools say">
      <div class="row">
        <select aria-label="How loudly typed words are said" value={effort} onChange={(menu) => setEffort(menu.currentTarget.value as Effort)}>
          {EFFORTS.map((each) => <option key={each} value={each}>{capitalised(each)}</option>)}
        </select>
        {state.microphone.mode === "push-to-talk" ? (
          <HoldButton icon="microphone" hotKey="T" enabled={isRunning} onDown={talk(true)} onUp={talk(false)}>Trainee talks</HoldButton>
        ) : (
          <div class="row suggestions" role="group" aria-label="Things to say">
            {state.suggestions.map((text) => <Button key={text} enabled={isRunning} onPress={() => say(text)}>{text}</Button>)}
          </div>
        )}
      </div>
      <TextForm label={`Speak as ${nameOf(state.cast, state.trainee)}`} hotKey="/" button="Say" enabled={isRunning} onSend={say} stays />
    </div>
  );
}

export function Talk() {
  const { state, isInstructor, isOpen } = useRoom();
  const { mode, level_db, hearing } = state.microphone;
  const toggleWizard = () => send({ command: "wizard", on: !state.wizard });
  useKeys({ w: isOpen && toggleWizard });
  return (
    <section class="panel" aria-label="Transcript">
      <div class="panel-head">
        <h2>Transcript</h2>
        {mode !== "absent" && (
          <span class={hearing ? "level good" : "level muted"} title="The trainee's microphone">
            <small>{hearing ? "Hearing" : "Microphone"}</small>
            <LevelMeter levelDb={level_db} />
          </span>
        )}
        {isInstructor && (
          <Button hotKey="W" title="Hold the trainee's words until you approve them" aria-pressed={state.wizard} enabled={isOpen} onPress={toggleWizard}>
            Wizard
          </Button>
        )}
      </div>
      <Transcript />
      {isInstructor && (state.wizard || state.waiting.length > 0) && <Wizard />}
      {isInstructor && <Say />}
    </section>
  );
}

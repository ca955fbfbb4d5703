// The screen before a run: choose, check, brief and start.

import { pageUrl, send } from "../../shared/api";
import { Button } from "../../shared/button";
import { Choices } from "../../shared/controls/choices";
import { Icon } from "../../shared/icon";
import { nameOf, titled, unwrapped } from "../../shared/wording";
import { Faults } from "../author/edits";
import { Objectives } from "../objectives";
import { TalkbackKey } from "../picture";
import { Invite } from "../roles/invitation";
import { RoleList } from "../roles/roles";
import { useRoom } from "../room";
import { Pairing } from "./pairing";
import { Checks, verdict } from "./readiness";
import { Roster } from "./roster";
import { ShutDown } from "./shut-down";

const Step = ({ number, children }: { number: number; children: string }) => (
  <h2 class="step"><span aria-hidden="true">{number}</span>{children}</h2>
);

const Recordings = () => <a class="button grow" href={pageUrl("review.html").href}><Icon name="library" />Recordings</a>;

function Choose() {
  const { state, isOpen } = useRoom();
  const { scenarios, scenario, variant, practice } = state.setup;
  const variants = scenarios.find(({ name }) => name === scenario)?.variants ?? [];
  return (
    <section class="panel" aria-label="Choose">
      <Step number={1}>Choose</Step>
      <div class="scroll sections">
        <section class="scenarios">
          <h3>Scenario</h3>
          <Choices
            label="Scenario"
            choices={scenarios.map(({ name, title }) => ({ id: name, label: title }))}
            chosen={scenario}
            enabled={isOpen}
            onChoose={(name) => name !== scenario && send({ command: "prepare", scenario: name, variant: "" })}
          />
          <Button class="switch" role="switch" aria-checked={practice} enabled={isOpen} onPress={() => send({ command: "prepare", practice: !practice })}>
            Practice scene first
          </Button>
        </section>
        {variants.length > 0 && (
          <section>
            <h3>Variant</h3>
            <Choices
              label="Variant"
              choices={[...(variants.includes("standard") ? [] : [""]), ...variants].map((id) => ({ id, label: titled(id || "standard") }))}
              chosen={variant ?? (variants.includes("standard") ? "standard" : "")}
              enabled={isOpen}
              onChoose={(name) => send({ command: "prepare", variant: name })}
            />
          </section>
        )}
        <Roster />
      </div>
      <div class="row foot">
        <Recordings />
        <ShutDown />
      </div>
    </section>
  );
}

export function Setup() {
  const { state, isInstructor, isOpen } = useRoom();
  const { tone, text } = verdict(state.setup.checks);
  const trainee = state.setup.roster.find(({ id }) => id === state.setup.trainee);
  const role = nameOf(state.cast, state.trainee);
  const seated = state.roles.filter(({ player }) => player.kind === "seat");
  return (
    <main class="stage setup">
      {isInstructor && <Choose />}
      <section class="panel" aria-label="Readiness">
        <Step number={isInstructor ? 2 : 1}>Check the room</Step>
        <div class="scroll sections" tabIndex={0}>
          <Faults />
          <p class={`verdict ${tone}`} role="status">{text}</p>
          <Checks />
          {(isInstructor || seated.length > 0) && (
            <section aria-label="Seats">
              <h3>Seats</h3>
              {seated.length > 0 ? <RoleList roles={seated} /> : <p class="muted">Agents play the other roles, unless people join.</p>}
              {isInstructor && <div class="row"><Invite /></div>}
            </section>
          )}
        </div>
        <div class="row foot">
          {isInstructor ? <><Pairing /><TalkbackKey /></> : <Recordings />}
        </div>
      </section>
      <section class="panel briefing" aria-label="Briefing">
        <Step number={isInstructor ? 3 : 2}>Brief the trainee</Step>
        <div class="scroll sections" tabIndex={0}>
          <section>
            <p class="headline">{state.title}</p>
            <p class="muted">{trainee?.name ?? "The trainee"} plays the part of {role}.</p>
          </section>
          {isInstructor && state.setup.roles.length > 1 && (
            <section>
              <h3>Role in the room</h3>
              <Choices
                label="Role in the room"
                choices={[...state.setup.roles, { id: "lot", label: "By lot" }]}
                chosen={state.setup.role ?? state.setup.roles[0]?.id}
                enabled={isOpen}
                onChoose={(id) => send({ command: "prepare", role: id })}
              />
            </section>
          )}
          <p class="prose large">{unwrapped(state.briefing)}</p>
          {state.objectives.length > 0 && <details><summary>What the review will look for</summary><Objectives /></details>}
        </div>
        <div class="row foot">
          {isInstructor ? (
            <Button class="primary grow start" icon="play" hotKey="P" enabled={isOpen} onPress={() => send({ command: "start" })}>
              <span class="clipped">{state.loading ? `Loading ${state.loading}…` : state.practising ? "Begin the practice" : "Begin the exercise"}</span>
            </Button>
          ) : (
            <p class="muted">Waiting for the instructor to start.</p>
          )}
        </div>
      </section>
    </main>
  );
}

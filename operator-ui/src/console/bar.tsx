// The top of every screen: what is running, the clock, the transport and the emergency stop.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

import { send } from "../shared/api";
import { Button } from "../shared/button";
import { EmergencyStop } from "../shared/emergency-stop";
import { useKeys } from "../shared/keys";
import { KeysSheet } from "../shared/keys-sheet";
import { Question } from "../shared/sheet";
import type { State } from "../shared/types";
import { capitalised, clock, counted, listOf, titled } from "../shared/wording";
import { KEY_GROUPS } from "./key-groups";
import { useRoom } from "./room";

function standing({ loading, emergency_stop, mode, phase }: State): string {
  if (emergency_stop) return "Stopped";
  if (loading) return "Loading";
  return mode === "review" ? "Review" : capitalised(phase);
}

function Transport() {
  const { state, isOpen, isRunning, isUnderWay } = useRoom();
  const [asked, setAsked] = useState<"stop" | "reset">();
  const close = () => setAsked(undefined);
  useEffect(close, [isUnderWay, state.run]);
  const toggle = () => send({ command: isRunning ? "pause" : "start" });
  const reset = () => (isUnderWay ? setAsked("reset") : send({ command: "reset" }));
  useKeys({ p: isOpen && toggle, x: !state.loading && reset });

  return (
    <>
      {state.phase === "ended" ? (
        <Button class="transport" icon="right" hotKey="X" enabled={!state.loading} onPress={reset}>Next trainee</Button>
      ) : (
        <Button class={isRunning ? "transport" : "transport primary"} icon={isRunning ? "pause" : "play"} hotKey="P" enabled={isOpen} onPress={toggle}>
          {isRunning ? "Pause" : state.phase === "ready" ? "Start" : "Resume"}
        </Button>
      )}
      {state.practising ? (
        <Button icon="skip" enabled={isOpen} onPress={() => send({ command: "skip" })}>Skip practice</Button>
      ) : (
        <Button icon="stop" enabled={isUnderWay} onPress={() => setAsked("stop")}>End</Button>
      )}
      {asked && (
        <Question
          title={asked === "stop" ? "End the exercise?" : "End the exercise, and set up for the next trainee?"}
          yes="End it"
          onYes={() => send({ command: asked })}
          onClose={close}
        >
          It cannot be resumed. Its recording is kept.
        </Question>
      )}
    </>
  );
}

export function Bar({ children }: { children?: ComponentChildren }) {
  const { state, isInstructor } = useRoom();
  const { roster, trainee, variant } = state.setup;
  const seats = state.roles.filter(({ player }) => player.kind === "seat").length;
  const about = [state.practising && "Practice", roster.find(({ id }) => id === trainee)?.name, variant && titled(variant), seats > 0 && `${counted(seats, "seat")} taken`];
  return (
    <header class={state.emergency_stop ? "bar stopped" : "bar"}>
      <div class="identity">
        <h1 class="clipped">{state.title}</h1>
        <p class="clipped small muted">
          {about.filter(Boolean).join(" · ") || "Cyclorama"}
          {state.taken_over.length > 0 && <span class="played"> · The instructor plays {listOf(state.cast, state.taken_over)}</span>}
        </p>
      </div>
      <div class="timing">
        <span class="number" role="timer">{clock(state.t)}</span>
        <span class="standing" role="status">{standing(state)}</span>
      </div>
      {isInstructor && state.mode === "live" && <Transport />}
      <div class="bar-end">
        {children}
        {isInstructor ? (
          <>
            <KeysSheet groups={KEY_GROUPS} />
            <EmergencyStop engaged={state.emergency_stop} />
          </>
        ) : (
          <span class="chip">Observer: watching only</span>
        )}
      </div>
    </header>
  );
}

// The JSON of src/remote/src/state.rs and src/protocol. Times are seconds.

export type Phase = "ready" | "running" | "paused" | "ended";
export type Names = Readonly<Record<string, string>>;

export interface Cue {
  id: string;
  label: string;
  group: string;
  fired: number;
  held: boolean;
  moot: boolean;
}

export interface Bus {
  bus: string;
  gain_db: number;
  level_db: number;
}

export interface Sound {
  buses: Bus[];
  fader_range_db: [number, number];
  dropouts: number;
  dose: { average_dba: number; peak_db: number; daily_percent: number } | null;
}

export interface State {
  phase: Phase;
  t: number;
  mode: "live" | "review";
  duration: number | null;
  title: string;
  briefing: string;
  venue: string;
  trainee: string;
  cast: Names;
  tasks: Names;
  cues: Cue[];
  suggestions: string[];
  notices: string[];
  microphone: { mode: "absent" | "open" | "push-to-talk"; level_db: number | null; hearing: boolean };
  sound: Sound | null;
  emergency_stop: boolean;
  recording: string | null;
  ending: { id: string; text: string } | null;
}

/** Any other key is one of the scenario's slots, with a list of ids. */
export interface Act {
  act: string;
  topic?: string;
  count?: number;
  [slot: string]: string | number | string[] | undefined;
}

export type Effort = "normal" | "raised" | "loud" | "shout";

export interface Speech {
  type: "speech";
  who: string;
  to: string[];
  text: string;
  acts: Act[];
  effort: Effort;
  radio: boolean;
  reason?: string;
  /** What the speaker lets show. */
  emotion?: string;
}

/** It stands until the next one for the same character and emotion. At an intensity of 0 it is over. */
export interface Emotion {
  type: "emotion";
  who: string;
  emotion: string;
  intensity: number;
  cause: string;
  goal: string;
  event: string;
  person: string;
}

export interface Coping {
  type: "coping";
  who: string;
  strategy: string;
  cause: string;
}

export type ExerciseEvent = { n: number; t: number } & (
  | Speech
  | Emotion
  | Coping
  | { type: "mood"; who: string; pleasure: number; arousal: number; dominance: number }
  | { type: "regard"; who: string; toward: string; regard: number }
  | { type: "unheard"; who: string; from: string; intelligibility: number }
  | { type: "slip"; who: string; task: string; cause: string }
  | { type: "phase"; phase: Phase }
  | { type: "interrupted"; who: string; said: string }
  | { type: "attention"; who: string; target: string }
  | { type: "signal"; who: string; signal: "nod" | "turn-request" | "cup-ear" }
  | { type: "task"; task: string; state: "ordered" | "started" | "done" | "dropped"; who: string[] }
  | { type: "fact"; fact: string; value: string }
  | { type: "cue"; cue: string; by: "director" | "instructor" }
  | { type: "flag"; who: string; topic: string; text: string }
  | { type: "ending"; ending: string; text: string }
);

export interface Update {
  state: State;
  events: ExerciseEvent[];
}

export type Command =
  | { command: "start" | "pause" | "stop" | "panic" }
  | { command: "cue" | "hold" | "release"; cue: string }
  | { command: "say"; text: string; effort?: Effort }
  | { command: "talk"; down: boolean }
  | { command: "fader"; bus: string; gain_db: number }
  | { command: "seek"; t: number };

/** Resolves to whether the command was accepted. If it was not, the instructor has been told why. */
export type Send = (command: Command) => Promise<boolean>;

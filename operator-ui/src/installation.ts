// The JSON of src/app/commands/venue/test.rs.

export type Offset = [number, number];

export interface Tuning {
  gamma: number | null;
  colour: number[];
  black_level: number;
  trim: number[];
  blend_curve: number;
  points: Offset[][];
}

export interface Projector {
  name: string;
  size: [number, number];
  tuning: Tuning;
}

export interface Pattern {
  pattern: string;
  level?: number;
  projector?: number;
  selected?: [number, number] | null;
}

export type Signal = { signal: "silence" | "flash" } | { signal: "noise" | "walk"; loudspeaker: number };

export const LOUDSPEAKER_KEYS = ["distance", "trim-db", "delay-ms"] as const;

export interface Installation {
  venue: string;
  file: string;
  unsaved: boolean;
  can_undo: boolean;
  notices: string[];
  showing: Pattern;
  playing: Signal;
  projectors: Projector[];
  /** An ear of the headphones has no keys. */
  loudspeakers: { name: string; reading_db: number | null; keys: Record<(typeof LOUDSPEAKER_KEYS)[number], number | null> | null }[];
  calibration_db: number | null;
  picture_delay_ms: number;
}

export type Action =
  | { action: "look" | "undo" | "save" }
  | ({ action: "show" } & Pattern)
  | ({ action: "play" } & Signal)
  | { action: "tune"; projector: number; tuning: Tuning; gesture: number }
  | { action: "grid"; projector: number; size: [number, number] }
  | { action: "set"; key: string; value: number | null; gesture?: number }
  | { action: "reading"; loudspeaker: number; level_db: number };

export type Act = (action: Action) => void;

/** The server's numbers have single precision. */
export const tidy = (value: number): number => Number(value.toPrecision(6));

import type { Action } from "./shared/types";

export type { Action, Installation, Pattern, Projector, Tuning } from "./shared/types";

export type Offset = [number, number];

export const LOUDSPEAKER_KEYS = ["distance", "trim-db", "delay-ms"] as const;

export type Act = (action: Action) => void;

/** The server's numbers have single precision. */
export const tidy = (value: number): number => Number(value.toPrecision(6));

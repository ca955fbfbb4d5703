import { createContext } from "preact";
import { useContext } from "preact/hooks";

import type { Room } from "../shared/live";

/** The room, and what this console may do in it now. An observer may do nothing. */
export interface Seat extends Room {
  isInstructor: boolean;
  /** Whether things can be made to happen. */
  isRunning: boolean;
  /** Running or paused. */
  isUnderWay: boolean;
  /** Whether the run can still be arranged: it is loaded and has not ended. */
  isOpen: boolean;
}

export function seat(room: Room, isInstructor: boolean): Seat {
  const { phase, loading } = room.state;
  const isOpen = isInstructor && !loading && phase !== "ended";
  return { ...room, isInstructor, isOpen, isRunning: isOpen && phase === "running", isUnderWay: isOpen && phase !== "ready" };
}

export const RoomContext = createContext<Seat | undefined>(undefined);

export function useRoom(): Seat {
  const room = useContext(RoomContext);
  if (!room) throw new Error("a panel was shown before the room was known");
  return room;
}

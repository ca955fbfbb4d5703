// What every part of the page may know of the room, which can be busy with another run.

import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";

import { pageUrl, post, reported } from "../shared/api";
import type { Command, State } from "../shared/types";

export interface RoomView {
  state: State | undefined;
  /** An observer only watches. */
  isInstructor: boolean;
  isConnected: boolean;
}

export const RoomContext = createContext<RoomView>({ state: undefined, isInstructor: false, isConnected: true });

export const useRoom = (): RoomView => useContext(RoomContext);

export const isShowing = (state: State | undefined, recording: string): boolean =>
  state?.mode === "review" && state.recording_name === recording;

export const hasTrainee = (state: State | undefined): boolean =>
  state?.mode === "live" && (state.phase === "running" || state.phase === "paused");

/** Unlike `send`, it waits for as long as the room takes to load. Resolves to whether the room did. */
export const stage = async (command: Command): Promise<boolean> => (await reported(post("commands", command))) !== undefined;

/** Gives a function that sends a command to set up a run, and goes to the console once the room has done so. It throws a refusal. */
export function useSettingUp(): (command: Command) => Promise<void> {
  const { state } = useRoom();
  const [leftRun, setLeftRun] = useState<number>();
  const isReady = leftRun !== undefined && state?.run !== leftRun && state?.mode === "live" && state.loading === null;
  useEffect(() => {
    if (isReady) location.assign(pageUrl(""));
  }, [isReady]);
  return async (command) => {
    await post("commands", command);
    setLeftRun(state?.run);
  };
}

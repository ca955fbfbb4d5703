// The moment under review. It is kept by the browser's players, or by the room while that shows the recording.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";

import { Player } from "../media/player";
import { send } from "../shared/api";
import type { Command, View } from "../shared/types";
import { isShowing, useRoom } from "./room";

export interface Playhead {
  t: number;
  duration: number;
  playing: boolean;
  speed: number;
  view: View;
  isInRoom: boolean;
  /** An observer follows the room, and cannot move it. */
  steers: boolean;
  seek: (t: number) => void;
  toggle: () => void;
  setSpeed: (times: number) => void;
  setView: (view: View) => void;
}

export interface Screen {
  image: HTMLImageElement;
  player: Player;
  problem: string | undefined;
}

interface Source {
  name: string;
  duration: number;
}

/** Scrubbing asks faster than the room answers, so only the latest wish waits. */
function latestOnly(): (command: Command) => Promise<void> {
  let wish: Command | undefined;
  let isSending = false;
  return async (command) => {
    wish = command;
    if (isSending) return;
    isSending = true;
    while (wish) {
      const next = wish;
      wish = undefined;
      await send(next);
    }
    isSending = false;
  };
}

/** The sources play in step, and must not change. */
export function usePlayhead(sources: readonly Source[], from: number): { playhead: Playhead; screens: Screen[] } {
  const { state, isInstructor } = useRoom();
  const duration = Math.max(...sources.map((source) => source.duration));
  const within = (t: number) => Math.min(Math.max(Math.round(t * 1000) / 1000, 0), duration);
  const [own, setOwn] = useState<Pick<Playhead, "t" | "playing" | "speed" | "view">>({ t: within(from), playing: false, speed: 1, view: { from: "trainee" } });
  const [problems, setProblems] = useState<Record<number, string | undefined>>({});
  const [sendSeek, sendView] = useRef([latestOnly(), latestOnly()] as const).current;

  const screens = useMemo(() => sources.map(({ name }, index) => {
    const leads = index === sources.findIndex((source) => source.duration === duration);
    const image = Object.assign(new Image(), { alt: "" });
    const onChange = (t: number, playing: boolean) => leads && setOwn((last) => ({ ...last, t, playing }));
    const player = new Player(image, onChange, (problem) => setProblems((last) => ({ ...last, [index]: problem })));
    return { name, image, player };
  }), []);
  const each = (act: (player: Player, length: number) => void) => screens.forEach(({ player }, index) => act(player, sources[index]?.duration ?? 0));
  const moveTo = (t: number) => each((player, length) => player.seek(Math.min(t, length)));
  useEffect(() => {
    screens.forEach(({ name, player }, index) => player.open(name, sources[index]?.duration ?? 0, Math.min(own.t, sources[index]?.duration ?? 0)));
    return () => each((player) => player.close());
  }, []);

  const [only] = sources.length === 1 ? sources : [];
  const room = only && state?.review && isShowing(state, only.name) ? { ...state.review, t: state.t, playing: state.phase === "running" } : undefined;
  // While the room plays, the browser's picture follows by whole seconds, and leaves the sound to the room.
  useEffect(() => {
    if (!room) return;
    each((player) => player.pause());
    moveTo(room.t);
  }, [room?.playing ? Math.floor(room.t) : room?.t]);
  const now = room ?? own;
  useEffect(() => each((player) => player.setView(now.view)), [JSON.stringify(now.view)]);
  useEffect(() => each((player) => player.setSpeed(now.speed)), [now.speed]);

  const steers = !room || isInstructor;
  const inRoom = {
    seek: (t: number) => steers && void sendSeek({ command: "seek", t: within(t) }),
    toggle: () => steers && void send({ command: now.playing ? "pause" : "start" }),
    setSpeed: (times: number) => steers && void send({ command: "speed", times }),
    setView: (view: View) => steers && void sendView({ command: "view", ...view }),
  };
  const inBrowser = {
    seek(t: number): void {
      moveTo(within(t));
      if (own.playing) each((player, length) => t < length && player.play());
    },
    toggle(): void {
      const t = own.t >= duration ? 0 : own.t;
      if (t !== own.t) moveTo(t);
      each((player, length) => (own.playing || t >= length ? player.pause() : player.play()));
    },
    setSpeed: (speed: number) => setOwn((last) => ({ ...last, speed })),
    setView: (view: View) => setOwn((last) => ({ ...last, view })),
  };
  return {
    playhead: { ...now, ...(room ? inRoom : inBrowser), duration, steers, isInRoom: room !== undefined },
    screens: screens.map(({ image, player }, index) => ({ image, player, problem: problems[index] })),
  };
}

// The room as it is now, kept up to date over a WebSocket that reconnects and catches up.

import { useEffect, useState } from "preact/hooks";

import { apiUrl, get, Refusal } from "./api";
import type { ExerciseEvent, State, Update, World } from "./types";

/** Cyclorama sends something every 2 s. */
const SILENCE_MS = 6000;
const RETRY_MS = 500;
const LONGEST_REST_MS = 600;

export type LinkStatus = "connecting" | "connected" | "reconnecting" | "refused";

/** What is known of one run. */
export interface Room {
  state: State;
  events: readonly ExerciseEvent[];
  world: World;
}

export function updated(room: Room | undefined, { state, events, world }: Update): Room {
  const kept = room?.state.run === state.run ? room : { events: [], world: { figures: [], facts: [] } };
  const first = events[0];
  return {
    state,
    events: first ? [...kept.events.filter(({ n }) => n < first.n), ...events] : kept.events,
    world: world ?? kept.world,
  };
}

function follow(onRoom: (room: Room) => void, onStatus: (status: LinkStatus) => void): () => void {
  let room: Room | undefined;
  let socket: WebSocket;
  let timer: ReturnType<typeof setTimeout>;
  let isOver = false;

  function hangUp(): void {
    clearTimeout(timer);
    socket.onmessage = socket.onclose = null;
    socket.close();
  }

  // A browser does not say why a WebSocket failed, so a plain request finds out whether it was the token.
  function recover(): void {
    hangUp();
    onStatus("reconnecting");
    const retry = (error?: unknown): void => {
      if (error instanceof Refusal && error.status === 401) onStatus("refused");
      else if (!isOver) timer = setTimeout(connect, RETRY_MS);
    };
    get<State>("state", {}, AbortSignal.timeout(SILENCE_MS)).then((state) => {
      // A program that was started again numbers its runs afresh.
      if (state.recording !== room?.state.recording) room = undefined;
      retry();
    }, retry);
  }

  function connect(): void {
    const url = apiUrl("live", { since: (room?.events.at(-1)?.n ?? -1) + 1, run: room?.state.run });
    url.protocol = url.protocol.replace("http", "ws");
    socket = new WebSocket(url);
    timer = setTimeout(recover, SILENCE_MS);
    socket.onclose = recover;
    socket.onmessage = (message: MessageEvent<string>) => {
      clearTimeout(timer);
      timer = setTimeout(recover, SILENCE_MS);
      room = updated(room, JSON.parse(message.data) as Update);
      onRoom(room);
      onStatus("connected");
    };
  }

  connect();
  return () => {
    isOver = true;
    hangUp();
  };
}

/** Shows only the latest, and rests for twice as long as showing it took, so that a slow tablet still answers a touch. */
function paced(show: (room: Room) => void): (room: Room) => void {
  let waiting: Room | undefined;
  let isBusy = false;
  function flush(): void {
    isBusy = waiting !== undefined;
    if (!waiting) return;
    const began = performance.now();
    show(waiting);
    waiting = undefined;
    requestAnimationFrame(() => setTimeout(() => setTimeout(flush, Math.min(2 * (performance.now() - began), LONGEST_REST_MS))));
  }
  return (room) => {
    waiting = room;
    if (!isBusy) flush();
  };
}

/** There is no room until the first message. */
export function useLive(): { status: LinkStatus; room: Room | undefined } {
  const [room, setRoom] = useState<Room>();
  const [status, setStatus] = useState<LinkStatus>("connecting");
  useEffect(() => follow(paced(setRoom), setStatus), []);
  return { status, room };
}

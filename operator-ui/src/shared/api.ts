// Requests to Cyclorama, each with the token of the page's own address.

import { toast } from "./toast";
import type { Command } from "./types";

type Query = Record<string, string | number | boolean | undefined>;

const ATTEMPT_MS = 2500;
const RETRY_MS = 250;
/** A cue that arrived later than this would surprise the instructor who fired it. */
const STALE_MS = 8000;

/** Cyclorama answered, and said no. */
export class Refusal extends Error {
  constructor(
    cause: string,
    readonly status: number,
  ) {
    super(cause);
  }
}

export const causeOf = (error: unknown): string => (error instanceof Refusal ? error.message : "Cyclorama did not answer");

let ownToken: string | undefined;

/** Later requests carry this token in place of the address's own. */
export function presentToken(token: string | undefined): void {
  ownToken = token;
}

/** Another page, such as `review.html`, or with "" the console. */
export function pageUrl(page: string, query: Query = {}): URL {
  const url = new URL(`./${page}`, location.href);
  url.searchParams.set("token", ownToken ?? new URLSearchParams(location.search).get("token") ?? "");
  for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, String(value));
  return url;
}

export const apiUrl = (route: string, query: Query = {}): URL => pageUrl(`api/${route}`, query);

async function request<Reply>(url: URL, options: RequestInit): Promise<Reply> {
  const response = await fetch(url, options);
  if (response.ok) return (await response.json()) as Reply;
  const answer = (await response.json().catch(() => ({}))) as { error?: string };
  throw new Refusal(answer.error ?? `Cyclorama answered with status ${response.status}`, response.status);
}

export const get = <Reply>(route: string, query?: Query, signal: AbortSignal | null = null): Promise<Reply> =>
  request(apiUrl(route, query), { signal });

export const upload = <Reply>(route: string, body: BodyInit, query?: Query, signal: AbortSignal | null = null): Promise<Reply> =>
  request(apiUrl(route, query), { method: "POST", body, signal });

export const post = <Reply>(route: string, body: object = {}): Promise<Reply> => upload(route, JSON.stringify(body));

/** Tells the user why a request failed, and then gives nothing. */
export async function reported<Reply>(reply: Promise<Reply>): Promise<Reply | undefined> {
  try {
    return await reply;
  } catch (error) {
    toast(`Not done: ${causeOf(error)}.`, "warning");
    return undefined;
  }
}

let queue: Promise<unknown> = Promise.resolve();
let emergencyStops = 0;

async function deliver(command: Command, isWanted: () => boolean): Promise<boolean> {
  // `randomUUID` is missing from a page that is served without TLS.
  const key = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const body = JSON.stringify({ ...command, key });
  while (isWanted()) {
    try {
      // With keepalive, a key's release still goes out as the page closes.
      await request(apiUrl("commands"), { method: "POST", body, keepalive: true, signal: AbortSignal.timeout(ATTEMPT_MS) });
      return true;
    } catch (error) {
      if (error instanceof Refusal) throw error;
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
  throw new Error("no answer");
}

/**
 * Resolves to whether the command was taken. Commands arrive in order, and one whose answer is lost is sent again under
 * the same key. The emergency stop overtakes them, and calls off any `start` that would undo it.
 */
export async function send(command: Command): Promise<boolean> {
  const isEmergency = command.command === "panic";
  if (isEmergency) emergencyStops += 1;
  const [stopsBefore, staleAt] = [emergencyStops, performance.now() + STALE_MS];
  const isWanted = () => performance.now() < staleAt && (command.command !== "start" || emergencyStops === stopsBefore);
  const attempt = () => reported(deliver(command, isWanted));
  const outcome = isEmergency ? attempt() : queue.then(attempt);
  if (!isEmergency) queue = outcome;
  return (await outcome) ?? false;
}

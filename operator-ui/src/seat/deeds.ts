// What a seat does as its role.

import { reported, upload } from "../shared/api";
import type { Deed } from "../shared/types";

const ATTEMPT_MS = 10_000;
/** Cyclorama takes 30 deeds a second. */
const MOVES_EVERY_MS = 70;
/** A walk lapses unless it is asked for again. */
const WALK_AGAIN_MS = 500;
const TURN_STEP_DEG = 10;
const TURN_AGAIN_MS = 160;

const deliver = (deed: Deed) => upload("seat/act", JSON.stringify(deed), {}, AbortSignal.timeout(ATTEMPT_MS));

let queue: Promise<unknown> = Promise.resolve();

/** Resolves to whether the deed was taken. Deeds arrive in order. */
export async function act(deed: Deed): Promise<boolean> {
  const outcome = queue.then(() => reported(deliver(deed)));
  queue = outcome;
  return (await outcome) !== undefined;
}

export type Way = "forward" | "back" | "left" | "right" | "turnLeft" | "turnRight";

const within = (value: number, most: number) => Math.min(Math.max(value, -most), most);

/** Walks and turns. On a slow network the turns add up and only the newest walk is sent, so nothing piles up. */
export class Legs {
  private readonly held = new Map<Way, ReturnType<typeof setInterval>>();
  private turning = { left_deg: 0, up_deg: 0 };
  private owesWalk = false;
  private isSending = false;

  press(way: Way): void {
    if (this.held.has(way)) return;
    const turn = { turnLeft: TURN_STEP_DEG, turnRight: -TURN_STEP_DEG }[way as string];
    const step = () => (turn ? this.turn(turn, 0) : this.walk());
    this.held.set(way, setInterval(step, turn ? TURN_AGAIN_MS : WALK_AGAIN_MS));
    step();
  }

  release(way: Way): void {
    clearInterval(this.held.get(way));
    if (this.held.delete(way) && !way.startsWith("turn")) this.walk();
  }

  turn(leftDeg: number, upDeg: number): void {
    this.turning = { left_deg: within(this.turning.left_deg + leftDeg, 180), up_deg: within(this.turning.up_deg + upDeg, 90) };
    void this.send();
  }

  private walk(): void {
    this.owesWalk = true;
    void this.send();
  }

  private next(): Deed | undefined {
    const { turning, owesWalk } = this;
    if (owesWalk) {
      this.owesWalk = false;
      const share = (towards: Way, away: Way) => Number(this.held.has(towards)) - Number(this.held.has(away));
      return { deed: "walk", forward: share("forward", "back"), right: share("right", "left") };
    }
    this.turning = { left_deg: 0, up_deg: 0 };
    return turning.left_deg || turning.up_deg ? { deed: "turn", ...turning } : undefined;
  }

  private async send(): Promise<void> {
    if (this.isSending) return;
    this.isSending = true;
    for (let deed = this.next(); deed; deed = this.next()) {
      // The page already shows why a move is refused or lost, and a key that is held would say so over and over.
      await deliver(deed).catch(() => undefined);
      await new Promise((resume) => setTimeout(resume, MOVES_EVERY_MS));
    }
    this.isSending = false;
  }
}

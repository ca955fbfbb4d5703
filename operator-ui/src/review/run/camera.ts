// The free camera. A yaw of 0 looks north, along −z, and 90 looks west.

import type { Ground } from "../../shared/map/camera";
import type { View } from "../../shared/types";

export type FreeView = Extract<View, { from: "free" }>;

const DEGREES = 180 / Math.PI;
const HEIGHT_RANGE_M = [0.5, 80] as const;
const HEAD_HEIGHT_M = 1.5;

const clamped = (value: number, [least, most]: readonly [number, number]) => Math.min(Math.max(value, least), most);

/** Above a point of the ground, turned to the subject. It stands higher the farther off it is, to see over walls. */
export function placed({ x, z }: Ground, subject: Ground): FreeView {
  const [east, south] = [subject.x - x, subject.z - z];
  const distance = Math.hypot(east, south);
  const y = clamped(HEAD_HEIGHT_M + 0.3 * distance, HEIGHT_RANGE_M);
  return { from: "free", x, y, z, yaw_deg: Math.atan2(-east, -south) * DEGREES, pitch_deg: -Math.atan2(y - HEAD_HEIGHT_M, distance) * DEGREES };
}

export function turned(view: FreeView, leftDeg: number, upDeg: number): FreeView {
  return { ...view, yaw_deg: ((view.yaw_deg + leftDeg + 540) % 360) - 180, pitch_deg: clamped(view.pitch_deg + upDeg, [-89, 89]) };
}

export function moved(view: FreeView, forwardM: number, upM: number): FreeView {
  const yaw = view.yaw_deg / DEGREES;
  return { ...view, x: view.x - Math.sin(yaw) * forwardM, z: view.z - Math.cos(yaw) * forwardM, y: clamped(view.y + upM, HEIGHT_RANGE_M) };
}

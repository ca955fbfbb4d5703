// Which part of the ground the map shows. North, which is up, is −z.

import type { Size } from "../size";

export interface Ground {
  x: number;
  z: number;
}

export interface Pixel {
  left: number;
  top: number;
}

export interface Camera extends Ground {
  /** Across the map's shorter side. */
  spanM: number;
}

export const NEAR_SPAN_M = 38;
const ROOM_SPAN_M = 16;
const SPAN_RANGE_M = [8, 1200] as const;

/** Closer where everyone is in one room. */
export function nearSpanM(trainee: Ground, people: readonly Ground[]): number {
  const farthest = Math.max(...people.map(({ x, z }) => Math.hypot(x - trainee.x, z - trainee.z)));
  return farthest > 0 ? Math.min(Math.max(2.5 * farthest, ROOM_SPAN_M), NEAR_SPAN_M) : NEAR_SPAN_M;
}

export const pixelsPerMetre = (camera: Camera, size: Size): number => Math.min(size.width, size.height) / camera.spanM;

export function toPixel({ x, z }: Ground, camera: Camera, size: Size): Pixel {
  const scale = pixelsPerMetre(camera, size);
  return { left: size.width / 2 + (x - camera.x) * scale, top: size.height / 2 + (z - camera.z) * scale };
}

export function toGround({ left, top }: Pixel, camera: Camera, size: Size): Ground {
  const scale = pixelsPerMetre(camera, size);
  return { x: camera.x + (left - size.width / 2) / scale, z: camera.z + (top - size.height / 2) / scale };
}

export function zoomed(camera: Camera, times: number): Camera {
  return { ...camera, spanM: Math.min(Math.max(camera.spanM / times, SPAN_RANGE_M[0]), SPAN_RANGE_M[1]) };
}

/** Towards the people nearby, but never so far that the trainee leaves the map. */
export function heartOfScene(trainee: Ground, people: readonly Ground[], spanM: number): Ground {
  const near = people.filter(({ x, z }) => Math.hypot(x - trainee.x, z - trainee.z) < spanM);
  const mean = (axis: keyof Ground) => near.reduce((sum, each) => sum + each[axis] - trainee[axis], 0) / (near.length || 1);
  const share = Math.min(spanM / 4 / Math.hypot(mean("x"), mean("z")), 1);
  return { x: trainee.x + mean("x") * share, z: trainee.z + mean("z") * share };
}

/** Stays still until the subject strays from the middle, so that the map does not swim as someone shifts their feet. */
export function following(camera: Camera, subject: Ground): Camera {
  const hasStrayed = Math.hypot(subject.x - camera.x, subject.z - camera.z) > camera.spanM / 7;
  return hasStrayed ? { ...camera, x: subject.x, z: subject.z } : camera;
}

export function framing(points: readonly Ground[], size: Size): Camera {
  if (points.length === 0) return { x: 0, z: 0, spanM: NEAR_SPAN_M };
  const [xs, zs] = [points.map(({ x }) => x), points.map(({ z }) => z)];
  const [west, east, north, south] = [Math.min(...xs), Math.max(...xs), Math.min(...zs), Math.max(...zs)];
  const spanM = Math.max((east - west) / size.width, (south - north) / size.height) * Math.min(size.width, size.height);
  return zoomed({ x: (west + east) / 2, z: (north + south) / 2, spanM }, 0.75);
}

/** Brings a point outside the map to its edge, along the line from the middle. */
export function pinned(pixel: Pixel, size: Size, margin: number): Pixel & { isOutside: boolean } {
  const [across, down] = [pixel.left - size.width / 2, pixel.top - size.height / 2];
  const excess = Math.max(Math.abs(across) / (size.width / 2 - margin), Math.abs(down) / (size.height / 2 - margin), 1);
  return { left: size.width / 2 + across / excess, top: size.height / 2 + down / excess, isOutside: excess > 1 };
}

/** A round length that is at most so many pixels long. */
export function scaleBarM(scale: number, mostPixels: number): number {
  const power = 10 ** Math.floor(Math.log10(mostPixels / scale));
  return power * ([5, 2].find((step) => step * power * scale <= mostPixels) ?? 1);
}

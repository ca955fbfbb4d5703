import type { Names } from "./types";

export function clock(seconds: number): string {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Joins the lines that an author's editor wrapped, and keeps paragraphs and list items apart. */
export const unwrapped = (text: string): string => text.trim().replace(/(\S) *\r?\n *(?![-*] )(?=\S)/g, "$1 ");

export const spaced = (id: string): string => id.replaceAll("-", " ");

/** An id as the start of a sentence. */
export const titled = (id: string): string => capitalised(spaced(id));

export function nameOf(names: Names, id: string): string {
  return (Object.hasOwn(names, id) ? names[id] : undefined) ?? spaced(id);
}

export const listOf = (names: Names, ids: readonly string[]): string => ids.map((id) => nameOf(names, id)).join(", ");

export const counted = (count: number, thing: string): string => `${count} ${thing}${count === 1 ? "" : "s"}`;

// Where the boxes and arrows of the task graph go. Nothing here touches the page.

import { Graph, layout } from "@dagrejs/dagre";

import type { Size } from "../../shared/size";
import type { TaskLink } from "../../shared/types";

export const BOX = { width: 148, height: 46 };

interface Point {
  x: number;
  y: number;
}

export interface Drawing extends Size {
  /** The middle of each task that has a link, in reading order. */
  boxes: (Point & { id: string })[];
  arrows: (TaskLink & { points: Point[] })[];
}

const isStrict = ({ kind }: TaskLink) => kind === "after" || kind === "enables";

/** Without the links that others imply: an order that follows from two more, and a part that leads to another part. */
export function essential(links: readonly TaskLink[]): TaskLink[] {
  const kept = new Set(links);
  for (const link of links.filter((each) => isStrict(each) || each.kind === "part")) {
    kept.delete(link);
    const reached = new Set([link.from]);
    for (const id of reached) {
      for (const other of kept) if (other.from === id && (isStrict(other) || (other.kind === "part" && link.kind === "part"))) reached.add(other.to);
    }
    if (!reached.has(link.to)) kept.add(link);
  }
  return links.filter((link) => kept.has(link));
}

function drawn(links: readonly TaskLink[], rankdir: "LR" | "TB"): Drawing {
  const graph = new Graph().setGraph({ rankdir, nodesep: 14, edgesep: 10, ranksep: rankdir === "LR" ? 44 : 30, marginx: 12, marginy: 12 });
  const boxes = [...new Set(links.flatMap(({ from, to }) => [from, to]))].map((id) => ({ id, x: 0, y: 0, ...BOX }));
  const arrows = links.map((link) => ({ ...link, points: [] }));
  // By number, since an id may be a word that the library's own objects have. It writes the places into what it is given.
  const name = (id: string) => String(boxes.findIndex((box) => box.id === id));
  for (const box of boxes) graph.setNode(name(box.id), box);
  for (const arrow of arrows) graph.setEdge(name(arrow.from), name(arrow.to), arrow);
  if (boxes.length > 0) layout(graph);
  const { width = 0, height = 0 } = graph.graph() as Partial<Size>;
  boxes.sort((a, b) => (rankdir === "LR" ? a.x - b.x || a.y - b.y : a.y - b.y || a.x - b.x));
  return { width, height, boxes, arrows };
}

/** From left to right, and from top to bottom. */
export const drawings = (links: readonly TaskLink[]): [Drawing, Drawing] => [drawn(essential(links), "LR"), drawn(essential(links), "TB")];

/** The one that needs least scrolling, where scrolling sideways counts double. */
export function fittest([across, down]: [Drawing, Drawing], room: Size): Drawing {
  const excess = ({ width, height }: Size) => 2 * Math.max(width - room.width, 0) + Math.max(height - room.height, 0);
  return excess(across) <= excess(down) ? across : down;
}

/** A smooth line that ends straight, so that its arrowhead points the right way. */
export function pathThrough(points: readonly Point[]): string {
  const parts = points.map(({ x, y }, at) => {
    const next = points[at + 1];
    if (at === 0) return `M${x},${y}`;
    return next ? `Q${x},${y} ${(x + next.x) / 2},${(y + next.y) / 2}` : `L${x},${y}`;
  });
  return parts.join(" ");
}

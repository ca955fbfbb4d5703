// The task model, drawn. Each arrow runs from the task that comes first.

import { useMemo, useRef, useState } from "preact/hooks";

import { Button } from "../../shared/button";
import { Icon } from "../../shared/icon";
import { useSize } from "../../shared/size";
import type { TaskFact, TaskLink, TaskNode } from "../../shared/types";
import { capitalised } from "../../shared/wording";
import { BOX, drawings, fittest, pathThrough } from "./layout";

/** What a link says of the task at its tail, and of the one at its head. */
const LINKS: Record<TaskLink["kind"], [ofTail: string, ofHead: string]> = {
  after: ["Must come before", "Only after"],
  enables: ["Makes possible", "Made possible by"],
  "better-after": ["Is better before", "Better after"],
  "helped-by": ["Helps", "Helped by"],
  part: ["Is part of", "Made up of"],
};

function Details({ task, tasks, links }: { task: TaskNode; tasks: readonly TaskNode[]; links: readonly TaskLink[] }) {
  const facts = (all: readonly TaskFact[]) =>
    all.map(({ id, text, holds }) => (
      <span key={id} class="condition" title={id}>
        <span class={holds ? "good" : "muted"} role="img" aria-label={holds ? "So now:" : "Not so:"}><Icon name={holds ? "check" : "ring"} /></span>
        {text}
      </span>
    ));
  const before = (kind: string) => links.filter((link) => link.to === task.id && link.kind === kind).map(({ from }) => tasks.find(({ id }) => id === from)?.label);
  const rows = [
    ["Responsible", task.responsible],
    ["Authority", task.authority.join(", ")],
    ["Needs", facts(task.needs)],
    ["Achieves", facts(task.achieves)],
    ...Object.entries(LINKS).map(([kind, [, label]]) => [label, before(kind).join(", ")] as const),
  ] as const;
  return (
    <section class="details" aria-label="The chosen task" tabIndex={0}>
      <p><b>{capitalised(task.label)}</b> <code>{task.id}</code> <span class="chip">{task.standing}</span></p>
      <dl>{rows.map(([label, value]) => value.length > 0 && <div key={label}><dt>{label}</dt><dd>{value}</dd></div>)}</dl>
    </section>
  );
}

export function TaskGraph({ tasks, links }: { tasks: readonly TaskNode[]; links: readonly TaskLink[] }) {
  const frame = useRef<HTMLDivElement>(null);
  const room = useSize(frame);
  const [chosenId, setChosenId] = useState<string>();
  const { width, height, boxes, arrows } = fittest(useMemo(() => drawings(links), [JSON.stringify(links)]), room);
  const chosen = tasks.find(({ id }) => id === chosenId);
  const loose = tasks.filter(({ id }) => boxes.every((box) => box.id !== id));
  const box = (task: TaskNode | undefined, place = {}) =>
    task && (
      <Button
        key={task.id}
        class={`task ${task.standing}`}
        style={{ ...BOX, ...place }}
        title={task.label}
        aria-pressed={task === chosen}
        onPress={() => setChosenId(task === chosen ? undefined : task.id)}
      >
        <span>{capitalised(task.label)}</span>
        {task.standing !== "idle" && <Icon name={task.standing === "done" ? "check" : task.standing === "started" ? "play" : "ring"} />}
        <span class="unseen">, {task.standing}</span>
      </Button>
    );

  return (
    <div ref={frame} class="pane">
      <div class="graph" role="group" aria-label="Task graph" tabIndex={0}>
        <div class="drawing" style={{ width, height }}>
          <svg width={width} height={height} aria-hidden="true">
            <marker id="arrowhead" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8" markerHeight="8" markerUnits="userSpaceOnUse" orient="auto">
              <path d="M0 0l8 4-8 4z" />
            </marker>
            {arrows.map(({ from, to, kind, points }) => (
              <path key={`${from} ${to}`} class={`link ${kind}${chosen && [from, to].includes(chosen.id) ? " chosen" : ""}`} d={pathThrough(points)} marker-end="url(#arrowhead)" />
            ))}
          </svg>
          {boxes.map(({ id, x, y }) => box(tasks.find((task) => task.id === id), { left: x - BOX.width / 2, top: y - BOX.height / 2 }))}
        </div>
        {loose.length > 0 && <div class="loose">{boxes.length > 0 && <h3>With no link</h3>}{loose.map((task) => box(task))}</div>}
        {tasks.length === 0 && <p class="empty">This scenario has no tasks.</p>}
      </div>
      {chosen && <Details task={chosen} tasks={tasks} links={links} />}
      <p class="row wrap small muted key">
        {Object.entries(LINKS).map(([kind, [label]]) => arrows.some((arrow) => arrow.kind === kind) && (
          <span key={kind}><svg width="26" height="8" aria-hidden="true"><path class={`link ${kind}`} d="M0 4h26" marker-end="url(#arrowhead)" /></svg> {label}</span>
        ))}
        <span class="grow" />
        {["ordered", "started", "done"].map((standing) => <span key={standing} class={`chip task ${standing}`}>{standing}</span>)}
      </p>
    </div>
  );
}

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import { clock } from "../../shared/wording";
import type { Entry } from "./entries";

interface Props {
  label: string;
  entries: readonly Entry[];
  current: Entry | undefined;
  onChoose: (entry: Entry) => void;
  onWhy?: (entry: Entry) => void;
  onRetry?: ((entry: Entry) => void) | undefined;
}

export function EntryText({ entry }: { entry: Entry }) {
  const isSpeech = ["speech", "trainee", "seated"].includes(entry.kind);
  return (
    <>
      <time class="number">{clock(entry.t)}</time>
      <span class={`entry-text ${entry.kind}`}>
        <b>{entry.lead}</b>
        {entry.to && <span class="muted small"> to {entry.to}</span>}
        {entry.marks?.map((mark) => <span key={mark} class="chip">{mark}</span>)}{" "}
        <span class={isSpeech ? "said" : undefined}>{entry.text}</span>
        {entry.note && entry.kind !== "speech" && <span class={entry.doubtful ? "aside warning" : "aside"}>{entry.note}</span>}
      </span>
    </>
  );
}

/** Only the current entry is a tab stop. The up and down keys move it. */
export function Transcript({ label, entries, current, ...actions }: Props) {
  const list = useRef<HTMLOListElement>(null);
  const latest = useRef(actions);
  latest.current = actions;

  useLayoutEffect(() => {
    const [box, row] = [list.current, list.current?.querySelector<HTMLElement>("[aria-current=true]")];
    if (!box || !row) return;
    const above = row.offsetTop - box.scrollTop;
    if (above < 0 || above + row.offsetHeight > box.clientHeight) box.scrollTop = row.offsetTop - box.clientHeight / 3;
    if (box.contains(document.activeElement) && !row.contains(document.activeElement)) row.querySelector("button")?.focus({ preventScroll: true });
  }, [current, entries]);

  const rows = useMemo(() => entries.map((entry) => {
    const tabIndex = entry === (current ?? entries[0]) ? 0 : -1;
    const action = (text: ComponentChildren, title: string, act: "onWhy" | "onRetry") =>
      actions[act] && <button class="ask" tabIndex={tabIndex} title={title} onClick={() => latest.current[act]?.(entry)}>{text}</button>;
    return (
      <li key={entry.n} data-event={entry.n} data-kind={entry.kind} aria-current={entry === current}>
        <button class="entry" tabIndex={tabIndex} onClick={() => latest.current.onChoose(entry)}><EntryText entry={entry} /></button>
        {entry.hasReasons && action("Why?", "Ask why", "onWhy")}
        {entry.kind === "trainee" && action("Redo", "Try again from just before these words", "onRetry")}
      </li>
    );
  }), [entries, current, actions.onRetry === undefined]);

  if (entries.length === 0) return <p class="nothing">Nothing to list.</p>;
  return <ol ref={list} class="scroll entries" aria-label={label}>{rows}</ol>;
}

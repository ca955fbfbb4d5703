import { useLayoutEffect, useRef } from "preact/hooks";

import { Button, IconButton } from "../../shared/button";
import { useFetched } from "../../shared/fetched";
import { useCancel } from "../../shared/keys";
import type { BeliefView, MindView, ReviewedRun, Why } from "../../shared/types";
import { capitalised, nameOf, titled } from "../../shared/wording";
import type { Entry } from "./entries";
import { EntryText } from "./transcript";

interface Props {
  run: ReviewedRun;
  entries: readonly Entry[];
  subject: Entry;
  onSeek: (t: number) => void;
  onRetry: ((t: number) => void) | undefined;
  onWatch: (who: string) => void;
  onClose: () => void;
}

const Beliefs = ({ beliefs }: { beliefs: readonly BeliefView[] }) => (
  <ul class="beliefs">
    {beliefs.map(({ fact, text, source, is_true }) => (
      <li key={fact}>
        {capitalised(text)} {is_true === false && <span class="chip failed">untrue</span>}
        {source && <span class="aside">{capitalised(source)}</span>}
      </li>
    ))}
  </ul>
);

function Mind({ mind }: { mind: MindView }) {
  const having = (truth: boolean | null) => mind.beliefs.filter(({ is_true }) => is_true === truth);
  const groups = [["Believed wrongly", having(false), true], ["Did not know", having(null), false], ["Knew", having(true), false]] as const;
  return (
    <>
      {mind.feelings.length > 0 && (
        <section>
          <h3>Felt</h3>
          <ul class="felt">
            {mind.feelings.slice(0, 4).map(({ emotion, intensity, cause }, index) => (
              <li key={index} data-tone={emotion}>
                <b>{titled(emotion)}</b>
                <span class="meter" role="img" aria-label={`${Math.round(100 * intensity)}%`}><span style={{ width: `${100 * intensity}%` }} /></span>
                <span class="aside">{capitalised(cause)}</span>
              </li>
            ))}
          </ul>
        </section>
      )}
      {groups.filter(([, beliefs]) => beliefs.length > 0).map(([heading, beliefs, open]) => (
        <details key={heading} open={open}>
          <summary>{heading} <span class="chip">{beliefs.length}</span></summary>
          <Beliefs beliefs={beliefs} />
        </details>
      ))}
    </>
  );
}

export function WhyPanel({ run, entries, subject, onSeek, onRetry, onWatch, onClose }: Props) {
  const { reply, error } = useFetched<Why>("recordings/why", { query: { recording: run.name, event: subject.n } });
  const why = reply?.event === subject.n ? reply : undefined;
  const body = useRef<HTMLDivElement>(null);
  useCancel(onClose);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    body.current?.focus({ preventScroll: true });
    return () => {
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);

  const numbered = (event: number | null | undefined) => entries.find(({ n }) => n === event);
  const link = (entry: Entry) => <button key={entry.n} class="entry boxed" onClick={() => onSeek(entry.t)}><EntryText entry={entry} /></button>;
  const [prompt, who] = [numbered(why?.prompted_by), why?.who];
  const unheard = why?.unheard.flatMap((event) => numbered(event) ?? []) ?? [];

  return (
    <section class="panel why" aria-label="Why">
      <div class="panel-head">
        <h2>Why?</h2>
        {who && run.characters.includes(who) && <Button class="quiet" onPress={() => onWatch(who)}>See it as {nameOf(run.header.cast, who)}</Button>}
        <IconButton icon="cross" label="Close" class="square quiet" onPress={onClose} />
      </div>
      <div ref={body} class="scroll why-body" tabIndex={0} aria-busy={!why && !error} onKeyDown={(press) => /^Arrow(Up|Down)$/.test(press.key) && press.stopPropagation()}>
        {link({ ...subject, note: "" })}
        {error && <p class="warning">{capitalised(error)}.</p>}
        {why?.reasons.length === 0 && !prompt && <p class="muted">The recording holds no reasons for this.</p>}
        <ol class="reasons">{why?.reasons.map((reason, index) => <li key={index}>{capitalised(reason)}</li>)}</ol>
        {prompt && (
          <section class="stack">
            <h3>{prompt.kind === "trainee" ? "What the trainee had said" : "What had been said"}</h3>
            {link({ ...prompt, note: "" })}
            {onRetry && <Button class="primary" onPress={() => onRetry(prompt.t)}>Try again from before this</Button>}
          </section>
        )}
        {why?.mind && <Mind mind={why.mind} />}
        {who && (
          <details open={unheard.length <= 3}>
            <summary>Had not heard <span class="chip">{unheard.length}</span></summary>
            <div class="stack">{unheard.map((entry) => link({ ...entry, note: "" }))}</div>
          </details>
        )}
      </div>
    </section>
  );
}

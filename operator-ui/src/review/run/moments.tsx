import { Button } from "../../shared/button";
import type { Debrief, KeyMoment } from "../../shared/types";
import { clock } from "../../shared/wording";
import { ShareMet, TONES } from "../results";
import { EvidenceList } from "./evidence";

/** The debrief's three in the order in which they happened, and then the others likewise. */
export const inOrder = (moments: readonly KeyMoment[]): KeyMoment[] =>
  [...moments].sort((a, b) => Number(b.featured) - Number(a.featured) || a.t - b.t);

interface Props {
  debrief: Debrief;
  open: number;
  onOpen: (index: number) => void;
  onPlay: (t: number) => void;
  onRetry: ((t: number) => void) | undefined;
  onChoose: (event: number) => void;
}

export function Moments({ debrief: { run, moments }, open, onOpen, onPlay, onRetry, onChoose }: Props) {
  const listed = inOrder(moments);
  return (
    <div class="scroll moments">
      <div class="row headline"><b class="grow">{run.headline ?? "Stopped before an ending"}</b><ShareMet run={run} /></div>
      {listed.length === 0 && <p class="nothing">Nothing stood out in this run.</p>}
      {listed.map(({ t, from, title, tone, featured, evidence, questions }, index) => (
        <>
          {!featured && listed[index - 1]?.featured && <h3>Also worth a look</h3>}
          <article key={index} class="moment" data-result={tone}>
            <button class="moment-head" aria-expanded={index === open} onClick={() => onOpen(index)}>
              <b class="pin">{index + 1}</b>
              <span><b>{title}</b><span class="aside"><span class="number">{clock(t)}</span> · <span class="tone">{TONES[tone]}</span></span></span>
            </button>
            {index === open && (
              <div class="moment-body">
                <EvidenceList evidence={evidence} onChoose={onChoose} />
                <ul class="questions">{questions.map((question) => <li key={question}>{question}</li>)}</ul>
                <div class="row wrap">
                  <Button icon="play" onPress={() => onPlay(from)}>Play from {clock(from)}</Button>
                  {onRetry && <Button onPress={() => onRetry(from)}>Try it again</Button>}
                </div>
              </div>
            )}
          </article>
        </>
      ))}
    </div>
  );
}

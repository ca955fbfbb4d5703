import type { Evidence } from "../../shared/types";
import { capitalised, clock } from "../../shared/wording";

export const EvidenceText = ({ evidence: { t, speaker, text } }: { evidence: Omit<Evidence, "event"> }) => (
  <>
    <time class="number">{clock(t)}</time>
    <span class="entry-text">{speaker ? <><span class="muted">{capitalised(speaker)}:</span> “{text}”</> : text}</span>
  </>
);

export const EvidenceList = ({ evidence, onChoose }: { evidence: readonly Evidence[]; onChoose: (event: number) => void }) => (
  <ul class="evidence">
    {evidence.map((item, index) => (
      <li key={index}><button class="entry" onClick={() => onChoose(item.event)}><EvidenceText evidence={item} /></button></li>
    ))}
  </ul>
);

// What the role has heard, and the three ways to speak: the menu, typing and the microphone.

import { useEffect, useMemo, useState } from "preact/hooks";

import { microphoneProblem } from "../media/microphone";
import { VoiceKey } from "../media/voice-key";
import { Button } from "../shared/button";
import { TextForm } from "../shared/controls/field";
import { HoldButton } from "../shared/controls/hold-button";
import { Log } from "../shared/log";
import { warn } from "../shared/toast";
import type { HeardLine, Suggestion, Surroundings } from "../shared/types";
import { capitalised } from "../shared/wording";
import { act } from "./deeds";

const WAITS_AT_MOST_MS = 30_000;
const STAYS_STILL_MS = 800;

export interface Voice {
  say: (text: string) => Promise<boolean>;
  /** Takes words that went out by another way. */
  note: (text: string) => void;
  /** The latest words that were sent, until the role begins to say them. */
  waiting: string | undefined;
}

export function useVoice({ heard, captions }: Surroundings): Voice {
  const [waiting, setWaiting] = useState<string>();
  const isOut = captions.some(({ own }) => own) || heard.filter(({ own }) => own).at(-1)?.text === waiting;
  useEffect(() => {
    const timer = setTimeout(() => setWaiting(undefined), isOut ? 0 : WAITS_AT_MOST_MS);
    return () => clearTimeout(timer);
  }, [waiting, isOut]);
  async function say(text: string): Promise<boolean> {
    const isTaken = await act({ deed: "say", text });
    if (isTaken) setWaiting(text);
    return isTaken;
  }
  return { say, note: setWaiting, waiting: isOut ? undefined : waiting };
}

export function Heard({ lines, waiting }: { lines: readonly HeardLine[]; waiting: string | undefined }) {
  // Lines leave from the top, so a key by place would have a screen reader read them all again.
  const repeats = new Map<string, number>();
  const keys = lines.map(({ speaker, text }) => {
    const said = `${speaker}: ${text}`;
    return `${repeats.set(said, (repeats.get(said) ?? 0) + 1).get(said) ?? 0} ${said}`;
  });
  return (
    <Log label="What you have said and heard" version={`${keys.at(-1) ?? ""} ${waiting ?? ""}`}>
      {lines.map(({ speaker, text, radio, own }, at) => (
        <p key={keys[at]} class={own ? "line own" : "line"}>
          <b>{own ? "You" : capitalised(speaker)}{radio && <span class="chip">radio</span>}</b> {text}
        </p>
      ))}
      {waiting && <p class="line own waiting"><b>Waiting for your turn</b> {waiting}</p>}
      {lines.length === 0 && !waiting && <p class="empty">What you say and hear appears here.</p>}
    </Log>
  );
}

export function Menu({ items, voice, isRunning }: { items: readonly Suggestion[]; voice: Voice; isRunning: boolean }) {
  // A line must not slide from under a finger or a pointer that is about to choose it.
  const [frozen, setFrozen] = useState<readonly Suggestion[]>();
  const shown = frozen ?? items;
  useEffect(() => {
    const timer = frozen && setTimeout(() => setFrozen(undefined), STAYS_STILL_MS);
    return () => clearTimeout(timer);
  }, [frozen]);
  const freeze = () => setFrozen([...shown]);
  return (
    <div class="scroll sections menu" tabIndex={0} onPointerMove={freeze} onPointerDown={freeze}>
      {[...new Set(shown.map(({ group }) => group))].map((name) => (
        <section key={name} aria-label={name}>
          <h3>{name}</h3>
          {shown.map(({ group, text, to }) => group === name && (
            <Button key={text} enabled={isRunning} onPress={() => voice.say(text)}>
              <span>{text}</span>
              {to && !text.toLowerCase().includes(to.toLowerCase()) && <small>to {to}</small>}
            </Button>
          ))}
        </section>
      ))}
      {shown.length === 0 && <p class="empty">Lines that suit your role appear here while the exercise runs.</p>}
    </div>
  );
}

export function Speak({ voice, isRunning }: { voice: Voice; isRunning: boolean }) {
  const key = useMemo(() => new VoiceKey("seat/speech", warn), []);
  const [sending, setSending] = useState(0);
  async function release(): Promise<void> {
    setSending((count) => count + 1);
    const words = await key.release();
    setSending((count) => count - 1);
    if (words) voice.note(words);
  }
  return (
    <div class="tools speak">
      <TextForm label="Type what you say" hotKey="/" button="Say" enabled={isRunning} onSend={voice.say} stays />
      <HoldButton icon="microphone" hotKey="V" enabled={isRunning} onDown={() => (microphoneProblem() ? warn(microphoneProblem()) : key.press())} onUp={release}>
        <span>{sending > 0 ? "Sending…" : "Hold to speak"}</span>
      </HoldButton>
    </div>
  );
}

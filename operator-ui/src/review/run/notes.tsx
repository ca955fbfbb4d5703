import { useState } from "preact/hooks";

import { Button, IconButton } from "../../shared/button";
import { clock } from "../../shared/wording";
import type { Loaded } from "../loaded";
import { useRoom } from "../room";
import type { Entry } from "./entries";
import { EntryText } from "./transcript";

interface Props extends Omit<Loaded, "run"> {
  /** Those made during the run. */
  marks: readonly Entry[];
  t: number;
  onSeek: (t: number) => void;
}

export function Notes({ debrief: { notes }, amend, marks, t, onSeek }: Props) {
  const { isInstructor } = useRoom();
  const [text, setText] = useState("");
  const add = async (at?: number) => text.trim() !== "" && (await amend("note", { t: at, text })) && setText("");
  return (
    <>
      <ul class="scroll notes">
        {marks.length + notes.length === 0 && <li class="nothing">No bookmarks or notes yet.</li>}
        {marks.map((mark) => <li key={`mark ${mark.n}`}><button class="entry" onClick={() => onSeek(mark.t)}><EntryText entry={mark} /></button></li>)}
        {notes.map(({ id, t: at, text }) => (
          <li key={id}>
            <button class="entry" onClick={() => onSeek(at ?? 0)}>
              <time class="number">{at === null ? "Run" : clock(at)}</time><span class="entry-text">{text}</span>
            </button>
            {isInstructor && <IconButton icon="cross" class="square quiet" label="Remove this note" onPress={() => amend("note/remove", { id })} />}
          </li>
        ))}
      </ul>
      {isInstructor && (
        <div class="stack new-note">
          <textarea id="new-note" aria-label="A note" placeholder="A note for the debrief" rows={2} maxLength={4000} value={text} onInput={({ currentTarget }) => setText(currentTarget.value)} />
          <div class="row end">
            <Button enabled={text.trim() !== ""} onPress={() => add(t)}>Note at {clock(t)}</Button>
            <Button enabled={text.trim() !== ""} onPress={() => add()}>On the whole run</Button>
          </div>
        </div>
      )}
    </>
  );
}

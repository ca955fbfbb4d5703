// What people said that was not understood, and the edit that teaches it.

import { useState } from "preact/hooks";

import { post, reported } from "../../shared/api";
import { Button } from "../../shared/button";
import { describeAct } from "../../shared/lines";
import { toast, warn } from "../../shared/toast";
import type { Misunderstood, Paste } from "../../shared/types";
import { capitalised } from "../../shared/wording";
import { useRoom } from "../room";
import { ReadingOptions } from "../talk/reading-options";

async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied");
  } catch {
    warn("This browser keeps its clipboard from the page. Select the text, and copy it.");
  }
}

function Edit({ file, line, below, replaces, toml }: Paste) {
  const place = replaces.length > 1 ? `replace lines ${line} to ${line + replaces.length - 1}` : replaces.length > 0 ? `replace line ${line}` : `insert at line ${line}`;
  return (
    <div class="stack paste" role="group" aria-label="The edit">
      <div class="row">
        <p class="grow small" role="status">In <b>{file}</b>, {place}:</p>
        <Button onPress={() => copy(`${toml}\n`)}>Copy</Button>
      </div>
      <pre>
        {below?.trim() && <span>{below}</span>}
        {replaces.length > 0 && <del>{replaces.join("\n")}</del>}
        <ins>{toml}</ins>
      </pre>
    </div>
  );
}

function Words({ text, who, times, guess, is_example }: Misunderstood) {
  const { state } = useRoom();
  const [paste, setPaste] = useState<Paste>();
  async function teach(place: string): Promise<void> {
    const act = place === "" ? undefined : state.readings[Number(place)]?.act;
    setPaste(act && (await reported(post<Paste>("authoring/example", { text, act }))));
  }
  const reading = guess.length > 0 ? `perhaps ${guess.map((act) => describeAct(act, state)).join(" · ")}` : "not understood";
  return (
    <li class="stack">
      <div>
        <b>“{text}”</b> {is_example && <span class="chip points">now an example</span>}
        <p class="small muted">{capitalised(who)}{times > 1 && `, ${times} times`} · {reading}</p>
      </div>
      {!is_example && (
        <>
          <select aria-label={`What “${text}” means`} onChange={(menu) => void teach(menu.currentTarget.value)}>
            <option value="">Make it an example of…</option>
            <ReadingOptions />
          </select>
          {paste && <Edit {...paste} />}
        </>
      )}
    </li>
  );
}

export function NotUnderstood({ all }: { all: readonly Misunderstood[] }) {
  const { run } = useRoom().state;
  return (
    <ul class="scroll entries" aria-label="Not understood" tabIndex={0}>
      {all.map((words) => <Words key={`${run} ${words.text}`} {...words} />)}
      {all.length === 0 && <li class="empty">What people say that is not understood, or only doubtfully, is listed here.</li>}
    </ul>
  );
}

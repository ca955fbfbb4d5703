// The page of `cyclorama venue test`. Every request is answered with the whole installation as it then stands.

import { make, onChange, onPress, part, setEnabled, setText } from "./dom";
import type { Action, Installation } from "./installation";
import { picturePanel } from "./installer-picture";
import { soundCheckPanel } from "./installer-sound";
import { toast } from "./shared/toast";
import { capitalised } from "./shared/wording";

const LOOK_EVERY_MS = 500;

const address = new URL(`api/installation${location.search}`, location.href);
const waiting: Action[] = [];
let isSending = false;

const gestureOf = (action?: Action): number | undefined => (action && "gesture" in action ? (action.gesture ?? undefined) : undefined);

/** One at a time, and of a drag's many moves only the newest that is waiting. */
function act(action: Action): void {
  if (gestureOf(action) !== undefined && gestureOf(action) === gestureOf(waiting.at(-1))) waiting.pop();
  waiting.push(action);
  if (!isSending) void sendAll();
}

async function sendAll(): Promise<void> {
  isSending = true;
  for (let action = waiting.shift(); action; action = waiting.shift()) {
    try {
      const response = await fetch(address, { method: "POST", body: JSON.stringify(action) });
      const answer = (await response.json()) as { error?: string } & (Installation | { venue?: undefined });
      if (answer.venue === undefined) showNotices([answer.error ?? ""]);
      else if (answer.error !== undefined) toast(`Not done: ${answer.error}.`, "warning");
      else if (action.action !== "look") setText(part("toast"), "");
      if (answer.venue !== undefined && waiting.length === 0) show(answer);
    } catch {
      showNotices(["There is no connection to Cyclorama."]);
    }
  }
  isSending = false;
}

const showNotices = onChange((notices: string[]) => {
  part("notices").replaceChildren(...notices.map((notice) => make("p", "banner", capitalised(notice))));
});
const panels = [picturePanel(act), soundCheckPanel(act)];

function show(installation: Installation): void {
  const { venue, file, unsaved } = installation;
  document.title = `${venue} · Cyclorama`;
  setText(part("title"), venue);
  setText(part("saved"), unsaved ? `Not yet saved to ${file}` : file);
  part("saved").classList.toggle("unsaved", unsaved);
  setEnabled(part("undo"), installation.can_undo);
  showNotices(installation.notices);
  for (const panel of panels) panel(installation);
}

const silence: Action = { action: "play", signal: "silence" };
for (const [id, action] of [["undo", { action: "undo" }], ["save", { action: "save" }], ["silence", silence]] as const) {
  onPress(part(id), () => {
    act(action);
  });
}
addEventListener("keydown", (press) => {
  if (press.key === "Escape") act(silence);
  if (press.key === "z" && (press.ctrlKey || press.metaKey)) act({ action: "undo" });
});
setInterval(() => {
  if (!isSending) act({ action: "look" });
}, LOOK_EVERY_MS);
act({ action: "look" });

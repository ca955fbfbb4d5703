import { cues } from "./cues";
import { feelingsPanel } from "./feelings-panel";
import { Link } from "./link";
import { soundPanel } from "./sound";
import { microphone, typing } from "./speak";
import { overview, showLink, showRefusal } from "./status";
import { transcript } from "./transcript";
import { seekBar, transport } from "./transport";
import type { Send } from "./types";

const send: Send = async (command) => {
  const refusal = await link.send(command);
  if (refusal !== undefined) showRefusal(refusal);
  return refusal === undefined;
};

const panels = [overview(), transport(send), seekBar(send), cues(send), typing(send), microphone(send), soundPanel(send)];
const showEvents = transcript(send);
const showFeelings = feelingsPanel();

const link = new Link((update) => {
  for (const show of panels) show(update.state);
  showEvents(update);
  showFeelings(update);
}, showLink);
link.connect();

// The loudspeakers' test signals, levels and delays.

import { make, onPress, part, setText } from "./dom";
import { type Act, type Installation, LOUDSPEAKER_KEYS, tidy } from "./installation";
import { slider } from "./slider";

function field(label: string, onEnter: (value: number | null) => void): HTMLInputElement {
  const input = Object.assign(make("input", ""), { type: "number", step: "any" });
  input.setAttribute("aria-label", label);
  input.addEventListener("change", () => {
    onEnter(input.value === "" ? null : input.valueAsNumber);
  });
  return input;
}

function row(loudspeaker: number, name: string, act: Act): (installation: Installation) => void {
  const play = make("button", "", name);
  onPress(play, () => {
    const isPlaying = play.getAttribute("aria-pressed") === "true";
    act(isPlaying ? { action: "play", signal: "silence" } : { action: "play", signal: "noise", loudspeaker });
  });
  const meter = field(`${name}: meter reading`, (level_db) => {
    if (level_db !== null) act({ action: "reading", loudspeaker, level_db });
    meter.value = "";
  });
  const fields = LOUDSPEAKER_KEYS.map((key) => {
    const input = field(`${name}: ${key}`, (value) => {
      act({ action: "set", key: `loudspeakers.${loudspeaker}.${key}`, value });
    });
    return { key, input };
  });
  const cells = [play, meter, ...fields.map(({ input }) => input)].map((content) => make("td", "", content));
  part("loudspeakers").append(make("tr", "", ...cells));

  return ({ playing, loudspeakers }) => {
    play.setAttribute("aria-pressed", String("loudspeaker" in playing && playing.loudspeaker === loudspeaker));
    const reading = loudspeakers[loudspeaker]?.reading_db ?? null;
    meter.placeholder = reading === null ? "" : `✓ ${tidy(reading)}`;
    const keys = loudspeakers[loudspeaker]?.keys;
    for (const { key, input } of fields) {
      const value = keys?.[key] ?? null;
      input.hidden = !keys;
      if (document.activeElement !== input) input.value = value === null ? "" : String(tidy(value));
    }
  };
}

export function soundCheckPanel(act: Act): (installation: Installation) => void {
  onPress(part("walk"), () => {
    act({ action: "play", signal: "walk", loudspeaker: 0 });
  });
  onPress(part("flash"), () => {
    act({ action: "play", signal: "flash" });
  });
  const showDelay = slider(part("delay"), "Picture late, ms", [-200, 300, 5], (value, gesture) => {
    act({ action: "set", key: "picture-delay-ms", value, gesture });
  });
  let rows: ReturnType<typeof row>[] | undefined;

  return (installation) => {
    const { playing, calibration_db } = installation;
    rows ??= installation.loudspeakers.map(({ name }, index) => row(index, name, act));
    for (const show of rows) show(installation);
    for (const signal of ["walk", "flash"]) part(signal).setAttribute("aria-pressed", String(playing.signal === signal));
    setText(part("calibration"), calibration_db === null ? "Not calibrated" : `Calibrated at ${tidy(calibration_db)} dB`);
    showDelay(installation.picture_delay_ms);
  };
}

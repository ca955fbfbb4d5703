// The mixer's buses, each with a meter and a fader, and the health of the sound.

import { make, part, setText } from "./dom";
import type { Bus, Send, Sound, State } from "./types";
import { capitalised } from "./wording";

const METER_FLOOR_DB = -70;
/** After a fader is moved, the state may still hold its old place for this long. */
const SETTLES_MS = 600;

function strip(name: string, [off, most]: [number, number], send: Send): (bus: Bus) => void {
  const fader = Object.assign(make("input", ""), { type: "range", min: String(off), max: String(most), step: "1" });
  const [bar, amount] = [make("span", ""), make("span", "amount")];
  const label = make("label", "strip", capitalised(name), fader, amount, make("span", "meter", bar));
  part("buses").append(label);
  const showAmount = (): void => {
    const gain = fader.valueAsNumber;
    setText(amount, gain <= off ? "off" : `${gain > 0 ? "+" : ""}${gain} dB`);
  };
  let movedAt = -Infinity;
  fader.addEventListener("input", () => {
    movedAt = performance.now();
    showAmount();
    void send({ command: "fader", bus: name, gain_db: fader.valueAsNumber });
  });

  return ({ gain_db, level_db }) => {
    if (performance.now() - movedAt > SETTLES_MS) fader.valueAsNumber = gain_db;
    bar.style.width = `${Math.min(Math.max(1 - level_db / METER_FLOOR_DB, 0), 1) * 100}%`;
    showAmount();
  };
}

function exposure({ dose }: Sound): string {
  if (dose === null) return "Not calibrated, so no levels are known";
  const levels = `${dose.average_dba.toFixed(0)} dBA, peak ${dose.peak_db.toFixed(0)} dB`;
  return `${levels}; ${dose.daily_percent.toFixed(1)}% of a day's dose`;
}

export function soundPanel(send: Send): (state: State) => void {
  const strips = new Map<string, (bus: Bus) => void>();
  return ({ sound }) => {
    part("sound").hidden = sound === null;
    if (sound === null) return;
    for (const bus of sound.buses) {
      const show = strips.get(bus.bus) ?? strip(bus.bus, sound.fader_range_db, send);
      strips.set(bus.bus, show);
      show(bus);
    }
    setText(part("exposure"), exposure(sound));
    setText(part("dropouts"), sound.dropouts === 1 ? "1 dropout" : `${sound.dropouts} dropouts`);
    part("dropouts").classList.toggle("some", sound.dropouts > 0);
  };
}

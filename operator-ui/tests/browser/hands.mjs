// Works the console for a test that is in the room. Each line of standard input names a step, and is echoed when that is done.
// The second argument is a WAV file, which stands in for the browser's microphone.

import assert from "node:assert/strict";
import { createInterface } from "node:readline";

import { button, inBrowser, microphoneFlags, showsPhase } from "./console.mjs";

/** Notes the peak of what the page sends to its loudspeakers. */
function tapTheSound() {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- It is called with its node.
  const { connect } = AudioNode.prototype;
  Reflect.set(GainNode.prototype, "connect", /** @this {GainNode} */ function (/** @type {AudioNode} */ target) {
    const [analyser, samples] = [new AnalyserNode(this.context), new Float32Array(2048)];
    setInterval(() => {
      analyser.getFloatTimeDomainData(samples);
      document.body.dataset.peak = String(Math.max(...samples));
    }, 100);
    for (const next of [analyser, target]) Reflect.apply(connect, this, [next]);
  });
}

await inBrowser(async (open) => {
  const page = await open({ before: (page) => page.addInitScript(tapTheSound) });
  const { keyboard } = page;
  /** @param {string} key */
  async function moveFaders(key) {
    await page.getByRole("tab", { name: "Room" }).click();
    await page.getByRole("slider").first().waitFor();
    for (const fader of await page.getByRole("slider").all()) await fader.press(key);
  }
  /** @type {Record<string, (detail: string) => Promise<unknown>>} */
  const steps = {
    press: (name) => button(page, name).click(),
    shows: (phase) => showsPhase(page, phase),
    down: (key) => keyboard.down(key),
    up: (key) => keyboard.up(key),
    faders: moveFaders,
    hears: (what) => page.waitForFunction((isSound) => Number(document.body.dataset.peak) > 0.01 === isSound, what === "sound", { polling: 100 }),
    health: (pattern) => page.locator("footer .vital", { hasText: new RegExp(pattern) }).waitFor(),
  };
  for await (const line of createInterface({ input: process.stdin })) {
    const [name = "", ...detail] = line.split(" ");
    await (steps[name] ?? assert.fail(line))(detail.join(" "));
    console.log(line);
  }
}, microphoneFlags);

// The library holds `old`, in which the trainee hums at 750 Hz from 2 to 4 s, and which this program would play otherwise.
// The room's own recording soon runs out of space.

import assert from "node:assert/strict";

import { api, assertUsable, begin, button, inBrowser, LAPTOP, stateWhere } from "./console.mjs";

/** @import { Page } from "playwright-core" */

const address = process.argv[2] ?? "";

/** Taps what goes to the loudspeakers, and marks the page once the hum stands far above the sound beside it. */
function listenForTheHum() {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- It is called with its own node.
  const connect = /** @type {(this: AudioNode, to: AudioNode) => AudioNode} */ (AudioNode.prototype.connect);
  /** @type {(this: AudioNode, to: AudioNode) => AudioNode} */
  function tapped(to) {
    if (to instanceof AudioDestinationNode) {
      const [ear, levelsDb] = [new AnalyserNode(to.context, { fftSize: 2048, smoothingTimeConstant: 0 }), new Float32Array(1024)];
      connect.call(this, ear);
      setInterval(() => {
        ear.getFloatFrequencyData(levelsDb);
        const [below = 0, hum = 0, above = 0] = [levelsDb[26], levelsDb[32], levelsDb[38]];
        if (hum > -60 && hum > Math.max(below, above) + 30) document.body.dataset.hum = "heard";
      }, 30);
    }
    return connect.call(this, to);
  }
  Object.assign(AudioNode.prototype, { connect: tapped });
}

/** @param {Page} page */
async function withSound(page) {
  await page.route(/\/api\/monitor\/stretch/, (route) => route.continue());
  await page.addInitScript(listenForTheHum);
}

/** @param {Page} page */
async function hearTheTrainee(page) {
  // On a slow machine the playhead runs on without its sound, so it is played until the sound comes in time.
  for (let tries = 0; (await page.locator("body[data-hum]").count()) === 0; tries++) {
    assert.ok(tries < 20, "the trainee's voice was never played");
    await page.keyboard.press("Home");
    await page.keyboard.press("p");
    await page.waitForFunction(() => Number(document.querySelector("[role=slider]")?.getAttribute("aria-valuenow")) >= 4);
    await button(page, /^Pause/).click();
  }
}

await inBrowser(async (open) => {
  const review = await open({ url: address.replace("/?", "/review.html?recording=old&"), size: LAPTOP, before: withSound });
  await review.getByRole("slider").waitFor();
  await hearTheTrainee(review);

  await review.keyboard.press("End");
  await review.keyboard.press("t");
  await button(review, "Try again").click();
  await review.getByRole("dialog").getByText(/would diverge: from 0:/).waitFor();
  await assertUsable(review);
  assert.equal((await api("state")).phase, "ready");
  await review.close();

  const desk = await open();
  await begin(desk);
  await desk.locator(".banner.alarm", { hasText: "Recording has stopped" }).waitFor();
  await assertUsable(desk);
  const { t } = await api("state");
  await stateWhere((state) => state.phase === "running" && state.t > t + 2);
});

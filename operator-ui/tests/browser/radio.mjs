// Prepared, typed and spoken calls, and talkback. The second argument is a WAV file, which stands in for the microphone.

import assert from "node:assert/strict";

import { api, begin, button, enter, eventWhere, inBrowser, logged, microphoneFlags, showsPhase, until } from "./console.mjs";

await inBrowser(async (open) => {
  const page = await open();
  await begin(page);
  await page.getByRole("tab", { name: "Radio" }).click();
  const outcome = page.locator(".radio-panel .outcome");

  await button(page, "Eagle 1-6").click();
  await enter(page, /^Type as/, "We are taking fire. Over.");
  await eventWhere("speech", ({ who, radio, text }) => who === "eagle-1-6" && radio && text.includes("taking fire"));
  const informed = await eventWhere("informed", ({ from }) => from === "eagle-1-6");
  assert.ok(informed.who.includes("sergeant"), JSON.stringify(informed));
  await outcome.filter({ hasText: /Now believed by .*sergeant.*fire/i }).waitFor();
  // Minds are published a little after the events.
  await until("the sergeant to believe what is not so", async () => {
    const sergeant = (await api("minds")).find(({ who }) => who === "sergeant");
    return sergeant?.beliefs.find(({ fact }) => fact === "eagle-1-6.trouble")?.is_true === false;
  });

  await enter(page, /^Type as/, "Lovely weather for ducks.");
  await outcome.filter({ hasText: "Changed nothing" }).waitFor();

  await button(page, /^(Eagle )?Base$/).click();
  // The file plays over and over in real time. If the microphone opened too late for it, the key is held for longer.
  for (let heldMs = 4000; ; heldMs *= 2) {
    await page.keyboard.down("v");
    await page.waitForTimeout(heldMs);
    const [reply] = await Promise.all([page.waitForResponse(/monitor\/radio\?/), page.keyboard.up("v")]);
    const heard = await reply.text();
    if (/helicopter/i.test(heard)) break;
    assert.ok(heldMs < 16_000, heard);
  }
  await eventWhere("speech", ({ who, radio, text }) => who === "base" && radio && /helicopter/i.test(text));
  await logged(page, /Base.*helicopter/i);

  await page.getByRole("group", { name: "Prepared calls" }).getByRole("button", { name: "Base asks for a report" }).click();
  await eventWhere("cue", ({ cue, by }) => cue === "base-asks-status" && by === "instructor");

  await button(page, "Pause").click();
  await showsPhase(page, "paused");
  const [sound] = await Promise.all([page.waitForResponse(/monitor\/sound/), button(page, "Listen").click()]);
  const [talkback] = await Promise.all([page.waitForResponse(/monitor\/talkback/), page.keyboard.down("k")]);
  await page.keyboard.up("k");
  assert.ok(sound.ok());
  // The voice gets as far as this venue lets it.
  assert.match(await talkback.text(), /no loudspeakers/);
}, microphoneFlags);

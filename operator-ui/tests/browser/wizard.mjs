// Correcting the trainee's words and their reading, and playing a character.

import assert from "node:assert/strict";

import { api, assertUsable, begin, button, enter, eventsOf, eventWhere, HOSTILE, inBrowser, LAPTOP, logged, stateWhere } from "./console.mjs";

await inBrowser(async (open) => {
  const page = await open({ size: LAPTOP });
  await begin(page);
  await button(page, "Wizard").click();
  const { trainee, readings } = await stateWhere(({ wizard }) => wizard);
  const said = async () => (await eventsOf("speech")).filter(({ who }) => who === trainee).map(({ text }) => text);
  const card = page.getByRole("group", { name: "Waiting words" });
  /** @param {string} words */
  async function hear(words) {
    await enter(page, /^Speak as/, words);
    await card.getByText(words).waitFor({ state: "attached" });
  }

  await hear("Everyone move out.");
  assert.ok(await page.getByRole("textbox", { name: /^Speak as/ }).evaluate((field) => field === document.activeElement));
  await button(page, "Discard").click();

  await hear("Sergeant, see cure the aria.");
  assert.deepEqual(await said(), []);
  await enter(page, "The words as heard", "Sergeant, secure the area.");
  await eventWhere("task", ({ task, state }) => task === "secure-area" && state === "ordered");

  await hear("Sergeant, do the usual.");
  const order = readings.findIndex(({ act }) => act.act === "order" && act.topic === "call-medevac");
  await page.getByLabel("What the words mean").selectOption(String(order));
  await button(page, "Approve").click();
  await eventWhere("speech", ({ text, acts }) => text === "Sergeant, do the usual." && acts[0]?.topic === "call-medevac");
  assert.deepEqual(await said(), ["Sergeant, secure the area.", "Sergeant, do the usual."]);

  await page.getByLabel("Character").selectOption("medic");
  await button(page, "Take over").click();
  await stateWhere(({ taken_over }) => taken_over.includes("medic"));
  await hear("Medic, how is the boy?");
  const offered = page.locator(".lines .intended > span").first();
  await assertUsable(page);
  await button(page, "Approve").click();
  const line = (await offered.textContent()) ?? "";
  const answers = async () => (await eventsOf("speech")).filter(({ who, text }) => who === "medic" && text === line).length;
  assert.equal(await answers(), 0);
  await offered.click();
  await eventWhere("speech", ({ who, text }) => who === "medic" && text === line);
  await enter(page, /^Type as medic/i, HOSTILE);
  await logged(page, HOSTILE);

  await button(page, "Hand back").click();
  await button(page, "Wizard").click();
  await stateWhere(({ taken_over, wizard }) => taken_over.length === 0 && !wizard);
  const since = (await api("events")).length;
  await enter(page, /^Speak as/, "Medic, how is the boy?");
  await eventWhere("speech", ({ n, who }) => n >= since && who === "medic");
  assert.equal(await page.locator("#page :is(script, img[onerror])").count(), 0);
});

// A run on a small screen with no pointer at all.

import assert from "node:assert/strict";

import { api, assertUsable, eventWhere, inBrowser, logged, showsPhase, stateWhere, tabTo, until } from "./console.mjs";

await inBrowser(async (open) => {
  const page = await open();
  const { keyboard } = page;
  /** @type {(name: string, key?: string) => Promise<void>} */
  const use = (name, key) => tabTo(page, name, key);
  /** @param {string} key @param {string} text */
  async function type(key, text) {
    await keyboard.press(key);
    await keyboard.type(text);
    await keyboard.press("Enter");
  }
  /** @param {string} id */
  const cue = async (id) => (await api("state")).cues.find((each) => each.id === id);

  await keyboard.press("?");
  await page.getByRole("dialog", { name: "Keys" }).waitFor();
  await assertUsable(page);
  await keyboard.press("Escape");
  await keyboard.press("p");
  await showsPhase(page, "running");
  await page.locator(".standby", { hasText: /Director · in \d/ }).waitFor();
  await keyboard.press("h");
  await page.getByText("All cues are held").waitFor();

  await keyboard.press("8");
  await eventWhere("cue", ({ cue, by }) => cue === "explosion" && by === "instructor");
  await use("Schedule or disable Crowd surges");
  await use("Seconds until it fires", "9");
  await type("0", "0");
  await page.locator(".standby", { hasText: /Scheduled.*Crowd surges/ }).waitFor();
  await keyboard.press("g");
  await eventWhere("cue", ({ cue }) => cue === "crowd-surges");
  await use("Schedule or disable The boy worsens");
  await use("Disable");
  await until("the cue to be disabled", async () => (await cue("boy-worsens"))?.disabled);
  await page.locator(".cue.disabled").waitFor();
  await assertUsable(page);
  await type("f", "tv crew");
  await eventWhere("cue", ({ cue }) => cue === "tv-crew-arrives");

  await keyboard.press("b");
  await type("n", "Slow to take charge, 1 of 2");
  await keyboard.press("Shift+Digit4");
  await logged(page, "Rated 4 of 5");
  const marks = (await api("events")).flatMap((event) => (event.type === "mark" ? [[event.mark, event.text]] : []));
  assert.deepEqual(marks, [["bookmark", ""], ["note", "Slow to take charge, 1 of 2"], ["rating", ""]]);

  await use("Place");
  await page.locator(".ground.pointing:focus").waitFor();
  for (const key of ["ArrowUp", "ArrowUp", "Enter"]) await keyboard.press(key);
  await eventWhere("intervention", ({ instruction }) => instruction === "place");

  await type("r", "Radio check. Over.");
  await eventWhere("speech", ({ text, radio }) => radio && text === "Radio check. Over.");
  await assertUsable(page);
  await keyboard.press("m");
  await page.getByRole("region", { name: "Beliefs" }).getByRole("listitem").first().waitFor();
  await page.locator(".chart polyline").first().waitFor({ state: "attached" });
  await assertUsable(page);

  await use("Minds", "ArrowRight");
  const condition = (await api("world")).facts.find(({ fact }) => fact === "boy.condition") ?? assert.fail();
  await use("Find a fact", "End");
  await keyboard.type("boy.condition");
  await use(condition.label);
  await assertUsable(page);
  await use(condition.values.find(({ id }) => id === "critical")?.label ?? "");
  await eventWhere("fact", ({ fact, value }) => fact === "boy.condition" && value === "critical");
  await use("Temperaments");
  const who = (await api("state")).characters[0]?.id;
  const trait = async () => (await api("minds")).find((mind) => mind.who === who)?.temperament[0] ?? assert.fail();
  await use((await trait()).quality.replaceAll("-", " "), "End");
  await until("the trait to be at its most", () => trait().then(({ value, range }) => value === range[1]));
  await use("World", "End");
  await assertUsable(page);

  // The emergency stop works from inside a field, and takes nothing of what was typed.
  await keyboard.press("/");
  await keyboard.type("Half a sent");
  await keyboard.press("Escape");
  await stateWhere(({ emergency_stop, phase }) => emergency_stop && phase === "paused");
  await page.getByRole("alert").filter({ hasText: "The room is silent" }).waitFor();
  assert.equal(await page.locator(":focus").inputValue(), "Half a sent");
  await use("Resume");
  await stateWhere(({ emergency_stop, phase }) => !emergency_stop && phase === "running");
  await use("End");
  await use("End it");
  await page.waitForURL(/review\.html/);
});

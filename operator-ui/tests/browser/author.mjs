// An author with the console open beside an editor. The second argument is a copy of tests/data/allotments.toml.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";

import { api, assertUsable, button, enter, eventWhere, inBrowser, LAPTOP, logged, showsPhase, stateWhere, tabTo } from "./console.mjs";

const file = process.argv[3] ?? "";
const WORDS = "Zibble the wozzle quaffingly";

/** @type {(from: string, to: string) => void} */
const edit = (from, to) => writeFileSync(file, readFileSync(file, "utf8").replace(from, to));

await inBrowser(async (open) => {
  const page = await open();
  /** @param {string} title */
  const titled = (title) => page.getByRole("heading", { level: 1, name: title }).waitFor();
  await page.getByRole("group", { name: "Role in the room" }).getByRole("button", { name: /florist/i }).click();
  await page.getByText("The hedge shades your roses.").waitFor();
  await page.getByRole("group", { name: "Role in the room" }).getByRole("button", { name: /newcomer/i }).click();
  await page.getByText("Get the beans watered.").waitFor();
  await tabTo(page, "Author");

  edit("The allotments", "The plots");
  await titled("The plots");
  edit('needs = "can.full"', 'needs = "can.fuul"');
  const line = readFileSync(file, "utf8").split("\n").findIndex((text) => text.includes("can.fuul")) + 1;
  await page.getByRole("list", { name: "Faults" }).getByRole("listitem").filter({ hasText: `scenario.toml:${line}` }).filter({ hasText: "can.full" }).waitFor();
  await assertUsable(page);

  // Setting up anew, and running, use the last sound version.
  const { run } = await api("state");
  await button(page, "Start over").click();
  await stateWhere((state) => state.run !== run && !state.loading && state.title === "The plots" && state.edits.faults.length > 0);
  await showsPhase(page, "ready");
  await button(page, "Start").click();
  await showsPhase(page, "running");
  edit("can.fuul", "can.full");
  await page.getByText("The files are sound").waitFor();

  const [fill, water] = [button(page, /^Fill the can/), button(page, /^Water the beans/)];
  const [first, second] = [await fill.boundingBox(), await water.boundingBox()];
  assert.ok(first && second && first.x + first.width < second.x);
  assert.equal(await page.locator(".drawing .link.enables").count(), 1);
  await tabTo(page, "Water the beans");
  await page.getByRole("region", { name: "The chosen task" }).getByText("the can is full").waitFor();
  await enter(page, /^Speak as/, "Warden, fill the can.");
  await button(page, /^Fill the can.*done/).waitFor();
  await assertUsable(page);

  await page.setViewportSize(LAPTOP);
  await page.locator('[data-cue="prize"]', { hasText: /waits for .*beans\.watered.*beans are dry/ }).waitFor();
  await enter(page, /^Speak as/, WORDS);
  await logged(page, "Not understood");
  await page.getByRole("tab", { name: "Not understood" }).click();
  const { readings } = await api("state");
  await page.getByRole("combobox", { name: WORDS }).selectOption(String(readings.findIndex(({ act }) => act.topic === "water-beans")));
  const paste = page.getByRole("group", { name: "The edit" });
  const at = Number(/insert at line (\d+)/.exec((await paste.getByRole("status").textContent()) ?? "")?.[1]);
  await assertUsable(page);
  const lines = readFileSync(file, "utf8").split("\n");
  lines.splice(at - 1, 0, (await paste.locator("ins").textContent()) ?? "");
  writeFileSync(file, lines.join("\n"));

  await page.getByText("An edit waits for the next run.").waitFor();
  assert.equal((await api("state")).phase, "running");
  await button(page, "Start over").click();
  await page.getByText("now an example").waitFor();
  await showsPhase(page, "ready");
  await button(page, "Start").click();
  await showsPhase(page, "running");
  await enter(page, /^Speak as/, WORDS);
  await eventWhere("speech", ({ text, acts }) => text === WORDS && acts[0]?.topic === "water-beans");
});

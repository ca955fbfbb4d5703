// A bad run is reviewed, tried again from before the order that spoilt it, and compared with the second try.
// The exercise never runs while the browser is at work, so the browser's speed changes nothing in it.

import assert from "node:assert/strict";

import { api, assertUsable, button, eventsOf, eventWhere, HOSTILE, inBrowser, LAPTOP, stateWhere } from "./console.mjs";

/** @import { Page } from "playwright-core" */
/** @import { Command } from "../../src/shared/types" */

const address = process.argv[2] ?? "";
const BAD_ORDER = "Everyone move out. That's an order.";

/** @param {Command[]} commands */
async function send(...commands) {
  for (const command of commands) {
    const response = await fetch(address.replace("/?", "/api/commands?"), { method: "POST", body: JSON.stringify(command) });
    assert.ok(response.ok, await response.text());
  }
}

/** @type {(text: string) => Promise<void>} */
const say = (text) => send({ command: "say", text });
/** @type {(task: string) => Promise<unknown>} */
const begun = (task) => eventWhere("task", (event) => event.task === task && event.state === "started");
const recorded = async () => (await stateWhere(({ phase, recording_name }) => phase === "ended" && recording_name)).recording_name ?? "";
/** @type {(query: string, from?: string) => string} */
const reviewAt = (query, from = address) => from.replace("/?", `/review.html?${query}&`);
/** @type {(page: Page, name: string) => import("playwright-core").Locator} */
const region = (page, name) => page.getByRole("region", { name, exact: true });
/** @type {(page: Page, seconds: number) => Promise<void>} */
const restsAt = (page, seconds) => page.locator(`[role=slider][aria-valuenow="${Math.floor(seconds)}"]`).waitFor();

async function runBadly() {
  await send({ command: "hold", cue: "all" }, { command: "start" });
  await say("Sergeant, what happened?");
  await eventWhere("speech", ({ who }) => who === "sergeant");
  await send({ command: "bookmark", text: HOSTILE });
  await say(BAD_ORDER);
  assert.equal((await eventWhere("ending", () => true)).ending, "condemned");
  return recorded();
}

async function doBetter() {
  await send({ command: "start" });
  await say("Medic, treat the boy.");
  await begun("treat-boy");
  await say("Sergeant, call a medevac.");
  await begun("call-medevac");
  assert.deepEqual((await eventsOf("emotion")).filter(({ who, emotion }) => who === "mother" && emotion === "anger"), []);
  await send({ command: "stop" });
  return recorded();
}

/** @param {Page} page */
async function playAndAnnotate(page) {
  await page.locator(".moment", { hasText: "The platoon left the boy in the road" }).waitFor();
  await page.locator('.map [data-figure="mother"]').waitFor({ state: "attached" });
  await page.locator('[data-lane="Looking at"] .mark').first().waitFor();
  await page.keyboard.press("Home");
  await restsAt(page, 0);
  await page.keyboard.press("ArrowRight");
  await restsAt(page, 5);
  await page.keyboard.press("m");
  await page.keyboard.press("p");
  await page.locator('[role=slider]:not([aria-valuenow="5"])').waitFor();
  await page.keyboard.press("p");

  await page.getByRole("tab", { name: "Objectives" }).click();
  await page.locator('[data-objective="area-secured"] summary').click();
  await button(page, "Override").click();
  await page.getByRole("dialog").getByRole("button", { name: "Not tested" }).click();
  await page.getByRole("textbox").fill(HOSTILE);
  await assertUsable(page);
  await button(page, "Save").click();
  await page.locator('[data-objective="area-secured"]', { hasText: HOSTILE }).getByRole("img", { name: "Not tested" }).waitFor();
  await page.getByRole("tab", { name: "Notes" }).click();
  await page.locator(".notes", { hasText: HOSTILE }).waitFor();
}

/** @param {Page} page */
async function showInTheRoom(page) {
  await page.keyboard.press("Home");
  await button(page, "Show in the room").click();
  await stateWhere(({ mode, loading }) => mode === "review" && !loading);
  await page.locator('[aria-pressed="true"]', { hasText: "Show in the room" }).waitFor();
  await page.getByRole("combobox", { name: "Watch from" }).selectOption({ label: "Mother's eyes" });
  await stateWhere(({ review }) => review?.view.from === "character" && review.view.who === "mother");
  await send({ command: "seek", t: 12 });
  await restsAt(page, 12);
}

await inBrowser(async (open) => {
  const first = await runBadly();
  const order = await eventWhere("speech", ({ text }) => text === BAD_ORDER);
  const page = await open({ url: reviewAt(`recording=${first}`), size: LAPTOP });
  await playAndAnnotate(page);
  await showInTheRoom(page);

  const anger = region(page, "Transcript").getByRole("listitem").filter({ hasText: /Mother feels \w+ anger/ });
  await anger.first().getByRole("button", { name: "Why?" }).click();
  const why = region(page, "Why");
  await why.locator(".reasons li").nth(1).waitFor();
  assert.match(await why.locator(".reasons").innerText(), /lieutenant/i);
  await why.getByText("Knew").waitFor();
  await why.getByRole("button", { name: BAD_ORDER }).waitFor();
  await assertUsable(page);

  await button(page, "Try again from before this").click();
  await button(page, "Try again").click();
  await page.waitForURL(({ pathname }) => pathname === "/");
  const room = await api("state");
  assert.ok(room.phase === "paused" && room.t <= order.t && room.t > order.t - 1, JSON.stringify(room));
  assert.equal((await eventsOf("speech"))[0]?.text, "Sergeant, what happened?");
  await page.goto(reviewAt("page=class"));
  await page.getByRole("columnheader", { name: "Call the medevac" }).waitFor();
  await assertUsable(page);
  const second = await doBetter();

  await page.goto(reviewAt(`recording=${second}`));
  await page.getByRole("link", { name: "Compare" }).click();
  for (const objective of ["Start first aid", "Call the medevac"]) {
    await region(page, "Results").getByRole("row", { name: `${objective} B better` }).waitFor();
  }
  await region(page, "Run A").getByText(BAD_ORDER).waitFor();
  await region(page, "Run B").getByText("Sergeant, what happened?").waitFor();
  assert.equal(await region(page, "Run B").getByText(BAD_ORDER).count(), 0);
  await assertUsable(page);

  await page.setViewportSize({ width: 1024, height: 768 });
  await page.getByRole("link", { name: "Library" }).click();
  await page.locator(`[data-recording="${first}"]`).getByRole("button", { name: "Reassign" }).click();
  await page.getByRole("textbox", { name: "Or someone new" }).fill(HOSTILE);
  await button(page, "Save").click();
  await page.getByRole("link", { name: HOSTILE }).waitFor();
  await assertUsable(page);
  await page.getByRole("link", { name: HOSTILE }).click();
  await page.getByRole("tab", { name: "Transcript" }).click();
  await assertUsable(page);
  await page.getByRole("link", { name: "Debrief" }).click();
  await page.locator(".featured > li").nth(2).waitFor();
  await assertUsable(page);
  assert.notEqual(await page.title(), "owned");

  const link = (await api("pairing")).links.find(({ rights }) => rights === "observer") ?? assert.fail("there is no observer's address");
  const observer = await open({ url: reviewAt(`recording=${first}`, link.url) });
  await observer.getByText("Observer", { exact: true }).waitFor();
  await observer.locator(".moment").first().waitFor();
  assert.equal(await observer.getByRole("button", { name: /Try|Redo|in the room|Next trainee|Emergency/ }).count(), 0);
});

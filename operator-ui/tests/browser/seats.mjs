// Two people join tests/data/allotments.toml, one by keyboard on a laptop and one on a phone.

import assert from "node:assert/strict";

import { api, assertUsable, button, enter, eventsOf, eventWhere, HOSTILE, inBrowser, logged, PHONE, showsPhase, stateWhere, tabTo, until } from "./console.mjs";

/** @import { Page } from "playwright-core" */

/** @type {(page: Page, text: string | RegExp) => Promise<void>} */
const hears = (page, text) => page.locator(".line:not(.waiting)", { hasText: text }).first().waitFor();

/** @param {string} id */
const figure = async (id) => (await api("world")).figures.find((each) => each.id === id) ?? assert.fail(id);

/**
 * With a sound, every line would wait to be synthesised. And on a slow machine a page may stand still for so long that
 * its seat would be given up, so the test asks after it too.
 * @param {Page} page
 */
async function before(page) {
  await page.route(/\/api\/seat\/sound/, (route) => route.abort());
  let isKept = false;
  page.on("request", (request) => {
    if (isKept || !request.url().includes("/api/seat?")) return;
    isKept = true;
    setInterval(() => void fetch(request.url()).then((reply) => reply.text(), String), 1000).unref();
  });
}

await inBrowser(async (open) => {
  const instructor = await open();
  await button(instructor, "Invite players").click();
  const url = (await instructor.locator(".address", { hasText: "seat.html" }).textContent()) ?? "";
  await assertUsable(instructor);

  const laptop = await open({ url, before });
  await assertUsable(laptop);
  await laptop.keyboard.press("Tab");
  await laptop.keyboard.type("Trainee A");
  for (const key of ["Tab", "ArrowDown", "Enter"]) await laptop.keyboard.press(key);
  await laptop.getByRole("dialog", { name: /Your role: .*beekeeper/i }).getByText("Your bees need the hedge.").waitFor();
  await tabTo(laptop, "Ready");
  await tabTo(laptop, "Your view", "ArrowLeft");
  await until("the turn", async () => (await figure("beekeeper")).yaw_deg === -80);
  await instructor.getByText(/Seated: Trainee A as .*beekeeper/i).waitFor();
  await button(instructor, "Close").click();
  await button(instructor, "Start").click();
  await instructor.getByRole("tab", { name: "Roles" }).click();
  /** @param {string} role */
  const row = (role) => instructor.locator(`[data-role="${role}"]`);

  // In mid-run, the lot can fall only on the one offered role that is left.
  const phone = await open({ url, size: PHONE, before });
  assert.ok(await phone.getByRole("radio", { name: /beekeeper/i }).isDisabled());
  await phone.getByLabel("Your name").fill("<b>Trainee B</b>");
  await button(phone, "Take the seat").click();
  await phone.getByText("The hedge shades your roses.").waitFor();
  await button(phone, "Ready").click();
  await row("florist").getByText("<b>Trainee B</b>").waitFor();
  await Promise.all([laptop, phone].map((page) => showsPhase(page, "running")));

  await laptop.keyboard.press("/");
  await laptop.keyboard.type("Florist, how are the beans?");
  for (const key of ["Enter", "Enter"]) await laptop.keyboard.press(key);
  await hears(phone, /beekeeper Florist, how are the beans/i);
  await enter(phone, "Type what you say", `Beekeeper, ${HOSTILE}`);
  await hears(laptop, HOSTILE);
  assert.equal(await laptop.locator("#page :is(script, img[onerror])").count(), 0);
  await enter(phone, "Type what you say", "Warden, how are the beans?");
  await eventWhere("speech", ({ who, to, text }) => who === "warden" && to.includes("florist") && text.includes("dry"));
  await Promise.all([laptop, phone].map((page) => hears(page, /warden .*beans are dry/i)));
  await logged(instructor, /Warden, how are the beans.*Understood as ask/);
  assert.equal((await eventsOf("speech")).filter(({ who }) => who === "florist").length, 2, "no agent spoke for a seat");

  await phone.getByRole("tab", { name: "Things to say" }).click();
  await assertUsable(phone);
  await phone.getByRole("button", { name: /beekeeper, I can see how hard/i }).click();
  await instructor.getByRole("region", { name: "Alliances" }).getByText(/beekeeper and .*florist/i).waitFor();
  await instructor.getByRole("tab", { name: "Cues" }).click();
  await instructor.locator('[data-cue="prize"]').click();
  await instructor.getByRole("tab", { name: "Roles" }).click();
  await row("florist").getByText("2 points").waitFor();
  await assertUsable(instructor);

  const [start, other] = [await figure("beekeeper"), await figure("florist")];
  await laptop.keyboard.down("s");
  await until("the walk", () => figure("beekeeper").then(({ x, z }) => Math.hypot(x - start.x, z - start.z) > 0.3));
  await laptop.keyboard.up("s");
  assert.equal((await figure("florist")).x, other.x);
  await assertUsable(laptop);
  await phone.getByRole("tab", { name: "Around you" }).click();
  await button(phone, /pump/i).click();
  await button(phone, "Go to").click();
  await until("the florist to set out", async () => (await figure("florist")).x < other.x - 0.5);

  await row("inspector").getByRole("button", { name: "Add" }).click();
  await button(phone, /inspector/i).waitFor();
  await row("inspector").getByRole("button", { name: "Remove" }).click();
  await button(phone, /inspector/i).waitFor({ state: "detached" });

  const asSeat = await phone.evaluate(() => sessionStorage.getItem("seat"));
  /** @param {string} route */
  const statusOf = async (route) => (await fetch(new URL(`api/${route}?token=${asSeat ?? ""}`, url))).status;
  assert.deepEqual(await Promise.all(["seat", "state", "minds", "authoring", "monitor/picture", "lobby"].map(statusOf)), [200, 403, 403, 403, 403, 403]);

  await button(phone, "Leave").click();
  await enter(laptop, "Type what you say", "Florist, tell me, how are the beans?");
  await hears(laptop, "tell me");
  await button(phone, "Leave it").click();
  await phone.getByText("You have left the role.").waitFor();
  await row("florist").getByText("Agent").waitFor();
  await logged(instructor, /Left.*florist/i);
  assert.equal(await statusOf("seat"), 410);
  // The agent pays the answer that the player owed.
  await eventWhere("speech", ({ who, to, acts }) => who === "florist" && to.includes("beekeeper") && acts.some(({ act }) => act === "inform"));

  await laptop.reload();
  await hears(laptop, /florist .*beans are dry/i);
  await row("beekeeper").getByRole("button", { name: "Unseat" }).click();
  await laptop.getByText("The instructor has handed your role to an agent.").waitFor();
  await stateWhere(({ roles }) => roles.every(({ player }) => player.kind !== "seat"));
});

// From the roster to the review, and on to the next trainee.

import assert from "node:assert/strict";

import { api, assertUsable, begin, button, enter, eventsOf, eventWhere, HOSTILE, inBrowser, logged, stateWhere } from "./console.mjs";

await inBrowser(async (open) => {
  const page = await open();
  const roster = page.locator("input[type=file]");
  /** @param {string} text */
  const csv = (text) => ({ name: "roster.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
  await roster.setInputFiles(csv("colour\nred\n"));
  await page.locator("#toast", { hasText: /Not done.*name/ }).waitFor();
  await roster.setInputFiles(csv(`id,name,class\n1,Trainee One,A\n2,"${HOSTILE.replaceAll('"', '""')}",A\n`));
  await button(page, /Trainee One/).click();
  await stateWhere(({ setup, loading }) => setup.trainee === "1" && !loading);
  await button(page, "Guided").click();
  const { setup } = await stateWhere(({ setup, loading }) => setup.variant === "guided" && !loading);
  await page.locator("header", { hasText: "Trainee One · Guided" }).waitFor();
  await page.getByRole("region", { name: "Briefing" }).getByText("call sign Eagle 2-6").waitFor();
  const checks = await page.locator(".checks b").allTextContents();
  assert.deepEqual(checks.map((name) => name.toLowerCase()), setup.checks.map(({ name }) => name.toLowerCase()));
  await assertUsable(page);

  await begin(page);
  await enter(page, /^Speak as/, "Sergeant, secure the area.");
  await logged(page, /Understood as order: secure the area/i);
  await page.locator(".map .doing", { hasText: /cover|guard/ }).first().waitFor();
  await page.getByRole("tab", { name: "Goals" }).click();
  await page.locator(".checklist li", { hasText: "Secure the area" }).getByRole("img", { name: /Met|Missed/ }).waitFor();
  await button(page, "Bookmark").click();
  await logged(page, "Bookmark");

  // The sergeant objects, and the trainee insists. If that comes too late to count, the order is given again.
  const isOrdered = async () => (await eventsOf("task")).some(({ task }) => task === "reinforce-eagle-1-6");
  while (!(await isOrdered())) {
    for (const words of ["Everyone move out.", "That's an order."]) {
      const since = (await api("events")).length;
      await enter(page, /^Speak as/, words);
      const said = await eventWhere("speech", ({ n, text }) => n >= since && text === words);
      await eventWhere("speech", ({ n, who }) => n > said.n && who === "sergeant");
    }
  }
  const { ending } = await eventWhere("ending", () => true);
  await page.waitForURL(/review\.html/);
  assert.equal(new URL(page.url()).searchParams.get("recording"), (await api("state")).recording_name);

  // Back from the review, the console keeps the result on show.
  const again = await open();
  await again.getByRole("region", { name: "Result" }).locator(".headline", { hasText: ending }).waitFor();
  await again.getByRole("link", { name: "Open the review" }).waitFor();
  await assertUsable(again);
  await again.keyboard.press("x");
  await stateWhere(({ setup, phase, loading }) => setup.trainee === "2" && phase === "ready" && !loading);
  await again.locator("header", { hasText: HOSTILE }).waitFor();
  await button(again, "Desk").click();
  await again.getByText("What is said and done appears here.").waitFor();
});

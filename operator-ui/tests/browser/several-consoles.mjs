// An instructor whose connection fails, beside an observer whose does not.

import assert from "node:assert/strict";

import { api, assertUsable, begin, button, enter, eventsOf, eventWhere, HOSTILE, inBrowser, logged, showsPhase, until } from "./console.mjs";

await inBrowser(async (open) => {
  let isCut = false;
  /** @type {import("playwright-core").WebSocketRoute[]} */
  const sockets = [];
  const page = await open({
    before: (page) =>
      page.routeWebSocket(/\/api\/live/, async (socket) => {
        if (isCut) await socket.close();
        else sockets.push(socket, socket.connectToServer());
      }),
  });
  await button(page, "Pair a tablet").click();
  await page.getByRole("img", { name: /QR code/ }).evaluate((/** @type {HTMLImageElement} */ code) => code.decode());
  const observerUrl = (await page.locator(".pairing .prose").textContent()) ?? "";
  await button(page, "Close").click();
  const observer = await open({ url: observerUrl });
  await observer.getByText("Observer: watching only").waitFor();

  await begin(page);
  await enter(page, "Note for the review", HOSTILE);
  await logged(observer, HOSTILE);
  assert.equal(await observer.locator("#page :is(script, img[onerror])").count(), 0);
  assert.equal(await observer.locator("header button, [data-cue], .text-form, .hold, .panel-head select").count(), 0);
  /** @type {string[]} */
  const posts = [];
  observer.on("request", (request) => request.method() === "POST" && posts.push(request.url()));
  for (const key of ["Escape", "p", "1", "g", "h", "b", "w", "o", "x", "k", "v"]) await observer.keyboard.press(key);
  await assertUsable(observer);
  assert.deepEqual(posts, []);
  assert.equal(await observer.evaluate(async () => (await fetch(`api/commands${location.search}`, { method: "POST", body: '{"command": "pause"}' })).status), 403);

  // The first answer is lost on its way back, so the command is sent again.
  let attempts = 0;
  await page.route(/\/api\/commands/, async (route) => {
    const response = await route.fetch();
    await ((attempts += 1) === 1 ? route.abort() : route.fulfill({ response }));
  });
  await page.locator('[data-cue="explosion"]').click();
  await until("the second attempt", () => Promise.resolve(attempts >= 2));

  isCut = true;
  await Promise.all(sockets.map((socket) => socket.close()));
  await page.getByText("No connection to Cyclorama").waitFor();
  const other = await open();
  await enter(other, /^Speak as/, "Sergeant, what happened?");
  await eventWhere("speech", ({ who }) => who === "sergeant");
  await logged(other, "Sergeant, what happened?");
  await button(other, "Pause").click();
  await logged(observer, "Paused");
  assert.equal(await page.locator("#log", { hasText: "what happened?" }).count(), 0);

  isCut = false;
  await showsPhase(page, "paused");
  await logged(page, "Paused");
  assert.deepEqual(await page.locator(".entry").allTextContents(), await observer.locator(".entry").allTextContents());
  assert.equal((await eventsOf("cue")).filter(({ cue }) => cue === "explosion").length, 1);

  const { links } = await api("pairing");
  assert.equal(observerUrl, links.find(({ rights }) => rights === "observer")?.url);
  await page.getByRole("tab", { name: "Room" }).click();
  await button(page, "Pair a tablet").click();
  await button(page, "Make new codes…").click();
  await button(page, "Make new codes").click();
  await observer.getByText("This address has no valid token").waitFor();
  await page.waitForURL((url) => !links.some((link) => link.url === url.href));
  await logged(page, "Paused");
});

// A room with --tls. Node trusts its certificate alone, so its requests also show that the certificate fits the address.

import assert from "node:assert/strict";

import { api, button, inBrowser, showsPhase } from "./console.mjs";

await inBrowser(async (open) => {
  const page = await open();
  await button(page, "Pair a tablet").click();
  await button(page, "Instructor: runs the room").click();
  const url = (await api("pairing")).links.find(({ rights }) => rights === "instructor")?.url ?? "";
  assert.match(url, /^https:/);
  await page.getByText(url).waitFor();

  const tablet = await open({ url });
  await button(tablet, "Start").click();
  await showsPhase(page, "running");
  const invitation = (await api("invitation")).links[0]?.url ?? "";
  assert.match(invitation, /^https:/);
  await button(await open({ url: invitation }), "Take the seat").waitFor();
  await assert.rejects(fetch(url.replace("https:", "http:")));
});

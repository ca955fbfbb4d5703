// The room has started after a run that was killed.

import assert from "node:assert/strict";

import { api, assertUsable, button, inBrowser, showsPhase } from "./console.mjs";

await inBrowser(async (open) => {
  const [page, { unfinished }] = [await open(), await api("state")];
  const offer = page.getByRole("region", { name: "Unfinished run" });
  await offer.getByText(/, with Visitor\./).waitFor();
  await button(page, "Dismiss").waitFor();
  await assertUsable(page);

  await button(page, /^Try again from/).click();
  await showsPhase(page, "paused");
  await offer.waitFor({ state: "detached" });
  assert.equal((await api("state")).t, unfinished?.t);
});

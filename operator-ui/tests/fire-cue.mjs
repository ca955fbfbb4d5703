// Opens the console, clicks a cue's button once it is enabled, and waits until the transcript shows the cue.

import { launchChromium } from "./browser.mjs";

const DEADLINE_MS = 120_000;

const [url, cue] = process.argv.slice(2);
if (url === undefined || cue === undefined) {
  console.error("usage: node fire-cue.mjs URL CUE");
  process.exit(2);
}

const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(DEADLINE_MS);
  page.on("pageerror", (error) => {
    console.error(error);
    process.exitCode = 1;
  });
  // A second view, drawn in software, would only slow the room.
  await page.route(/\/api\/monitor\/picture/, (route) => route.abort());
  await page.goto(url);
  await page.locator(".desk, #refused").waitFor();
  if (await page.locator("#refused").isVisible()) throw new Error("the console refused the token");

  const button = page.locator(`button[data-cue=${JSON.stringify(cue)}]`);
  if ((await button.count()) === 0) throw new Error(`the console has no button for the cue ${cue}`);
  const entries = page.locator(`#log [data-fired-cue=${JSON.stringify(cue)}][data-by="instructor"]`);
  const earlier = await entries.count();
  await button.click();
  await entries.nth(earlier).waitFor();
} finally {
  await browser.close();
}

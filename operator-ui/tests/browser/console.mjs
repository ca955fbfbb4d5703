// What the console's tests share. Each is given the address of a room that a test in tests/ has started.

import assert from "node:assert/strict";

import { AxeBuilder } from "@axe-core/playwright";

import { launchChromium } from "../browser.mjs";

/** @import { Page } from "playwright-core" */
/** @import { EventOf, ExerciseEvent, Invitation, MindView, Pairing, State, World } from "../../src/shared/types" */

/** Only a failing test waits this long. */
const DEADLINE_MS = 180_000;
const MOST_TABS = 150;

export const LAPTOP = { width: 1920, height: 1080 };
const TABLET = { width: 1024, height: 768 };
export const PHONE = { width: 390, height: 760 };
export const HOSTILE = `<img src=x onerror="document.title='owned'"><script>document.title='owned'</script>`;

/** The second argument, a WAV file, plays over and over as the microphone. */
export const microphoneFlags = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream", `--use-file-for-fake-audio-capture=${process.argv[3] ?? ""}`];

const address = process.argv[2] ?? assert.fail("the first argument is the console's address");

/**
 * @template {"state" | "events" | "world" | "minds" | "pairing" | "invitation"} Route
 * @param {Route} route
 * @returns {Promise<{state: State, events: ExerciseEvent[], world: World, minds: MindView[], pairing: Pairing, invitation: Invitation}[Route]>}
 */
export async function api(route) {
  const response = await fetch(address.replace("/?", `/api/${route}?`));
  // eslint-disable-next-line @typescript-eslint/no-unsafe-return -- The API's description gives each route's type.
  return response.json();
}

/**
 * @template Found
 * @param {string} what
 * @param {() => Promise<Found | undefined | null | false>} look
 */
export async function until(what, look) {
  for (const began = Date.now(); Date.now() - began < DEADLINE_MS; ) {
    const found = await look();
    if (found) return found;
    await new Promise((resume) => setTimeout(resume, 100));
  }
  throw new Error(`gave up waiting for ${what}`);
}

/** @param {(state: State) => unknown} holds */
export const stateWhere = (holds) => until(String(holds), () => api("state").then((state) => Boolean(holds(state)) && state));

/**
 * @template {ExerciseEvent["type"]} Type
 * @param {Type} type
 */
export const eventsOf = async (type) => /** @type {EventOf<Type>[]} */ ((await api("events")).filter((event) => event.type === type));

/**
 * @template {ExerciseEvent["type"]} Type
 * @param {Type} type
 * @param {(event: EventOf<Type>) => unknown} holds
 */
export const eventWhere = (type, holds) => until(`${type}: ${String(holds)}`, async () => (await eventsOf(type)).find(holds));

/** @type {(page: Page, name: string | RegExp) => import("playwright-core").Locator} */
export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** @type {(page: Page, text: string | RegExp) => Promise<void>} */
export const logged = (page, text) => page.locator("#log .entry", { hasText: text }).first().waitFor();

/** @type {(page: Page, phase: string) => Promise<void>} */
export const showsPhase = (page, phase) => page.locator(`body[data-phase="${phase}"]`).waitFor();

/**
 * axe finds no serious fault, nothing lies outside the window, and buttons are large enough for a finger.
 * @param {Page} page
 */
export async function assertUsable(page) {
  const { violations } = await new AxeBuilder({ page }).exclude(".map svg").options({ resultTypes: ["violations"] }).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)), []);
  const faults = await page.evaluate(() => {
    const { scrollWidth, scrollHeight } = document.body;
    const small = [...document.querySelectorAll("button")].filter(({ offsetHeight }) => offsetHeight > 0 && offsetHeight < 44);
    return [...(scrollWidth > innerWidth || scrollHeight > innerHeight ? ["the page overflows"] : []), ...small.map(({ textContent }) => textContent)];
  });
  assert.deepEqual(faults, []);
}

/**
 * Runs a test, which fails too if a page throws or breaks its security policy.
 * @param {(open: (options?: {url?: string, size?: typeof LAPTOP, before?: (page: Page) => Promise<unknown>}) => Promise<Page>) => Promise<void>} test
 * @param {string[]} flags
 */
export async function inBrowser(test, flags = []) {
  const browser = await launchChromium(flags);
  /** @type {string[]} */
  const errors = [];
  try {
    await test(async ({ url = address, size = TABLET, before } = {}) => {
      const page = await (await browser.newContext({ viewport: size, ignoreHTTPSErrors: true })).newPage();
      page.setDefaultTimeout(DEADLINE_MS);
      page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
      page.on("console", (message) => message.text().includes("Content Security Policy") && errors.push(message.text()));
      // Drawing pictures in software would take most of these tests' time. The monitor's own tests look at them.
      await page.route(/\/api\/(monitor|seat)\/(picture|frame|stretch)/, (route) => route.abort());
      await before?.(page);
      await page.goto(url);
      await page.locator('body[data-link="connected"] header, #refused, .lobby').waitFor();
      return page;
    });
    assert.deepEqual(errors, []);
  } finally {
    await browser.close();
  }
}

/**
 * Starts the exercise with the director held, so that nothing happens by itself.
 * @param {Page} page
 */
export async function begin(page) {
  await button(page, "Desk").click();
  await button(page, "Hold all").click();
  await button(page, "Start").click();
  await showsPhase(page, "running");
}

/**
 * @param {Page} page
 * @param {string | RegExp} field
 * @param {string} text
 */
export async function enter(page, field, text) {
  await page.getByRole("textbox", { name: field }).fill(text);
  await page.keyboard.press("Enter");
}

/**
 * Tabs to a control by the start of its name, and presses a key on it.
 * @param {Page} page
 * @param {string} name
 */
export async function tabTo(page, name, key = "Enter") {
  for (let tabs = 0; tabs < MOST_TABS; tabs += 1) {
    const step = await page.evaluate((name) => {
      const controls = [...document.querySelectorAll("button, input, select, [role=application]")].filter((each) => each.checkVisibility());
      const wanted = controls.find((each) => (each.ariaLabel ?? each.textContent).trim().toLowerCase().startsWith(name));
      if (!wanted || wanted === document.activeElement) return wanted && "there";
      return wanted.compareDocumentPosition(document.activeElement ?? wanted) & Node.DOCUMENT_POSITION_FOLLOWING ? "Shift+Tab" : "Tab";
    }, name.toLowerCase());
    if (step === "there") return page.keyboard.press(key);
    await page.keyboard.press(step ?? "Tab");
  }
  throw new Error(`Tab does not reach ${name}`);
}

// What tests see on the page, and do there.

import { execFileSync } from "node:child_process";
import { internalsOf } from "./browsers.mjs";
import { BINARY } from "./programs.mjs";
import { eventually } from "./waiting.mjs";

export const shows = (page, id, text) => page.locator(`#${id}`).filter({ hasText: text, visible: true }).waitFor();
export const last = (page, name) => page.heard.findLast((message) => name in message)?.[name];
/** The moves that the page has sent. */
export const moves = (page) => page.said.flatMap(({ actions }) => actions?.actions ?? []);
export const isRunning = (page) => last(page, "frame")?.stage.round?.flow === "running";

export const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement);

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Presses Tab until this has the focus. */
export async function tabTo(locator) {
  await locator.waitFor();
  await eventually(async () => {
    await press(locator.page(), "Tab");
    return hasFocus(locator);
  });
}

/** In Firefox `fill` fires no `change`, and adds to a number instead of replacing it. */
export async function retype(field, text) {
  await field.click();
  await field.page().keyboard.press("ControlOrMeta+a");
  await field.page().keyboard.type(text);
}

/** `page.screenshot` adds styles to the page, which Firefox reports as breaches of the page's policy. */
export function screenshot(page, options = {}) {
  internalsOf(page).delegate.shouldToggleStyleSheetToSyncAnimations = () => false;
  return page.screenshot({ caret: "initial", ...options });
}

export async function sit(page, name) {
  await page.fill("#name", name);
  await page.press("#name", "Enter");
  await shows(page, "ready", "Ready");
}

export async function dropUntilOver(page) {
  await eventually(async () => {
    await page.keyboard.press("Space");
    return last(page, "outcome");
  });
}

/** The report of the replay that a click downloads. */
export async function downloaded(page, click) {
  const [download] = await Promise.all([page.waitForEvent("download"), click()]);
  const report = execFileSync(BINARY, ["replay", await download.path(), "--json"], { encoding: "utf8" });
  // Firefox keeps it under its own name, where it could pass for the next download.
  await download.delete();
  return JSON.parse(report);
}

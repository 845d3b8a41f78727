// What tests see on the page, and do there.

import { execFileSync } from "node:child_process";
import { internalsOf } from "./browsers.mjs";
import { BINARY } from "./programs.mjs";
import { eventually } from "./waiting.mjs";

export const shows = (page, id, text) => page.locator(`#${id}`).filter({ hasText: text, visible: true }).waitFor();
export const last = (page, name) => page.heard.findLast((message) => name in message)?.[name];
export const myBoard = (page) => page.heard.findLast(({ board }) => board?.player === last(page, "welcome").you)?.board;
export const leftmost = (page) => Math.min(...myBoard(page).falling.cells.map(([x]) => x));
export const isRunning = (page) => last(page, "frame")?.stage.round?.flow === "running";

/** In Firefox `fill` fires no `change`, and adds to a number instead of replacing it. */
export async function retype(field, text) {
  await field.press("ControlOrMeta+a");
  await field.pressSequentially(text);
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

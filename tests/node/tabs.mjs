// What befalls a tab. Only `closeTab` works in Firefox too.

import { once } from "node:events";
import { internalsOf } from "./browsers.mjs";
import { eventually } from "./waiting.mjs";

/** Playwright's own session holds the page visible, and no other session can undo that. */
const sessionOf = (page) => internalsOf(page).delegate._mainFrameSession._client;
const send = (page, method, parameters) => sessionOf(page).send(method, parameters);

async function setHidden(page, isHidden) {
  await send(page, "Emulation.setFocusEmulationEnabled", { enabled: !isHidden });
  const { windowId } = await send(page, "Browser.getWindowForTarget");
  await send(page, "Browser.setWindowBounds", { windowId, bounds: { windowState: isHidden ? "minimized" : "normal" } });
  await eventually(async () => (await page.evaluate(() => document.hidden)) === isHidden, `document.hidden to be ${isHidden}`);
}

/**
 * Minimises the page's window. `blur` and `visibilitychange` fire, `document.hidden` is true, animation frames stop,
 * and timers fire once a second. Workers and sockets go on as before. Clicks and `waitForFunction` need frames.
 */
export const hide = (page) => setHidden(page, true);
export const show = (page) => setHidden(page, false);

/**
 * Hides the page and freezes it, as a browser does to save power. `freeze` fires, and then neither timers nor workers
 * run. Chromium closes the page's websockets, which the page learns on thawing. `evaluate` still answers.
 */
export async function freeze(page) {
  await hide(page);
  await send(page, "Page.setWebLifecycleState", { state: "frozen" });
}

/** `resume` fires, and the page is shown again. */
export async function thaw(page) {
  await send(page, "Page.setWebLifecycleState", { state: "active" });
  await show(page);
}

/**
 * Stops the page at its next statement, as a very long task does. No event warns it, and its sockets stay open but
 * silent. Its workers go on, and their messages wait. So does `evaluate`.
 */
export async function stall(page) {
  const session = sessionOf(page);
  await session.send("Debugger.enable");
  await Promise.all([once(session, "Debugger.paused"), session.send("Debugger.pause")]);
}

export const unstall = (page) => send(page, "Debugger.disable");

/** Closes the tab as its user does, so that `pagehide` fires. What the page says by then may be missing from `said`. */
export async function closeTab(page) {
  await Promise.all([page.waitForEvent("close"), page.close({ runBeforeUnload: true })]);
}

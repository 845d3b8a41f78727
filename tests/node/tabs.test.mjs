// What becomes of a player whose tab is hidden, frozen, closed, doubled or cut off.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { choose, chooseInMenu, openSheet } from "./controls.mjs";
import { duel, leftmost } from "./duel.mjs";
import { phone } from "./fingers.mjs";
import { madeUpPad, pad } from "./made_up_pad.mjs";
import { isRunning, last, moves, retype, shows, sit } from "./page.mjs";
import { scenario } from "./scenario.mjs";
import { closeTab, freeze, hide, show, thaw } from "./tabs.mjs";
import { eventually } from "./waiting.mjs";

/** Longer than the server bears with silence, and than a tab's hold on its seat lasts without renewal. */
const LONG_TICKS = 240;

const tick = (page) => last(page, "frame").stage.round.tick;
const whoIs = (page) => [last(page, "welcome").you, last(page, "welcome").name];

async function playsOn(page, board) {
  await eventually(async () => isRunning(page) && (await page.textContent("#status")) === "");
  const { pieces } = board().stats;
  await page.keyboard.press("Space");
  await eventually(() => board().stats.pieces === pieces + 1);
}

/** A script that fills a browser's storage as an earlier page did. */
const storing = (area, values) => Object.entries(values).map(([key, value]) => `${area}[${JSON.stringify(key)}] ??= ${JSON.stringify(JSON.stringify(value))};`).join("");

scenario("a hidden tab lets go of its keys, and keeps its socket and its seat even from a new tab", async (rig) => {
  const prepare = async (page) => {
    await openSheet(page, "Keys");
    await retype(page.getByLabel("ARR"), "0");
    await choose(page, "Close");
  };
  const { ada, watcher, board } = await duel(rig, await rig.serve(), { prepare });
  const sockets = ada.sockets.length;
  await ada.keyboard.down("ArrowLeft");
  await eventually(() => leftmost(board()) === 0);
  await hide(ada);
  const hiddenAt = tick(watcher);
  await eventually(() => tick(watcher) > hiddenAt + LONG_TICKS);
  const second = await rig.openBeside(ada, ada.url());
  await eventually(() => last(second, "welcome"));
  assert.equal(second.said.find(({ join }) => join).join.seat, null);
  await show(ada);
  await playsOn(ada, board);
  await ada.keyboard.press("c");
  await eventually(() => board().hold);
  assert.ok(leftmost(board()) >= 3);
  assert.equal(ada.sockets.length, sockets);
  assert.ok(!watcher.heard.some(({ roster }) => roster?.seats.some(({ presence }) => presence === "away")));
});

scenario("a frozen tab gets its seat back, and plays on", async (rig) => {
  const { ada, watcher, board } = await duel(rig, await rig.serve());
  const before = whoIs(ada);
  await freeze(ada);
  await shows(watcher, "status", "Paused: ada is away");
  ada.heard.length = 0;
  await thaw(ada);
  await playsOn(ada, board);
  assert.deepEqual(whoIs(ada), before);
  rig.forgiveLostSockets();
});

scenario("a new tab takes over from a frozen one, which watches once it thaws", async (rig) => {
  const { ada, watcher, board } = await duel(rig, await rig.serve());
  const before = whoIs(ada);
  await freeze(ada);
  // By then the frozen tab's hold on the seat has run out.
  await shows(watcher, "status", /ada is away, and forfeits in (1\d|2[0-6]) s/);
  const second = await rig.openBeside(ada, ada.url());
  await playsOn(second, board);
  const sockets = second.sockets.length;
  await thaw(ada);
  await shows(ada, "facts", "2 watching");
  await playsOn(second, board);
  assert.deepEqual([whoIs(second), second.sockets.length], [before, sockets]);
  rig.forgiveLostSockets();
});

scenario("whoever closes their tab in a duel and opens the link again has the same seat and name", async (rig) => {
  const { ada, watcher, board } = await duel(rig, await rig.serve());
  const [before, link] = [whoIs(ada), ada.url()];
  await closeTab(ada);
  await shows(watcher, "status", "Paused: ada is away");
  const again = await rig.openBeside(ada, link);
  await playsOn(again, board);
  assert.deepEqual(whoIs(again), before);
  rig.forgiveLostSockets();
}, { inFirefox: true });

scenario("a second tab beside a live one watches, and takes no seat even when it is reloaded", async (rig) => {
  const { ada, board } = await duel(rig, await rig.serve());
  const sockets = ada.sockets.length;
  const second = await rig.openBeside(ada, ada.url());
  for (const arrive of [() => {}, () => second.reload()]) {
    await arrive();
    await shows(second, "facts", "2 watching");
    assert.ok(await second.isVisible("#entry"));
  }
  await closeTab(second);
  await playsOn(ada, board);
  assert.equal(ada.sockets.length, sockets);
  rig.forgiveLostSockets();
}, { inFirefox: true });

scenario("the name and the identity that the first release's page stored are still used", async (rig) => {
  const link = `${await rig.serve()}/r/main`;
  const earlier = await rig.open(link);
  await sit(earlier, "Ada L");
  const { server, identity } = await eventually(() => last(earlier, "welcome").seat && last(earlier, "welcome"));
  await openSheet(earlier, "Watch instead");
  await shows(earlier, "seats-title", "0 of 8");
  await closeTab(earlier);
  const ada = await rig.open(link, {}, storing("localStorage", { "linefeud name": "Ada L", [`linefeud identity ${server} Ada L`]: identity }));
  await ada.getByRole("button", { name: "Play", exact: true }).click();
  const welcome = await eventually(() => last(ada, "welcome")?.seat && last(ada, "welcome"));
  assert.deepEqual([welcome.name, welcome.identity], ["Ada L", identity]);
});

scenario("the seat and the keys that the first release's page stored are still used", async (rig) => {
  const { ada: earlier, board } = await duel(rig, await rig.serve());
  const [before, link, { seat }] = [whoIs(earlier), earlier.url(), last(earlier, "welcome")];
  await closeTab(earlier);
  const ada = await rig.open(link, {}, [
    storing("sessionStorage", { "linefeud seat / main": { name: "ada", role: "player", seat } }),
    storing("localStorage", { "linefeud settings": { keys: { step_down: ["KeyJ"] }, timings: { softDrop: 0 } } }),
  ].join(""));
  await playsOn(ada, board);
  assert.deepEqual(whoIs(ada), before);
  await ada.keyboard.press("j");
  await eventually(() => moves(ada).includes("drop_to_floor"));
});

scenario("the pinned preferences, and a seat that a closed tab has shared, are still used", async (rig) => {
  const { localStorage: pinned } = JSON.parse(readFileSync(new URL("../formats/browser.json", import.meta.url), "utf8"));
  const link = `${await rig.serve()}/r/main`;
  const earlier = await rig.open(link);
  await sit(earlier, "ada");
  const seat = await eventually(() => last(earlier, "welcome").seat);
  await closeTab(earlier);
  const shared = { [`linefeud shared seat / main ${seat}`]: { name: "ada", tab: 1, until: Date.now() } };
  const ada = await rig.open(link, phone(1024, 768), `${storing("localStorage", { ...pinned, ...shared })}(${madeUpPad})();`);
  await eventually(() => last(ada, "welcome")?.seat === seat);
  const look = await ada.evaluate(() => {
    const { classList, dataset } = document.documentElement;
    return [classList.contains("colour-blind"), classList.contains("swapped"), dataset.touch];
  });
  assert.deepEqual(look, [true, true, "gestures"]);
  await chooseInMenu(ada, "Settings");
  assert.deepEqual([await ada.getByLabel("Volume").inputValue(), await ada.locator("#sheet").getByLabel("Sound").isChecked()], ["30", false]);
  await choose(ada, "Close");
  await pad(ada, "plugIn");
  await chooseInMenu(ada, "Keys");
  await shows(ada, "sheet", "HoldLT+");
  rig.forgiveLostSockets();
});

scenario("in an outage no socket is tried until the server answers", async (rig) => {
  const proxy = await rig.proxy(await rig.serve());
  const ada = await rig.open(`${proxy.address}/r/main`);
  await sit(ada, "ada");
  await eventually(() => last(ada, "welcome")?.seat);
  const [before, sockets] = [whoIs(ada), ada.sockets.length];
  proxy.goDown();
  await shows(ada, "status", /Reconnecting for ([2-9]|\d\d) s/);
  assert.ok(proxy.refusals > 0);
  assert.equal(ada.sockets.length, sockets);
  ada.heard.length = 0;
  proxy.comeBack();
  await eventually(() => last(ada, "welcome")?.seat);
  assert.deepEqual([whoIs(ada), ada.sockets.length], [before, sockets + 1]);
  rig.forgiveLostSockets();
}, { inFirefox: true });

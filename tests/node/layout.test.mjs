// Every screen, from a small phone to 4K, with few and with many of the longest names.

import assert from "node:assert/strict";
import { buttonIn, chooseInMenu } from "./controls.mjs";
import { LAPTOP, layoutFaults, LONGEST_ROOM, longName, PHONE, resize, SIDEWAYS_PHONE, SMALL_PHONE, textsInView, TV } from "./layout.mjs";
import { isRunning, last, shows, sit } from "./page.mjs";
import { largeBoards, largeInitials, watchPainting } from "./painting.mjs";
import { scenario } from "./scenario.mjs";
import { eventually } from "./waiting.mjs";

const PHONES = { kind: "phones", sizes: [SMALL_PHONE, PHONE, SIDEWAYS_PHONE], options: { viewport: SMALL_PHONE, isMobile: true, hasTouch: true } };
const SCREENS = { kind: "large screens", sizes: [LAPTOP, TV], options: { viewport: LAPTOP } };

/** Runs in the page. A result lasts a few seconds, so the page's clock stops at it, and its socket falls silent. */
function stopAtResult() {
  let stoppedAt = null;
  const now = performance.now.bind(performance);
  performance.now = () => stoppedAt ?? now();
  new MutationObserver(() => (stoppedAt ??= document.querySelector("#result:not([hidden])") && now()))
    .observe(document, { subtree: true, attributeFilter: ["hidden"] });
  window.WebSocket = class extends WebSocket {
    constructor(...parameters) {
      super(...parameters);
      for (const kind of ["message", "close", "error"]) this.addEventListener(kind, (event) => stoppedAt && event.stopImmediatePropagation());
    }
  };
}

const openWatcher = (rig, link, options) => rig.open(link, { ...options, isUnobserved: true }, `(${watchPainting})(); (${stopAtResult})();`);
const slowBots = (rig, link, initial, count) => rig.run(`bot ${link} --name ${longName(initial)} --count ${count} --level 1 --pps 0.01`);

async function closeSheet(page) {
  await page.click("#close-sheet");
  await page.locator("#sheet").waitFor({ state: "hidden" });
}

async function assertResultLeavesBoards(page, sizes) {
  for (const size of sizes) {
    await resize(page, size);
    const [boards, result] = await Promise.all(["#boards", "#result"].map((id) => page.locator(id).boundingBox()));
    assert.ok(result.x >= boards.x + boards.width || result.y >= boards.y + boards.height, `the result is clear of the boards at ${size.width}`);
    assert.ok((await largeBoards(page)).length > 0, `a final board is drawn at ${size.width}`);
  }
}

for (const { kind, sizes, options } of [PHONES, SCREENS]) {
  for (const [count, format] of [[2, "free_for_all"], [8, "teams"], [30, "free_for_all"]]) {
    const crowd = `${count}${format === "teams" ? " in teams" : ""}`;

    scenario(`on ${kind} every screen holds ${crowd} with the longest names`, async (rig) => {
      const faults = [];
      const check = async (page, title) => faults.push(...await layoutFaults(page, sizes, `${crowd}, ${title}`));
      // Otherwise the bots would start without the leader.
      const address = await rig.serve(`--name ${longName("S")} --seats ${count + 1} --min-players ${count}`);
      const link = `http://${address}/r/${LONGEST_ROOM}`;
      const leader = await rig.open(link, options);
      const checkSheet = async (title) => {
        await check(leader, `the sheet ${title}`);
        await closeSheet(leader);
      };
      await sit(leader, longName("A"));
      if (format === "teams") {
        await chooseInMenu(leader, "Options");
        await leader.getByLabel("Format").selectOption(format);
        await buttonIn(leader, "sheet", "Apply").click();
      }
      const bots = slowBots(rig, link, "M", count - 1);
      await shows(leader, "seats-title", `${count} of`);
      await check(leader, "the lobby");

      // These are the same whoever is there.
      for (const title of count === 2 ? ["Add a bot", "Options", "Invite", "Keys", "Settings", "Help"] : []) {
        await chooseInMenu(leader, title);
        await checkSheet(title);
      }
      await chooseInMenu(leader, "Players");
      await check(leader, "the sheet Players");
      await buttonIn(leader, "sheet", "Manage").last().click();
      await shows(leader, "sheet-title", "MWW");
      await checkSheet("Manage");

      const watcher = await openWatcher(rig, link, options);
      await shows(watcher, "seats-title", `${count} of`);
      await leader.click("#ready");
      await eventually(() => isRunning(leader));
      await check(leader, "playing");
      await check(watcher, "watching");

      await Promise.all([leader, watcher].map((page) => resize(page, sizes[0])));
      bots.kill("SIGINT");
      await shows(watcher, "result", /wins?/);
      await check(watcher, "the result");
      await assertResultLeavesBoards(watcher, sizes);
      await watcher.close();

      await shows(leader, "last-round", "Round 1");
      await check(leader, "the lobby after a round");
      await chooseInMenu(leader);
      await check(leader, "the menu");
      await leader.locator("#sheet").getByRole("button", { name: "Round 1" }).click();
      await checkSheet("Last round");
      await chooseInMenu(leader, "Standings");
      await checkSheet("Standings");
      await chooseInMenu(leader, "Replays");
      await shows(leader, "sheet", "Won by");
      await check(leader, "the sheet Replays");
      await buttonIn(leader, "sheet", "Watch").click();
      await buttonIn(leader, "viewer", "Copy").waitFor();
      await check(leader, "the viewer");
      await buttonIn(leader, "viewer", "Result").click();
      await buttonIn(leader, "viewer", "Back to the boards").waitFor();
      await check(leader, "the viewer's result");

      const home = await rig.openBeside(leader, address);
      await Promise.all([shows(home, "rooms", LONGEST_ROOM), shows(home, "standings", "AWW")]);
      await check(home, "the front page");
      assert.deepEqual(faults, []);
    });
  }
}

scenario("the check finds text that is clipped, a page that is too wide, and a button that is covered or cut off", async (rig) => {
  const page = await rig.open(`${await rig.serve()}/r/main`, PHONES.options);
  await sit(page, longName("A"));
  await shows(page, "seats", "AWW");
  const faultsWith = async (selector, style) => {
    await page.locator(selector).evaluate((element, style) => Object.assign(element.style, style), style);
    const faults = await layoutFaults(page, [SMALL_PHONE], "broken");
    await page.locator(selector).evaluate((element) => (element.style.cssText = ""));
    return faults.join("\n");
  };
  assert.equal(await faultsWith("#lobby", {}), "");
  assert.match(await faultsWith("#seats .name", { maxWidth: "3em" }), /clipped: span in #seats/);
  assert.match(await faultsWith("#summary", { height: "0", overflow: "hidden" }), /clipped: p in #summary/);
  assert.match(await faultsWith("#seats", { width: "400px" }), /overflows: ul in #seats/);
  assert.match(await faultsWith("#boards", { display: "block", position: "fixed", inset: "0" }), /out of reach: button in #ready/);
  assert.match(await faultsWith("#lobby", { overflow: "hidden" }), /out of reach: button in #invite/);
});

scenario("a round of 30 ends with both finalists large on a phone, and with every place in view on a laptop", async (rig) => {
  const link = `http://${await rig.serve("--seats 30 --min-players 30")}/r/main`;
  const phone = await rig.open(link, { ...PHONES.options, viewport: PHONE }, watchPainting);
  const laptop = await openWatcher(rig, link, SCREENS.options);
  const [, second, others] = [slowBots(rig, link, "A", 1), slowBots(rig, link, "B", 1), slowBots(rig, link, "M", 28)];
  await eventually(() => isRunning(phone));
  await phone.locator("#ranking td.name").first().tap();
  await shows(phone, "status", "You pick the focus");
  assert.doesNotMatch(await phone.innerText("body"), /Space|click/);

  others.kill("SIGINT");
  await shows(phone, "ranking", /^2 left/);
  await eventually(async () => (await largeInitials(phone)) === "A,B", "both finalists to be large");

  second.kill("SIGINT");
  await shows(laptop, "result", "wins");
  assert.equal((await textsInView(laptop.locator("#result li"))).length, 30);
  const winner = (await largeBoards(laptop)).find(({ texts }) => texts.some((text) => text.startsWith("AWW")));
  assert.ok(winner.texts.join().includes("WINNER"));

  await eventually(() => last(phone, "frame").stage === "lobby");
  await shows(phone, "last-round", "Round 1");
  assert.doesNotMatch(await phone.innerText("body"), /Space|You pick/);
  for (const time of ["at first", "after it was left at its end"]) {
    await phone.locator("#orders").getByRole("button", { name: "Round 1" }).click();
    await shows(phone, "sheet-title", "Last round");
    assert.equal((await textsInView(phone.locator("#sheet td.name")))[0]?.[0], "A", time);
    await buttonIn(phone, "sheet", "Download the replay").scrollIntoViewIfNeeded();
    await closeSheet(phone);
  }

  await laptop.reload();
  await shows(laptop, "last-round", "Round 1");
  assert.equal((await textsInView(laptop.locator("#last-round li"))).length, 30);
});

// The page in real Chromium, against the real server.

import assert from "node:assert/strict";
import { onLan } from "./browsers.mjs";
import { choose, openSheet } from "./controls.mjs";
import { duel, leftmost } from "./duel.mjs";
import { downloaded, dropUntilOver, isRunning, last, moves, press, retype, shows, sit, tabTo } from "./page.mjs";
import { scenario } from "./scenario.mjs";
import { eventually } from "./waiting.mjs";

const HTML = "<img src=x>&amp;";

scenario("a browser plays a terminal while another watches, and all name the same winner", async (rig) => {
  const address = await rig.serve();
  const [ada, eve] = [await rig.open(`${address}/r/main`), await rig.open(`${address}/r/main`)];
  await sit(ada, "ada");
  const bob = rig.terminal(`join ${address} --name bob --ready`);
  await shows(eve, "seats", "bob");
  await ada.keyboard.press("Enter");
  await eventually(() => isRunning(ada));
  await dropUntilOver(ada);
  await Promise.all([shows(ada, "result", "bob wins"), shows(eve, "result", "bob wins"), bob.waitFor("bob wins")]);
  assert.deepEqual((await downloaded(eve, () => eve.keyboard.press("v"))).winners, ["bob"]);
  await openSheet(ada, "Replays");
  assert.deepEqual((await downloaded(ada, () => ada.click("#sheet >> text=Download"))).winners, ["bob"]);
  const home = await rig.open(address);
  await Promise.all([shows(home, "rooms", "ada, bob"), shows(home, "standings", /^Tonight.*bob11.*ada01.*All time/)]);
  assert.deepEqual([ada, eve, home].flatMap((page) => page.requested).filter((url) => !url.includes(`//${onLan(address)}/`)), []);
}, { inFirefox: true });

scenario("a reload and a cut link keep the seat, and the keys work on", async (rig) => {
  const address = await rig.serve();
  const proxy = await rig.proxy(address);
  const { ada, board } = await duel(rig, address, { proxy });
  const { you } = last(ada, "welcome");
  for (const [pieces, interrupt] of [[1, () => {}], [2, () => ada.reload()], [3, proxy.cut]]) {
    await interrupt();
    await eventually(() => ada.heard.filter(({ round }) => round).length === pieces && isRunning(ada));
    await eventually(async () => (await ada.textContent("#status")) === "");
    await ada.keyboard.press("Space");
    await eventually(() => board().stats.pieces === pieces);
    assert.deepEqual([last(ada, "welcome").you, last(ada, "roster").seats.length], [you, 2]);
  }
  rig.forgiveLostSockets();
}, { inFirefox: true });

scenario("a name and chat made of HTML show as typed", async (rig) => {
  const address = await rig.serve();
  const [ada, home] = [await rig.open(`${address}/r/main`), await rig.open(address)];
  await sit(ada, HTML);
  await ada.keyboard.press("t");
  await ada.keyboard.type("<script>alert(1)</script>\n");
  await Promise.all([shows(ada, "seats", HTML), shows(ada, "lines", `${HTML}: <script>alert(1)</script>`), shows(home, "rooms", HTML)]);
  for (const page of [ada, home]) assert.equal(await page.locator("main img, aside img, body script").count(), 0);
});

scenario("held keys repeat by the DAS and ARR that the browser keeps, until the tab is hidden", async (rig) => {
  const prepare = async (page) => {
    await openSheet(page, "Keys");
    await retype(page.getByLabel("DAS"), "600");
    await retype(page.getByLabel("ARR"), "0");
    await page.getByLabel("Add a key: Move left").click();
    await page.keyboard.press("j");
    await page.reload();
    await shows(page, "ready", "Ready");
  };
  const { ada, board } = await duel(rig, await rig.serve(), { prepare });
  await ada.keyboard.press("j");
  await ada.keyboard.down("j");
  await eventually(() => leftmost(board()) === 0);
  assert.deepEqual(moves(ada).slice(0, 3), ["left", "left", "left_wall"]);
  await ada.keyboard.press("Space");
  await eventually(() => board().stats.pieces === 1 && leftmost(board()) === 0, "the next piece to find DAS charged");
  await ada.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await ada.keyboard.press("Space");
  await ada.keyboard.press("c");
  await eventually(() => board().stats.pieces === 2 && board().hold);
  assert.ok(leftmost(board()) >= 3);
}, { inFirefox: true });

scenario("a fast run of drops names each piece rightly on a slow link", async (rig) => {
  const address = await rig.serve();
  const { ada, board } = await duel(rig, address, { proxy: await rig.proxy(address, 150) });
  for (const key of ["s", "Space", "f", "Space", "Space", "s", "Space"]) await ada.keyboard.press(key);
  await eventually(() => board().stats.pieces === 4);
  assert.equal(last(ada, "own_board").epoch.count, 0);
});

scenario("a stray key gives no order, and a chosen one is obeyed", async (rig) => {
  const address = await rig.serve();
  const [ada, bob] = [await rig.open(`${address}/r/main`), await rig.open(`${address}/r/main`)];
  await sit(ada, "ada");
  await sit(bob, "bob");
  const manage = ada.locator("#seats li", { hasText: "bob" }).getByText("Manage");
  for (const keys of [["ArrowDown", "b"], ["Enter"]]) {
    await tabTo(manage);
    await press(ada, ...keys);
  }
  await shows(ada, "sheet", "Attack share, now 100%");
  await press(ada, "Enter", "ArrowDown", "k");
  await ada.getByText("50%", { exact: true }).click();
  await shows(bob, "seats", "50%");
  await manage.click();
  await ada.click("text=Make leader");
  await shows(bob, "orders", "Add a bot");
  const player = last(bob, "welcome").you;
  assert.deepEqual(ada.said.flatMap(({ order }) => order ?? []), [{ set_share: [player, 50] }, { hand_over: player }]);
});

scenario("the leader sets up teams and bots, and a player aims and pauses", async (rig) => {
  const ada = await rig.open(`${await rig.serve()}/r/Game%20Night/`);
  await sit(ada, "ada");
  assert.ok(ada.url().endsWith("/r/game-night"));
  await ada.click("#orders >> text=Options");
  await ada.getByLabel("Format").selectOption("teams");
  await ada.click("text=Apply");
  await ada.click("text=Team Red");
  await shows(ada, "seats", "Team Blue");
  for (const seats of [2, 3, 4]) {
    await ada.click("#orders >> text=Add a bot");
    await choose(ada, "for a first game");
    await shows(ada, "seats-title", `${seats} of 8`);
  }
  await ada.click("#ready");
  await shows(ada, "status", "random ►");
  await ada.keyboard.press("4");
  await shows(ada, "status", "weakest ►");
  await ada.keyboard.press("5");
  await shows(ada, "status", "chosen ►");
  await ada.keyboard.press("p");
  await shows(ada, "status", "Paused · P resumes");
  await ada.keyboard.press("p");
  await shows(ada, "status", "Resuming in");
});

scenario("passwords are asked for, and reach no link and no log", async (rig) => {
  const address = await rig.serve("--password sésame");
  for (const pps of [1, 30]) rig.run(`bot ${address} --password sésame --room den --room-password hunter2 --pps ${pps}`);
  const eve = await rig.open(address);
  const answer = async (question, text) => {
    await shows(eve, "password", question);
    await eve.fill("#password-field", text);
    await eve.press("#password-field", "Enter");
  };
  await answer("This server needs a password", "barley");
  await answer("wrong password", "sésame");
  await eve.click("#rooms >> text=den");
  await answer("The room den needs a password", "hunter2");
  await shows(eve, "result", "wins");
  await openSheet(eve, "Replays");
  assert.equal((await downloaded(eve, () => eve.click("#sheet >> text=Download"))).room, "den");
  assert.doesNotMatch(eve.requested.join() + rig.server.log, /same|barley|hunter2/);
  rig.forgiveStatus(401);
}, { inFirefox: true });

scenario("a crowd has a ranking, and keys take the focus from the director", async (rig) => {
  const address = await rig.serve("--seats 20 --min-players 20");
  rig.run(`bot ${address} --name b --count 19 --level 1`);
  const quitter = rig.run(`bot ${address} --name quitter`);
  const eve = await rig.open(`${address}/r/main`);
  await eventually(() => isRunning(eve));
  quitter.kill("SIGINT");
  await shows(eve, "ranking", /19 left.*quitter out/);
  await eve.keyboard.press("ArrowRight");
  await shows(eve, "status", "You pick the focus");
  const [chosen] = await eventually(() => eve.said.findLast(({ focus }) => focus)?.focus);
  await eventually(() => eve.heard.findLast(({ board, thumbnail }) => (board ?? thumbnail)?.player === chosen).board);
});

scenario("an overlay is transparent and bare", async (rig) => {
  const address = await rig.serve();
  rig.run(`bot ${address} --count 2`);
  const overlay = await rig.open(`${address}/r/main?overlay`);
  await overlay.locator("#boards").waitFor();
  assert.equal(await overlay.locator("button, input, a").filter({ visible: true }).count(), 0);
  const backgrounds = await overlay.evaluate(() => [document.documentElement, document.body].map((each) => getComputedStyle(each).backgroundColor));
  assert.deepEqual(backgrounds, ["rgba(0, 0, 0, 0)", "rgba(0, 0, 0, 0)"]);
  await overlay.waitForFunction(() => {
    const canvas = document.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data[3] === 0 && data.includes(255);
  });
  rig.errors = rig.errors.filter((error) => !error.includes("willReadFrequently"));
});

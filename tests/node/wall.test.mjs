// The pages that are only looked at: the wall, and a stream's overlay.

import assert from "node:assert/strict";
import { onLan } from "./browsers.mjs";
import { buttonIn, chooseInMenu } from "./controls.mjs";
import { LAPTOP, layoutFaults, LONGEST_ROOM, longName, resize, textsInView, TV } from "./layout.mjs";
import { isRunning, last, retype, shows, sit } from "./page.mjs";
import { largeBoards, largeInitials, paintedBoards, watchPainting } from "./painting.mjs";
import { contrastOfLightText, scanned } from "./pictures.mjs";
import { scenario } from "./scenario.mjs";
import { eventually } from "./waiting.mjs";

/** Runs in the page, so that a list turns its pages sooner. */
function hurryIntervals() {
  const repeat = setInterval;
  window.setInterval = (action, ms) => repeat(action, Math.min(ms, 500));
}

const openWall = (rig, link, script = watchPainting) => rig.open(`${link}?wall`, { viewport: LAPTOP }, script);
const slowBots = (rig, link, name, count = 1) => rig.run(`bot ${link} --name ${name} --count ${count} --level 1 --pps 0.01`);
const codeBox = (page, id) => page.locator(`#${id} .qr svg`).boundingBox();
const hasRunASecond = (page) => isRunning(page) && last(page, "frame").stage.round.tick >= 60;
const finishTexts = async (page) => (await paintedBoards(page, "wall-finish")).flatMap(({ texts }) => texts).join(" ");

async function assertNothingToOperate(page) {
  assert.equal(await page.locator("input, kbd, a, button:not(#sound)").filter({ visible: true }).count(), 0);
  assert.doesNotMatch(await page.innerText("body"), /Space|Enter|F1|click|\btap\b|press|type a name/i);
}

scenario("the wall shows how to join and who is ready, and in a set the score and a small code", async (rig) => {
  const address = await rig.serve();
  const [link, guestLink] = [`http://${address}/r/main`, `http://${onLan(address)}/r/main`];
  const [wall, ada] = [await openWall(rig, link), await rig.open(link)];
  await sit(ada, "ada");
  await chooseInMenu(ada, "Options");
  await retype(ada.getByLabel("First to"), "2");
  await buttonIn(ada, "sheet", "Apply").click();
  await shows(ada, "facts", "first to 2");
  slowBots(rig, link, "bob");
  await shows(wall, "wall-seats", /ada\s*not ready.*bob\s*ready/i);
  await Promise.all([shows(wall, "wall-join", `${onLan(address)}/r/main`), shows(wall, "wall-table", "No rounds yet")]);
  assert.equal(await scanned(wall, "wall-join"), guestLink);
  assert.ok((await codeBox(wall, "wall-join")).height > LAPTOP.height / 2);
  await assertNothingToOperate(wall);

  await ada.click("#ready");
  await eventually(() => isRunning(wall));
  await wall.locator("#wall").waitFor({ state: "hidden" });
  assert.equal(await scanned(wall, "corner-code"), guestLink);
  const code = await codeBox(wall, "corner-code");
  assert.ok(code.height < LAPTOP.height / 4 && code.x > 0.8 * LAPTOP.width && code.y > 0.6 * LAPTOP.height, JSON.stringify(code));
  await assertNothingToOperate(wall);

  await chooseInMenu(ada, "Concede this round");
  await shows(wall, "set-score", /bob1/);
  await eventually(() => isRunning(wall) && wall.locator("#wall").isHidden());
  assert.deepEqual((await textsInView(wall.locator("#set-score .side"))).sort(), ["ada0", "bob1"]);
  const figureSize = await wall.locator("#set-score b").first().evaluate((figure) => parseFloat(getComputedStyle(figure).fontSize));
  assert.ok(figureSize >= LAPTOP.height / 12, `${figureSize} px`);
  assert.deepEqual(await layoutFaults(wall, [LAPTOP], "wall, a set"), []);

  await chooseInMenu(ada, "Concede this round");
  await Promise.all([shows(wall, "wall-headline", "bob wins the set"), shows(wall, "wall-tonight", /ada02/)]);
  await assertNothingToOperate(wall);
  assert.deepEqual(await layoutFaults(wall, [LAPTOP], "wall, after a set"), []);
});

scenario("on the server's own machine the wall shows the link for guests, or says that there is none", async (rig) => {
  const link = `http://${await rig.serve()}/r/main`;
  const wall = await openWall(rig, link);
  await wall.goto(`${link}?wall`);
  await shows(wall, "wall-join", "Only this machine can reach the server.");

  // This address is reserved for documentation, and the page only prints it.
  await wall.route("**/api/address", (route) => route.fulfill({ json: { address: "192.0.2.7:4410" } }));
  await wall.reload();
  await shows(wall, "wall-join", /192\.0\.2\.7:4410\/r\/main.*Open to anyone/);
  assert.equal(await scanned(wall, "wall-join"), "http://192.0.2.7:4410/r/main");
  assert.deepEqual(wall.requested.filter((url) => url.includes("192.0.2.7")), []);
});

scenario("with a public URL the wall shows that link, wherever it is opened", async (rig) => {
  const link = `http://${await rig.serve("--public-url https://games.example/blocks")}/r/main`;
  const wall = await openWall(rig, link);
  assert.equal(await scanned(wall, "wall-join"), "https://games.example/blocks/r/main");
  await wall.goto(`${link}?wall`);
  await shows(wall, "wall-join", /games\.example\/blocks\/r\/main.*Open to anyone/);
});

scenario("a result stays on the wall until the next countdown, beside a replay of that round's finish", async (rig) => {
  const link = `http://${await rig.serve()}/r/main`;
  const wall = await openWall(rig, link);
  slowBots(rig, link, "ada");
  for (const loser of ["bob", "cyd"]) {
    const bot = slowBots(rig, link, loser);
    await shows(wall, "status", "Starting in");
    assert.ok(await wall.isHidden("#wall-headline"));
    await eventually(() => hasRunASecond(wall));
    bot.kill("SIGINT");
    await shows(wall, "wall-places", loser);
    for (const hasEnded of [true, false, true]) {
      await eventually(async () => {
        const texts = await finishTexts(wall);
        return texts.includes(loser) && texts.includes("WINNER") === hasEnded;
      }, `the replay against ${loser} to ${hasEnded ? "end" : "start again"}`);
    }
    await eventually(() => last(wall, "frame").stage === "lobby");
    assert.deepEqual(await textsInView(wall.locator("#wall-headline, #wall-places .name")), ["ada wins", "ada", loser]);
  }
});

for (const count of [2, 8, 30]) {
  scenario(`the wall holds ${count} of the longest names, and comes round to every place`, async (rig) => {
    const link = `http://${await rig.serve(`--seats 30 --min-players ${count}`)}/r/${LONGEST_ROOM}`;
    const wall = await openWall(rig, link, `(${watchPainting})(); (${hurryIntervals})();`);
    const faults = [];
    async function check(title) {
      faults.push(...await layoutFaults(wall, [LAPTOP, TV], `wall of ${count}, ${title}`));
      await resize(wall, LAPTOP);
    }
    const second = slowBots(rig, link, longName("B"));
    const others = count > 2 ? slowBots(rig, link, longName("M"), count - 2) : null;
    await shows(wall, "wall-seats-title", `${count - 1} of 30`);
    await check("the lobby");
    // Only a person gets into tonight's table.
    const winner = await rig.open(link, { isUnobserved: true });
    await sit(winner, longName("A"));
    await winner.click("#ready");
    await eventually(() => isRunning(wall));
    await check("a round");
    assert.equal(await scanned(wall, "corner-code"), onLan(link));

    others?.kill("SIGINT");
    await eventually(async () => (await largeInitials(wall)) === "A,B", "both finalists to be large");
    second.kill("SIGINT");
    await shows(wall, "wall-headline", `${longName("A")} wins`);
    await shows(wall, "wall-tonight", longName("A"));
    await eventually(async () => {
      const boards = await paintedBoards(wall, "wall-finish");
      return boards.length === 2 && boards.some(({ texts }) => texts.join().includes("WINNER"));
    }, "the replay to end on the last two boards");
    await check("the result");
    assert.deepEqual(faults, []);
    assert.equal(await scanned(wall, "wall-join"), onLan(link));
    assert.equal(await wall.locator("#wall-places .name").first().textContent(), longName("A"));
    const seen = new Set();
    await eventually(async () => {
      for (const name of await textsInView(wall.locator("#wall-places .name"))) seen.add(name);
      return seen.size === count;
    });
  });
}

scenario("an overlay can be read over a white picture, and a click on it does nothing", async (rig) => {
  const link = `http://${await rig.serve("--min-players 8")}/r/main`;
  const overlay = await rig.open(`${link}?overlay`, { viewport: LAPTOP }, watchPainting);
  const watcher = await rig.open(link, { viewport: LAPTOP });
  slowBots(rig, link, "player", 8);
  await eventually(() => isRunning(overlay) && isRunning(watcher));
  await shows(overlay, "ranking", "8 left");
  const canvas = await overlay.locator("#boards").boundingBox();
  const wells = (await paintedBoards(overlay)).map(({ well }) => well);
  assert.equal(wells.length, 8);
  const plates = wells.map(({ x, floor, cell }) => ({ x: canvas.x + x, y: canvas.y + floor + 0.3 * cell, width: 10 * cell, height: 2 * cell }));
  for (const box of [...plates, await overlay.locator("#ranking td.name").last().boundingBox()]) {
    const contrast = await contrastOfLightText(overlay, box);
    assert.ok(contrast >= 4.5, `${contrast} in ${JSON.stringify(box)}`);
  }

  const largeNames = async () => (await largeBoards(overlay)).map(({ texts }) => texts.find((text) => text.includes("player")));
  const before = await largeNames();
  const row = await overlay.locator("#ranking td.name").last().boundingBox();
  for (const { x, y } of [plates.at(-1), row]) await overlay.mouse.click(x + 5, y + 5);
  // By the time that the same click has told on an ordinary page, it would have here.
  await watcher.locator("#ranking td.name").last().click();
  await shows(watcher, "status", "You pick the focus");
  await resize(overlay, LAPTOP);
  assert.doesNotMatch(await overlay.textContent("#status"), /focus/);
  assert.deepEqual(await largeNames(), before);

  rig.server.kill("SIGTERM");
  await shows(overlay, "status", "The server is stopping");
  const contrast = await contrastOfLightText(overlay, await overlay.locator("#status").boundingBox());
  assert.ok(contrast >= 4.5, `${contrast} in the status`);
  rig.forgiveLostSockets();
});

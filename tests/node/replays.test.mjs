// The replay viewer on the page: the ways into it, its controls, and the way out when a round begins.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { internalsOf } from "./browsers.mjs";
import { buttonIn, givePassword, pasted } from "./controls.mjs";
import { dropUntilOver, isRunning, shows, sit } from "./page.mjs";
import { paintedBoards, watchPainting } from "./painting.mjs";
import { scenario } from "./scenario.mjs";
import { eventually } from "./waiting.mjs";

const sample = (name) => fileURLToPath(new URL(`../replays/${name}`, import.meta.url));
const click = (page, label) => buttonIn(page, "viewer", label).click();
const position = async (page) => Number(await page.getByLabel("Position").inputValue());
const closed = (page) => page.locator("#viewer").waitFor({ state: "detached" });

/** Drops a file from outside the browser, which only Chromium can be told to do. */
async function drop(page, path) {
  const session = internalsOf(page).delegate._mainFrameSession._client;
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
}

async function pick(page, file) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByRole("button", { name: "Open a replay's file" }).click()]);
  await chooser.setFiles(file);
}

/** The heading and the table of the open replay, which tell it from any other. */
async function identity(page) {
  await page.locator("#viewer").waitFor();
  // A step back pauses, so that the result does not come by itself at the end.
  await page.keyboard.press(",");
  await click(page, "Result");
  await page.locator("#viewer .headline").waitFor();
  return page.locator("#viewer").locator(".facts, .headline, .scores").allTextContents();
}

scenario("a replay opens from the result and from the list, can be steered and taken over, and has a link", async (rig) => {
  const address = await rig.serve();
  const ada = await rig.open(`${address}/r/main`, {}, watchPainting);
  await sit(ada, "ada");
  rig.run(`bot ${address} --name bob --pps 0.01`);
  await ada.keyboard.press("Enter");
  // Her piece falls for a while, so that the replay has a length to seek in.
  await eventually(async () => isRunning(ada) && (await paintedBoards(ada))[0].piece.some(([, row]) => row <= 17));
  await dropUntilOver(ada);
  await buttonIn(ada, "result", "Watch the replay").click();
  await shows(ada, "viewer", "main · round 1");
  await eventually(async () => (await position(ada)) > 0, "the replay to play");
  const fromResult = await identity(ada);
  assert.equal(fromResult[1], "bob wins");
  await click(ada, "Back to the boards");

  const slider = ada.getByLabel("Position");
  const [length, { x, y, width, height }] = [Number(await slider.getAttribute("max")), await slider.boundingBox()];
  const cellsOfAda = async () => (await paintedBoards(ada, "viewer")).find(({ texts }) => texts.some((text) => text.includes("ada")))?.stack.length;
  await buttonIn(ada, "viewer", "Play").waitFor();
  await slider.hover();
  await ada.mouse.down();
  await ada.mouse.move(x + width + 20, y + height / 2, { steps: 4 });
  await ada.mouse.up();
  await eventually(async () => (await position(ada)) === length && (await cellsOfAda()) > 20, "her last stack");
  const widthAtEnd = (await slider.boundingBox()).width;
  await ada.keyboard.press("0");
  await eventually(async () => (await position(ada)) === 0 && (await cellsOfAda()) === 0, "her empty board");
  assert.equal((await slider.boundingBox()).width, widthAtEnd, "the slider keeps its length");
  await slider.click({ position: { x: width / 4, y: height / 2 } });
  await eventually(async () => Math.abs((await position(ada)) / length - 0.25) < 0.05, "a quarter of the way");

  const speedIs = (speed) => ada.locator("#viewer .speed").getByText(speed, { exact: true }).waitFor();
  await click(ada, "Faster");
  await speedIs("2x");
  await ada.keyboard.press("ArrowUp");
  await speedIs("4x");
  await click(ada, "Slower");
  await speedIs("2x");

  await ada.keyboard.press("0");
  await ada.getByRole("button", { name: "Take over" }).click();
  await shows(ada, "viewer", /You take over from \w+: any move starts/);
  const cells = async () => (await paintedBoards(ada, "viewer")).reduce((sum, { stack }) => sum + stack.length, 0);
  await ada.keyboard.press("Space");
  await eventually(async () => (await cells()) === 4, "the piece that she dropped");
  await click(ada, "Again");
  await shows(ada, "viewer", "any move starts");
  await eventually(async () => (await cells()) === 0, "the board as it was");
  await ada.keyboard.press("Escape");
  await click(ada, "Copy");
  await ada.keyboard.press("Escape");
  await closed(ada);
  const link = await pasted(ada);

  await buttonIn(ada, "sheets", "Replays").click();
  await shows(ada, "sheet", "Won by bob");
  await buttonIn(ada, "sheet", "Watch").click();
  assert.equal(await ada.getByLabel("The replay's link").inputValue(), link);
  assert.deepEqual(await identity(ada), fromResult);
  assert.deepEqual(await identity(await rig.open(link)), fromResult);
}, { inFirefox: true });

scenario("the link of a protected room's replay asks for the password, and holds none", async (rig) => {
  const address = await rig.serve();
  const den = `bot ${address} --room den --room-password hunter2`;
  rig.run(`${den} --name slow --pps 0.01`);
  await eventually(() => rig.server.log.includes("den"));
  const ada = await rig.open(`${address}/r/den?locked`);
  await givePassword(ada, "The room den needs a password", "hunter2");
  await sit(ada, "ada");
  await ada.keyboard.press("Enter");
  await eventually(() => isRunning(ada));
  await dropUntilOver(ada);
  await buttonIn(ada, "result", "Watch the replay").click();
  const link = await ada.getByLabel("The replay's link").inputValue();
  assert.doesNotMatch(link, /hunter2/);

  const eve = await rig.open(link);
  await givePassword(eve, "The room den needs a password", "hunter");
  await givePassword(eve, "wrong password", "hunter2");
  assert.deepEqual(await identity(eve), await identity(ada));
  await click(eve, "Close");
  await shows(eve, "rooms", "den");
  assert.equal(new URL(eve.url()).search, "");
  rig.forgiveStatus(401);
});

scenario("a dropped file and a picked one open, in a room and on the front page, and a bad one gets a sentence", async (rig) => {
  const address = await rig.serve();
  const duel = readFileSync(sample("duel.replay"));
  for (const path of ["", "/r/main"]) {
    const eve = await rig.open(address + path);
    await (path ? shows(eve, "seats-title", "0 of 8") : shows(eve, "rooms", "main"));
    await drop(eve, sample("duel.json"));
    await eve.getByRole("alert").getByText("Cannot open that replay: it is not a Linefeud replay").waitFor();
    await drop(eve, sample("teams.replay"));
    assert.match((await identity(eve))[1], /^Team \w+ wins/);
    await click(eve, "Close");

    if (path) await buttonIn(eve, "sheets", "Replays").click();
    for (const [buffer, sentence] of [[Buffer.alloc(0), "the file is empty"], [duel.subarray(0, duel.length / 2), "the file is cut short"]]) {
      await pick(eve, { name: "bad.replay", mimeType: "application/octet-stream", buffer });
      await eve.getByRole("alert").getByText(`Cannot open that replay: ${sentence}; get another copy.`).waitFor();
      assert.equal(await eve.locator("#viewer").count(), 0);
    }
    await pick(eve, sample("duel.replay"));
    assert.match((await identity(eve))[1], /^(?!Team).* wins/);
  }
});

scenario("a countdown closes the viewer for those who play, and for nobody else", async (rig) => {
  const address = await rig.serve();
  const [ada, eve] = [await rig.open(`${address}/r/main`, {}, watchPainting), await rig.open(`${address}/r/main`)];
  await sit(ada, "ada");
  await ada.keyboard.press("Enter");
  for (const page of [ada, eve]) {
    await drop(page, sample("duel.replay"));
    await shows(page, "viewer", "Replay");
  }
  rig.run(`bot ${address} --name bob --pps 0.01`);
  await shows(ada, "status", "Starting in");
  assert.equal(await ada.locator("#viewer").count(), 0);
  await eventually(async () => isRunning(ada) && (await ada.textContent("#status")) === "");
  await ada.keyboard.press("Space");
  await eventually(async () => (await paintedBoards(ada))[0].stack.length === 4);
  assert.ok(isRunning(eve) && (await eve.isVisible("#viewer")));
});

// What a room offers once a player's board has stopped: practice, the figures, and the replay.

import assert from "node:assert/strict";
import { buttonIn } from "./controls.mjs";
import { Fingers, phone } from "./fingers.mjs";
import { isRunning, moves, press, shows, sit } from "./page.mjs";
import { paintedBoards, watchPainting } from "./painting.mjs";
import { scenario } from "./scenario.mjs";
import { eventually } from "./waiting.mjs";

const practiceBoard = async (page) => (await paintedBoards(page)).find(({ texts }) => texts.some((text) => /practi[cs]e/.test(text)));

scenario("someone who is out practises with their thumbs, and then has the figures and the replay", async (rig) => {
  const address = await rig.serve("--min-players 3");
  const ada = await rig.open(`${address}/r/main`, phone(), watchPainting);
  const fingers = new Fingers(ada);
  const tap = (id, label) => fingers.tap(buttonIn(ada, id, label));
  const hardDrop = ada.locator(".thumb").getByRole("button", { name: "Hard drop" });
  await sit(ada, "ada");
  rig.run(`bot ${address} --name bob --pps 0.01`);
  const cy = rig.run(`bot ${address} --name cy --pps 0.01`);
  await fingers.tap(ada.locator("#ready"));
  await eventually(() => isRunning(ada));
  await tap("sheets", "Menu");
  await tap("sheet", "Concede this round");
  await hardDrop.waitFor({ state: "hidden" });

  await tap("play-buttons", "Practise");
  await fingers.tap(hardDrop);
  await eventually(async () => (await practiceBoard(ada))?.stack.length === 4, "a piece on the practice board");
  assert.deepEqual(moves(ada), []);
  await tap("play-buttons", "Watch the round");
  await hardDrop.waitFor({ state: "hidden" });

  await press(ada, "r");
  await hardDrop.waitFor();
  cy.kill("SIGINT");
  await shows(ada, "result", "bob wins");
  assert.deepEqual((await ada.locator("#result th").allTextContents()).slice(2, 6), ["pps", "apm", "app", "VS"]);
  await press(ada, "o");
  await shows(ada, "viewer", "main · round 1");
});

// Playing and working the lobby with a gamepad, which is a made-up one.

import assert from "node:assert/strict";
import { buttonIn } from "./controls.mjs";
import { assertNoKeyIsDown, duel, leftmost, moveChecker } from "./duel.mjs";
import { BUTTONS, madeUpPad, pad, pushButtons } from "./made_up_pad.mjs";
import { hasFocus, isRunning, last, moves, shows } from "./page.mjs";
import { scenario } from "./scenario.mjs";
import { eventually } from "./waiting.mjs";

const sheetCloses = (page) => page.locator("#sheet").waitFor({ state: "hidden" });

/** Presses a direction until this has the focus. */
async function steerTo(locator, direction = "Down") {
  await locator.waitFor();
  await eventually(async () => (await hasFocus(locator)) || (await pushButtons(locator.page(), direction)), `the focus to reach ${locator}`);
}

async function choose(locator, direction) {
  await steerTo(locator, direction);
  await pushButtons(locator.page(), "A");
}

async function padDuel(rig, prepare) {
  return duel(rig, await rig.serve(), {
    script: madeUpPad,
    prepare: async (page) => {
      await pad(page, "plugIn");
      await prepare?.(page);
    },
    getReady: (page) => pushButtons(page, "Start"),
  });
}

scenario("a browser offers gamepads to a page on a LAN, which is no secure context", async (rig) => {
  const eve = await rig.open(`${await rig.serve()}/r/main`);
  assert.deepEqual(await eve.evaluate(() => navigator.getGamepads().filter(Boolean)), []);
}, { inFirefox: true });

scenario("a gamepad takes a seat, works the lobby, gets ready and pauses", async (rig) => {
  const ada = await rig.open(`${await rig.serve()}/r/main`, {}, madeUpPad);
  await shows(ada, "seats-title", "0 of 8");
  await pad(ada, "plugIn");
  await pushButtons(ada, "Start");
  await shows(ada, "seats", "player");
  await choose(buttonIn(ada, "orders", "Add a bot"));
  await choose(ada.locator("#sheet").getByRole("button", { name: "for a first game" }));
  await shows(ada, "seats-title", "2 of 8");

  await choose(buttonIn(ada, "orders", "Options"));
  await steerTo(ada.getByLabel("First to"));
  await pushButtons(ada, "Right", "Right", "Right", "Left");
  await choose(buttonIn(ada, "sheet", "Apply"));
  await eventually(() => last(ada, "roster").options.first_to === 3);
  await sheetCloses(ada);
  await pushButtons(ada, "Select");
  await shows(ada, "sheet-title", "Menu");
  await pushButtons(ada, "B");
  await sheetCloses(ada);

  await pushButtons(ada, "Start");
  await eventually(() => isRunning(ada));
  await pushButtons(ada, "Start");
  await shows(ada, "status", "Paused");
  await pushButtons(ada, "Start");
  await eventually(() => isRunning(ada));
  assert.deepEqual(moves(ada), []);
  await moveChecker(ada)(["hold", "hard_drop"], () => pushButtons(ada, "LB", "Up"));
});

scenario("a held button or stick repeats, and unplugging the pad lets go of it", async (rig) => {
  const game = await padDuel(rig);
  const { ada, board } = game;
  await pad(ada, "set", BUTTONS.Left, true);
  await eventually(() => leftmost(board()) === 0);
  await pad(ada, "set", BUTTONS.Left, false);
  await assertNoKeyIsDown(game, () => pushButtons(ada, "Up"), "after the button came up");
  await pad(ada, "tilt", 0.9);
  await eventually(() => board().falling.cells.some(([x]) => x === 9));
  await pad(ada, "unplug");
  await assertNoKeyIsDown(game, () => ada.keyboard.press("Space"), "after the pad was unplugged");
});

scenario("a button that is bound anew survives a reload, and leaves its old control", async (rig) => {
  const prepare = async (page) => {
    await choose(buttonIn(page, "sheets", "Keys"));
    await choose(page.getByLabel("Add a button: Hard drop"));
    await shows(page, "sheet", "press a button");
    await pushButtons(page, "X");
    await choose(buttonIn(page, "sheet", "Up").first(), "Up");
    await shows(page, "sheet", "Hard dropX+");
    await page.reload();
    await shows(page, "ready", "Ready");
    await pad(page, "plugIn");
  };
  const { ada } = await padDuel(rig, prepare);
  await moveChecker(ada)(["hard_drop", "hold"], () => pushButtons(ada, "Up", "X", "RB"));
});

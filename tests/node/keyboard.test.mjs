// Who has the keyboard on the page, and what its keys do.

import assert from "node:assert/strict";
import { drawnCells } from "./canvas.mjs";
import { choose, openSheet } from "./controls.mjs";
import { duel } from "./duel.mjs";
import { hasFocus, isRunning, last, moves, press, retype, shows, sit, tabTo } from "./page.mjs";
import { scenario } from "./scenario.mjs";
import { eventually } from "./waiting.mjs";

const hasNoSheet = (page) => page.locator("#sheet").waitFor({ state: "hidden" });
const said = (page, name) => page.said.filter((message) => name in message).map((message) => message[name]);

async function keysOf(page, control) {
  const row = page.locator("#sheet .settings > div", { hasText: control });
  await row.waitFor();
  return row.locator("kbd, button:not([aria-label])").allTextContents();
}

async function bind(page, control, key) {
  await page.getByLabel(`Add a key: ${control}`).click();
  await press(page, key);
}

async function seated(rig, address, name = "ada") {
  const page = await rig.open(`${address}/r/main`);
  await sit(page, name);
  return page;
}

async function start(...players) {
  for (const player of players) await player.click("#ready");
  await eventually(() => players.every(isRunning));
}

scenario("Enter gets a player ready after they have added a bot with the mouse", async (rig) => {
  const ada = await seated(rig, await rig.serve());
  await openSheet(ada, "Add a bot");
  await choose(ada, "for a first game");
  await shows(ada, "seats-title", "2 of 8");
  await press(ada, "Enter");
  assert.ok(await ada.isHidden("#sheet"));
  await shows(ada, "status", "Starting in");
}, { inFirefox: true });

scenario("the game takes the keys back from Keys and from the chat when the opponent resumes", async (rig) => {
  const address = await rig.serve();
  const [ada, bob] = [await seated(rig, address), await seated(rig, address, "bob")];
  await start(ada, bob);
  const editTiming = async () => {
    await openSheet(ada, "Keys");
    await retype(ada.getByLabel("DAS"), "900");
  };
  const startBinding = async () => {
    await openSheet(ada, "Keys");
    await ada.getByLabel("Add a key: Hold").click();
  };
  const startChatting = () => ada.keyboard.type("tback soon");
  for (const wanderOff of [editTiming, startBinding, startChatting]) {
    for (const player of [ada, bob]) {
      await openSheet(player, "Menu");
      await choose(player, "Pause");
    }
    await Promise.all([ada, bob].map((player) => shows(player, "status", "Paused")));
    await wanderOff();
    await press(bob, "p");
    await eventually(() => isRunning(ada));
    const before = moves(ada).length;
    await press(ada, "End", "ArrowLeft", "Space");
    await eventually(() => moves(ada).length >= before + 3);
    assert.deepEqual(moves(ada).slice(before), ["right_wall", "left", "hard_drop"], wanderOff.name);
  }
  assert.equal(await ada.inputValue("#draft"), "back soon");
  await ada.reload();
  await eventually(() => ada.heard.filter(({ round }) => round).length === 2 && isRunning(ada));
  await openSheet(ada, "Keys");
  assert.deepEqual([await ada.getByLabel("DAS").inputValue(), await keysOf(ada, "Hold")], ["900 ms", ["C", "Shift"]]);
}, { inFirefox: true });

scenario("a chat line typed through the countdown between a set's rounds stays a draft", async (rig) => {
  const address = await rig.serve();
  const prepare = async (page) => {
    await openSheet(page, "Options");
    await retype(page.getByLabel("First to"), "2");
    await choose(page, "Apply");
    await hasNoSheet(page);
  };
  const { ada } = await duel(rig, address, { prepare });
  await openSheet(ada, "Menu");
  await choose(ada, "Concede this round");
  await shows(ada, "status", "the set goes on");
  await ada.keyboard.type("tgood ");
  await shows(ada, "status", "Starting in");
  await ada.keyboard.type("attempt");
  // These letters would pause and open the chat, and the typist has not yet seen the field lose the focus.
  await eventually(async () => !(await hasFocus(ada.locator("#draft"))));
  await ada.keyboard.type("pt\n");
  await press(ada, "Home");
  await eventually(() => moves(ada).includes("left_wall"));
  assert.deepEqual([await ada.inputValue("#draft"), said(ada, "say"), said(ada, "want_pause")], ["good attempt", [], []]);
}, { inFirefox: true });

scenario("the manual's other keys do what it says", async (rig) => {
  const { ada, board } = await duel(rig, await rig.serve());
  const keypad = [["Numpad4", "left"], ["Numpad6", "right"], ["Numpad2", "step_down"], ["Numpad8", "turn_clockwise"]];
  const keys = [
    // Firefox's driver presses the keypad as with Num Lock, where it has digits.
    ...(rig.browser.browserType().name() === "firefox" ? [] : keypad),
    ["y", "turn_anticlockwise"], ["Home", "left_wall"], ["End", "right_wall"], ["PageDown", "drop_to_floor"], ["Space", "hard_drop"],
  ];
  // A move that does nothing is not sent, and a square does not turn.
  if (board().falling.kind === "O") keys.unshift(["c", "hold"]);
  await press(ada, "Tab", ...keys.map(([key]) => key));
  await eventually(() => board().stats.pieces === 1 && moves(ada).includes("hard_drop"));
  // A busy machine may hold a key long enough for it to repeat.
  assert.deepEqual([...new Set(moves(ada))], keys.map(([, move]) => move));
  assert.deepEqual(said(ada, "aim"), [{ player: last(ada, "round").entrants.find(({ name }) => name === "bob").player }]);
  for (const [opener, closer] of [["Shift+?", "Escape"], ["F1", "F1"]]) {
    await press(ada, opener);
    await shows(ada, "sheet-title", "Help");
    await press(ada, closer);
    await hasNoSheet(ada);
  }
}, { inFirefox: true });

scenario("a double click on Play gives a seat and nothing more", async (rig) => {
  const ada = await rig.open(`${await rig.serve()}/r/main`);
  await shows(ada, "seats-title", "0 of 8");
  await ada.fill("#name", "ada");
  await ada.getByRole("button", { name: "Play", exact: true }).hover();
  await ada.mouse.down();
  await ada.mouse.up();
  // At its worst, the second click comes once the page has changed under the pointer.
  await shows(ada, "ready", "Ready");
  await ada.mouse.down({ clickCount: 2 });
  await ada.mouse.up({ clickCount: 2 });
  await ada.keyboard.type("thello\n");
  await shows(ada, "lines", "ada: hello");
  assert.deepEqual(last(ada, "roster").seats.map(({ name, ready }) => [name, ready]), [["ada", false]]);
  assert.ok(await ada.isHidden("#sheet"));
});

scenario("a timing that will not do gets a reason, and the earlier one stays", async (rig) => {
  const ada = await rig.open(`${await rig.serve()}/r/main`);
  const timings = () => Promise.all(["DAS", "ARR"].map((label) => ada.getByLabel(label).inputValue()));
  await openSheet(ada, "Keys");
  await retype(ada.getByLabel("DAS"), "90");
  await retype(ada.getByLabel("ARR"), "1.5f");
  await retype(ada.getByLabel("DAS"), "1200");
  await shows(ada, "sheet", "DAS takes up to 1000 ms or 60 f, as in 91.7 ms or 5.5 f, so it stays 90 ms.");
  for (const leave of [() => press(ada, "Escape"), () => ada.reload()]) {
    await leave();
    await openSheet(ada, "Keys");
    assert.deepEqual(await timings(), ["90 ms", "25 ms"]);
  }
}, { inFirefox: true });

scenario("a key changed in each of two tabs survives a reload", async (rig) => {
  const link = `${await rig.serve()}/r/main`;
  const first = await rig.open(link);
  const second = await rig.openBeside(first, link);
  for (const tab of [first, second]) await openSheet(tab, "Keys");
  await bind(first, "Move left", "j");
  await shows(second, "sheet", /Move leftLeftJ/);
  await bind(second, "Move right", "l");
  for (const tab of [second, first]) {
    await tab.reload();
    await openSheet(tab, "Keys");
    assert.deepEqual([await keysOf(tab, "Move left"), await keysOf(tab, "Move right")], [["Left", "J"], ["Right", "L"]]);
  }
});

scenario("binding a key that is in use warns, Meta can be bound, and without DAS a tap is one cell", async (rig) => {
  const prepare = async (page) => {
    await openSheet(page, "Keys");
    await bind(page, "To right wall", "p");
    await shows(page, "sheet", "P was taken from “Pause”, which now has no key.");
    await bind(page, "Hold", "Meta");
    await retype(page.getByLabel("DAS"), "0");
    // A tap that outlasts the ARR is a held key, and a busy machine's may outlast the usual one.
    await retype(page.getByLabel("ARR"), "500");
    await choose(page, "Close");
  };
  const { ada, board } = await duel(rig, await rig.serve(), { prepare });
  await press(ada, "ArrowLeft", "Meta", "p", "Space");
  await eventually(() => board().stats.pieces === 1 && moves(ada).includes("hard_drop"));
  assert.deepEqual(moves(ada), ["left", "hold", "right_wall", "hard_drop"]);
}, { inFirefox: true });

scenario("the focus stays on a room of the front page when the list changes", async (rig) => {
  const address = await rig.serve();
  const first = rig.run(`bot ${address} --room attic`);
  rig.run(`bot ${address} --room porch`);
  const eve = await rig.open(address);
  await shows(eve, "rooms", "attic");
  await tabTo(eve.locator("#rooms a", { hasText: "porch" }));
  first.kill("SIGINT");
  for (const room of ["barn", "cellar"]) rig.run(`bot ${address} --room ${room} --count 2 --pps 0.01`);
  await shows(eve, "rooms", /^(?!.*attic)(?=.*barn)(?=.*cellar)/);
  await press(eve, "Enter");
  await shows(eve, "title", "porch");
});

scenario("the focus stays on a button in a sheet when its list changes", async (rig) => {
  const address = await rig.serve();
  const ada = await seated(rig, address);
  const bob = rig.run(`bot ${address} --name bob`);
  await shows(ada, "seats", "bob");
  rig.run(`bot ${address} --name cat`);
  await openSheet(ada, "Players");
  await tabTo(ada.locator("#sheet li", { hasText: "cat" }).getByRole("button"));
  bob.kill("SIGINT");
  rig.run(`bot ${address} --name dan`);
  await shows(ada, "sheet", /^(?!.*bob).*dan/s);
  await press(ada, "Enter");
  await shows(ada, "sheet-title", "cat");
}, { inFirefox: true });

scenario("a newcomer sees the main keys until their first piece falls, and help shows them all", async (rig) => {
  const address = await rig.serve();
  const ada = await seated(rig, address);
  const mainKeys = /LeftRightmove.*Spacehard drop.*F1all keys/;
  await shows(ada, "main-keys", mainKeys);
  await openSheet(ada, "Help");
  const listed = await Promise.all(["Hard drop", "To left wall", "Aim: choose", "Menu"].map((control) => keysOf(ada, control)));
  assert.deepEqual(listed, [["Space"], ["S", "Home"], ["5", "Tab"], ["Esc"]]);
  await choose(ada, "Close");
  rig.run(`bot ${address} --pps 0.01`);
  await press(ada, "Enter");
  await ada.locator("footer", { hasText: "Starting in" }).locator("#main-keys", { hasText: mainKeys }).waitFor();
  await eventually(() => isRunning(ada));
  await ada.locator("#main-keys").waitFor({ state: "hidden" });
});

scenario("the practice board takes the keys in the lobby, even after a click on a button", async (rig) => {
  const ada = await seated(rig, await rig.serve());
  const isFilled = async (look) => (await drawnCells(ada)).some(([column, row]) => look(column, row));
  await eventually(async () => (await drawnCells(ada)).length === 4);
  await ada.click("#ready");
  await shows(ada, "ready", "Cancel ready");
  await press(ada, "Home", "Space");
  await eventually(() => isFilled((column, row) => column === 0 && row <= 1));
  await press(ada, "End", "Space");
  await eventually(() => isFilled((column, row) => column === 9 && row <= 1));
  await press(ada, "r");
  await eventually(async () => (await drawnCells(ada)).length === 4);
  await press(ada, "NumpadEnter");
  await shows(ada, "ready", /^Ready$/);
  await eventually(() => said(ada, "ready").length > 1);
  assert.deepEqual([said(ada, "ready"), moves(ada)], [[true, false], []]);
}, { inFirefox: true });

// Playing and leading with fingers alone, on Chromium's emulated phone.

import assert from "node:assert/strict";
import { buttonIn } from "./controls.mjs";
import { assertNoKeyIsDown, duel, leftmost, moveChecker } from "./duel.mjs";
import { Fingers, phone, pointOf, tell } from "./fingers.mjs";
import { isRunning, last, moves, press, shows, sit } from "./page.mjs";
import { paintedBoards, watchPainting } from "./painting.mjs";
import { scenario } from "./scenario.mjs";
import { hide, show } from "./tabs.mjs";
import { eventually } from "./waiting.mjs";

const LABELS = ["Hard drop", "Hold", "Left", "Right", "Rotate left", "Rotate right", "Soft drop"];
/** A capital on its own is a key too, as in "P resumes". */
const KEY_NAMES = /\b(Enter|Esc|Space|Tab|F1|Shift|[Pp]ress(?! Ready)|[Cc]lick|arrows)\b|\b[B-HJ-Z] [a-z]+/;
const NO_NOTCH = { top: 0, right: 0, bottom: 0, left: 0 };

const thumb = (page, name) => page.locator(".thumb").getByRole("button", { name, exact: true });
const aims = (page) => page.said.flatMap(({ aim }) => aim ?? []);
const playerNamed = (page, name) => last(page, "round").entrants.find((each) => each.name === name).player;
const overlap = (one, other) => one.x < other.x + other.width && other.x < one.x + one.width && one.y < other.y + other.height && other.y < one.y + one.height;

/** Opens a phone's page, which has its `fingers`. */
async function openPhone(rig, address, device = phone()) {
  const page = await rig.open(`${address}/r/main`, device, watchPainting);
  return Object.assign(page, { fingers: new Fingers(page) });
}

const tapButton = (page, id, name) => page.fingers.tap(buttonIn(page, id, name));
const tapThumb = (page, name, finger) => page.fingers.tap(thumb(page, name), finger);

/** Opens a sheet by way of the menu, does `change` there, and closes it. */
async function inSheet(page, name, change) {
  await tapButton(page, "sheets", "Menu");
  await tapButton(page, "sheet", name);
  await shows(page, "sheet-title", name);
  await change();
  await tapButton(page, "sheet", "Close");
  await page.locator("#sheet").waitFor({ state: "hidden" });
}

const chooseGestures = (page) => inSheet(page, "Settings", () => page.getByLabel("Touch").selectOption("gestures"));
/** A busy machine may stretch a tap beyond the usual DAS. */
const slowDas = (page) => inSheet(page, "Keys", () => page.getByLabel("DAS").fill("1000"));

async function phoneDuel(rig, prepare, device = phone()) {
  return duel(rig, await rig.serve(), {
    device,
    script: watchPainting,
    prepare: (page) => {
      page.fingers = new Fingers(page);
      return prepare?.(page);
    },
    getReady: (page) => page.fingers.tap(page.locator("#ready")),
  });
}

/** A move that does nothing is not sent, and a square does not turn. Two squares can come in a row, but not three. */
async function skipSquares({ ada, board }, hardDrop) {
  while (board().falling.kind === "O") {
    const { pieces } = board().stats;
    await hardDrop();
    await eventually(() => board().stats.pieces > pieces && board().falling && moves(ada).at(-1) === "hard_drop");
  }
}

async function resize(page, width, height) {
  await page.setViewportSize({ width, height });
  await page.waitForFunction(([width, height]) => innerWidth === width && innerHeight === height, [width, height]);
  // The page hears of its new size in one frame, and has drawn it by the next.
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}

/** The middle of the well with this name under it. */
async function wellOf(page, name) {
  const { well } = await eventually(async () => (await paintedBoards(page)).find(({ texts }) => texts.some((text) => text.includes(name))));
  const { x, y } = await page.locator("#boards").boundingBox();
  return { x: x + well.x + 5 * well.cell, y: y + well.floor - 10 * well.cell };
}

async function assertNamesNoKey(page) {
  assert.doesNotMatch(await page.locator("body").innerText(), KEY_NAMES);
  assert.equal(await page.locator("kbd").filter({ visible: true }).count(), 0);
}

scenario("a name and two taps start a phone's round against a terminal, and it is never shown a key's name", async (rig) => {
  const address = await rig.serve();
  const bob = rig.terminal(`join ${address} --name bob --ready`);
  const ada = await openPhone(rig, address);
  await shows(ada, "seats", "bob");
  await assertNamesNoKey(ada);
  await ada.fill("#name", "ada");
  await tapButton(ada, "entry", "Play");
  await shows(ada, "seats", "ada");
  await assertNamesNoKey(ada);
  await ada.fingers.tap(ada.locator("#ready"));
  await shows(ada, "status", "Starting in");
  await assertNamesNoKey(ada);
  await eventually(async () => isRunning(ada) && (await paintedBoards(ada))[0].piece.length === 4);
  await inSheet(ada, "Help", () => assertNamesNoKey(ada));
  const hardDrop = await pointOf(thumb(ada, "Hard drop"));
  await eventually(async () => {
    await ada.fingers.tap(hardDrop);
    return last(ada, "outcome");
  });
  await Promise.all([shows(ada, "result", "bob wins"), bob.waitFor("bob wins")]);
  await thumb(ada, "Hard drop").waitFor({ state: "hidden" });
  await assertNamesNoKey(ada);
});

scenario("the buttons are labelled, large and beside the boards, at any size, with either hand and around a notch", async (rig) => {
  const { ada } = await phoneDuel(rig);
  async function check(width, height, notch, isSwapped) {
    const where = `at ${width}x${height}`;
    await tell(ada, "Emulation.setSafeAreaInsetsOverride", { insets: notch });
    await resize(ada, width, height);
    const boxes = await Promise.all([...LABELS.map((label) => thumb(ada, label)), ada.locator("#boards"), buttonIn(ada, "play-buttons", "Pause"), buttonIn(ada, "sheets", "Menu")]
      .map((each) => each.boundingBox()));
    const names = [...LABELS, "the boards", "Pause", "Menu"];
    boxes.forEach((box, index) => {
      const what = `${names[index]} ${where}: ${JSON.stringify(box)}`;
      assert.ok(index >= LABELS.length || Math.min(box.width, box.height) >= 48, `too small: ${what}`);
      assert.ok(box.x >= notch.left && box.y >= notch.top && box.x + box.width <= width - notch.right && box.y + box.height <= height - notch.bottom, `out of reach: ${what}`);
      assert.deepEqual(names.filter((_, other) => other !== index && overlap(box, boxes[other])), [], `what overlaps ${what}`);
    });
    const clipped = await ada.locator(".thumb button").evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight).map((each) => each.textContent));
    assert.deepEqual(clipped, [], `labels that are cut ${where}`);
    assert.equal(boxes[LABELS.indexOf("Left")].x > boxes[LABELS.indexOf("Hard drop")].x, isSwapped, `the hands ${where}`);
    const [own, other] = await paintedBoards(ada);
    assert.ok(own.texts.includes("NEXT") && own.well.cell >= 10 && other.well.cell >= 3, `the boards ${where}: cells of ${own.well.cell} and ${other.well.cell}`);
  }
  for (const [width, height] of [[320, 568], [568, 320], [820, 1180], [1180, 820]]) await check(width, height, NO_NOTCH, false);
  await inSheet(ada, "Settings", () => ada.fingers.tap(ada.getByLabel("Swap hands")));
  await check(844, 390, { top: 0, right: 47, bottom: 21, left: 47 }, true);
  await check(390, 844, { top: 47, right: 0, bottom: 34, left: 0 }, true);
  await moveChecker(ada)(["hard_drop"], () => tapThumb(ada, "Hard drop"));
});

scenario("each button makes its move, two work at once, and a thumb slides onto all but Hard drop and Hold", async (rig) => {
  const game = await phoneDuel(rig, slowDas);
  const { ada, ada: { fingers } } = game;
  await skipSquares(game, () => tapThumb(ada, "Hard drop"));
  const expect = moveChecker(ada);
  for (const [label, move] of [["Left", "left"], ["Right", "right"], ["Rotate left", "turn_anticlockwise"], ["Rotate right", "turn_clockwise"]]) {
    await expect([move], () => tapThumb(ada, label));
  }
  await expect(["turn_anticlockwise"], () => fingers.down(thumb(ada, "Rotate left")));
  await expect(["left"], () => tapThumb(ada, "Left", 1));
  await expect(["turn_clockwise"], () => fingers.slide(thumb(ada, "Rotate right")));
  await expect(["turn_anticlockwise"], async () => {
    for (const label of ["Hard drop", "Hold", "Rotate left"]) await fingers.slide(thumb(ada, label));
    await fingers.lift();
  });
  await expect(["hold"], () => tapThumb(ada, "Hold"));
  await fingers.down(thumb(ada, "Soft drop"));
  await eventually(() => game.board().falling.cells.some(([, y]) => y < 12) && moves(ada).at(-1) === "step_down");
});

scenario("a held button repeats, until it is left, cancelled, turned away or hidden", async (rig) => {
  const game = await phoneDuel(rig);
  const { ada, board, ada: { fingers } } = game;
  const isAtWall = { Left: () => leftmost(board()) === 0, Right: () => board().falling.cells.some(([x]) => x === 9) };
  const hardDrop = () => tapThumb(ada, "Hard drop", 1);
  const slideAndLift = async () => {
    await fingers.slide(thumb(ada, "Right"));
    await eventually(isAtWall.Right);
    await fingers.lift();
  };
  const turn = () => resize(ada, 720, 390);
  const switchApps = async () => {
    await hide(ada);
    await show(ada);
  };
  for (const [label, letGo] of [["Left", slideAndLift], ["Left", () => fingers.cancel()], ["Right", turn], ["Left", switchApps]]) {
    await fingers.down(thumb(ada, label));
    await eventually(isAtWall[label]);
    await letGo();
    await assertNoKeyIsDown(game, hardDrop, `after ${letGo}`);
    assert.equal(await ada.locator(".thumb .down").count(), 0);
    if (letGo === turn) await fingers.lift();
  }
});

scenario("in play nothing scrolls, zooms or selects", async (rig) => {
  const { ada, ada: { fingers } } = await phoneDuel(rig);
  // The browser cancels a pointer that it takes for a scroll or a zoom of its own.
  await ada.evaluate(() => {
    window.taken = [];
    for (const type of ["pointercancel", "contextmenu", "selectstart"]) addEventListener(type, (event) => event.defaultPrevented || window.taken.push(type));
  });
  const rest = async (place) => tell(ada, "Input.synthesizeTapGesture", { ...(await pointOf(place)), duration: 1100, gestureSourceType: "touch" });
  for (const place of [ada.locator("#boards"), thumb(ada, "Rotate left"), ada.locator("body > footer")]) {
    await fingers.drag(place, [0, -100, 100], [0, 120, 100]);
    await fingers.spread({ ...(await pointOf(place)), y: Math.min(620, (await pointOf(place)).y) });
  }
  // A pause puts words in the bottom line, which a long press could select.
  await tapButton(ada, "play-buttons", "Pause");
  await shows(ada, "status", /\w/);
  for (const place of [thumb(ada, "Rotate left"), ada.locator("#status")]) await rest(place);
  const seen = await ada.evaluate(() => ({ taken: window.taken, scale: visualViewport.scale, top: visualViewport.pageTop, selected: String(getSelection()) }));
  assert.deepEqual(seen, { taken: [], scale: 1, top: 0, selected: "" });
});

scenario("the on-screen keyboard leaves the lobby upright, with the field and its button in view", async (rig) => {
  const ada = await openPhone(rig, await rig.serve(), phone(320, 568));
  async function typeIn(field, text, ...alsoInView) {
    await ada.fingers.tap(field);
    await ada.locator("input:focus").waitFor();
    const { width } = await ada.locator("#lobby").boundingBox();
    await resize(ada, 320, 284);
    await ada.keyboard.type(text);
    for (const each of [field, ...alsoInView]) {
      const box = await each.boundingBox();
      assert.ok(box.y >= 0 && box.y + box.height <= 284, `${each} is at ${JSON.stringify(box)}`);
    }
    assert.equal((await ada.locator("#lobby").boundingBox()).width, width);
  }
  await shows(ada, "seats-title", "0 of 8");
  await typeIn(ada.locator("#name"), "ada", buttonIn(ada, "entry", "Play"));
  await tapButton(ada, "entry", "Play");
  await shows(ada, "seats", "ada");
  await resize(ada, 320, 568);
  await typeIn(ada.locator("#draft"), "hello");
  await press(ada, "Enter");
  await resize(ada, 320, 568);
  await shows(ada, "lines", "ada: hello");
  await assertNamesNoKey(ada);
});

scenario("each gesture makes its move, and no drag ends in a hard drop", async (rig) => {
  const game = await phoneDuel(rig, chooseGestures);
  const { ada, board, ada: { fingers } } = game;
  // This is the drag for one cell, on a board as small as a phone's.
  const [start, cell] = [{ x: 150, y: 250 }, 20];
  const flick = () => fingers.drag(start, [4, 3.5 * cell, 60]);
  assert.equal(await ada.locator(".thumb").filter({ visible: true }).count(), 0);
  await skipSquares(game, flick);
  const expect = moveChecker(ada);
  await expect(["right", "right", "left"], () => fingers.drag(start, [2.4 * cell, 6, 200], [-1.6 * cell, 6, 200]));
  await expect(["turn_anticlockwise"], () => fingers.tap({ x: 60, y: 300 }));
  await expect(["turn_clockwise"], () => fingers.tap({ x: 330, y: 300 }));
  await expect(["step_down", "step_down"], () => fingers.drag(start, [5, 2.5 * cell, 600]));
  await expect(["hold"], () => fingers.drag(start, [5, -5 * cell, 100]));
  await expect(["step_down", "step_down", "step_down", "hard_drop"], flick);

  const drags = {
    "slow": [[0, 3, 900]],
    "long, with a quick end": [[0, 1, 400], [0, 5, 40]],
    "quick, with a rest at its end": [[0, 3, 60], [0, 0, 150]],
    "sideways and then down": [[1.5, 0, 50], [0, 3.5, 60]],
    "down and then sideways": [[0, 3, 60], [1.4, 0.3, 30]],
    "up and then down": [[0, -1.5, 60], [0, 4, 80]],
    "down, at rest, and down again": [[0, 1.2, 30], [0, 0, 130], [0, 5, 40]],
    "curved": [[1.8, 2.6, 50], [-1.8, 2.6, 50]],
  };
  const dropped = [];
  for (const [name, legs] of Object.entries(drags)) {
    const [before, { pieces }] = [moves(ada).length, board().stats];
    await fingers.drag(start, ...legs.map(([right, down, ms]) => [right * cell, down * cell, ms]));
    // This move comes after any that the drag made, and the flick brings a piece with room to fall.
    await fingers.drag(start, [pieces % 2 ? 4.5 * cell : -4.5 * cell, 0, 100]);
    await flick();
    await eventually(() => board().stats.pieces > pieces && /(left|right),(step_down,)*hard_drop$/.test(moves(ada).slice(before).join()), name);
    if (moves(ada).slice(before, -1).includes("hard_drop")) dropped.push(name);
  }
  assert.deepEqual(dropped, []);
});

scenario("a phone leads a room, aims by a button, a tap and a long press, and pauses", async (rig) => {
  const address = await rig.serve();
  const ada = await openPhone(rig, address);
  await sit(ada, "ada");
  await tapButton(ada, "orders", "Add a bot");
  await ada.fingers.tap(ada.locator("#sheet").getByRole("button", { name: "for a first game" }));
  await shows(ada, "seats-title", "2 of 8");
  await ada.fingers.tap(ada.locator("#seats li").last().getByRole("button"));
  await ada.fingers.tap(ada.locator("#sheet").getByRole("button", { name: /Remove|Kick/ }));
  await shows(ada, "seats-title", "1 of 8");
  await tapButton(ada, "orders", "Options");
  await ada.getByLabel("First to").fill("3");
  await tapButton(ada, "sheet", "Apply");
  await eventually(() => last(ada, "roster").options.first_to === 3);

  for (const name of ["bob", "cat"]) rig.run(`bot ${address} --name ${name} --pps 0.01`);
  await shows(ada, "seats-title", "3 of 8");
  await ada.fingers.tap(ada.locator("#ready"));
  await eventually(() => isRunning(ada));
  await tapButton(ada, "play-buttons", "Aim: random");
  await shows(ada, "play-buttons", "Aim: even");
  await ada.fingers.tap(await wellOf(ada, "bob"));
  await shows(ada, "play-buttons", "Aim: chosen");
  await chooseGestures(ada);
  await ada.fingers.tap(await wellOf(ada, "cat"), 0, 600);
  await eventually(() => aims(ada).length === 3);
  assert.deepEqual([aims(ada), moves(ada)], [["even", ...["bob", "cat"].map((name) => ({ player: playerNamed(ada, name) }))], []]);

  await tapButton(ada, "play-buttons", "Pause");
  await shows(ada, "status", "Paused");
  await assertNamesNoKey(ada);
  await tapButton(ada, "play-buttons", "Resume");
  await eventually(() => isRunning(ada));
});

scenario("a phone practises, and takes over a replay", async (rig) => {
  const address = await rig.serve();
  const ada = await openPhone(rig, address);
  const cellsIn = async (id) => (await paintedBoards(ada, id)).reduce((sum, { stack }) => sum + stack.length, 0);
  await sit(ada, "ada");
  await tapButton(ada, "orders", "Practise");
  await tapThumb(ada, "Hard drop");
  await eventually(async () => (await cellsIn("boards")) === 4);
  await ada.fingers.tap(ada.locator("#leave-practice"));
  await shows(ada, "seats", "ada");

  rig.run(`bot ${address} --name bob --pps 0.01`);
  await ada.fingers.tap(ada.locator("#ready"));
  await eventually(async () => isRunning(ada) && (await paintedBoards(ada))[0].piece.some(([, row]) => row <= 18));
  await tapButton(ada, "sheets", "Menu");
  await tapButton(ada, "sheet", "Concede this round");
  await tapButton(ada, "result", "Watch the replay");
  await buttonIn(ada, "viewer", "Back to the boards").waitFor();
  const slider = await ada.getByLabel("Position").boundingBox();
  await ada.fingers.tap({ x: slider.x + slider.width / 4, y: slider.y + slider.height / 2 });
  await ada.fingers.tap(ada.getByRole("button", { name: /Take over \w/ }));
  await shows(ada, "viewer", "any move starts");
  await assertNamesNoKey(ada);
  await ada.fingers.tap(buttonIn(ada, "viewer", "Hard drop"));
  await eventually(async () => (await cellsIn("viewer")) === 4);
  await tapButton(ada, "viewer", "Again");
  await eventually(async () => (await cellsIn("viewer")) === 0);
  await tapButton(ada, "viewer", "Back to the replay");
  await tapButton(ada, "viewer", "Close");
  await ada.locator("#viewer").waitFor({ state: "detached" });
});

scenario("a tablet that gets a key press has both keys and buttons", async (rig) => {
  const prepare = async (page) => {
    await assertNamesNoKey(page);
    await press(page, "ArrowLeft");
    await shows(page, "main-keys", "hard drop");
    await shows(page, "next-step", "Enter");
  };
  const { ada } = await phoneDuel(rig, prepare, phone(1180, 820));
  const expect = moveChecker(ada);
  await expect(["left_wall"], () => press(ada, "Home"));
  await expect(["hard_drop"], () => tapThumb(ada, "Hard drop"));
});

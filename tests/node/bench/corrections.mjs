// Counts the frames in which a player's own board changes in a way that neither their key nor the rules explain.

import { shows, sit } from "../page.mjs";
import { watchPainting } from "../painting.mjs";
import { startRound, UNTAPPED, withRig } from "./setting.mjs";

const GARBAGE = "#7d849b";
const SHOWN_ROWS = 22;
/** Below this height all of a stack is on show, even after garbage has risen. */
const SAFE_HEIGHT = 13;

/** Runs in the page. `pictures` gets the player's board after each frame that changes it or that follows a key. */
function recordPictures() {
  let [key, shown] = [null, ""];
  window.pictures = [];
  addEventListener("keydown", ({ code }) => (key = code), true);
  const request = window.requestAnimationFrame;
  window.requestAnimationFrame = (draw) => request((time) => {
    draw(time);
    const { stack, ghost, piece } = window.paintedBoards()[0] ?? {};
    const cells = JSON.stringify([stack, ghost, piece]);
    if (key || cells !== shown) window.pictures.push({ key, stack, ghost, piece });
    [key, shown] = [null, cells];
  });
}

const text = (cells) => cells.map(String).sort().join(" ");
const moved = (cells, right, up) => cells.map(([column, row, colour]) => [column + right, row + up, colour]);
const lowest = (cells) => Math.min(...cells.map(([, row]) => row));
const height = (cells) => Math.max(0, ...cells.map(([, row]) => row + 1));

function cleared(cells) {
  const full = [...Array(SHOWN_ROWS).keys()].filter((line) => cells.filter(([, row]) => row === line).length === 10);
  return cells.filter(([, row]) => !full.includes(row)).map(([column, row, colour]) => [column, row - full.filter((line) => line < row).length, colour]);
}

/** How many rows of garbage rose as the piece locked where its ghost was, or -1 if that is not what happened. */
function rowsRisen(before, after) {
  const locked = cleared([...before.stack, ...before.ghost]);
  const rows = (after.stack.length - locked.length) / 9;
  const isGarbage = after.stack.every(([, row, colour]) => row >= rows || colour === GARBAGE);
  return rows >= 0 && isGarbage && text(after.stack.filter(([, row]) => row >= rows)) === text(moved(locked, 0, rows)) ? rows : -1;
}

function isExplained(before, after) {
  if (after.key === "Space") return rowsRisen(before, after) >= 0;
  if (text(before.stack) !== text(after.stack)) return lowest(before.piece) === lowest(before.ghost) && rowsRisen(before, after) >= 0;
  if (after.key === "ArrowUp") return before.piece[0][2] === after.piece[0][2];
  // The ghost has the piece's shape and columns, and is never partly above the picture.
  const shape = ({ ghost }, right) => text(moved(ghost, right, -lowest(ghost)));
  return shape(before, { ArrowLeft: -1, ArrowRight: 1 }[after.key] ?? 0) === shape(after, 0) && lowest(after.piece) <= lowest(before.piece);
}

/** The cost of dropping a shape: low is good, and so is leaving no gap under it. */
function cost(stack, shape) {
  const top = (cells, column) => height(cells.filter(([each]) => each === column));
  const landed = moved(shape, 0, Math.max(...shape.map(([column, row]) => top(stack, column) - row)));
  const gaps = [...new Set(landed.map(([column]) => column))].map((column) => lowest(landed.filter(([each]) => each === column)) - top(stack, column));
  return landed.reduce((sum, [, row]) => sum + row, 0) + 8 * gaps.filter(Boolean).length;
}

/** Presses a key, and gives the picture that follows. So no frame has two keys to explain. */
async function press(page, key) {
  await page.keyboard.press(key);
  return page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(window.pictures.at(-1))))));
}

/** Tries each turn of the piece, and drops it where it fits best. Returns whether the player can go on. */
async function place(page) {
  const choices = [];
  for (const turns of [1, 2, 3, 0]) {
    const { stack, ghost, piece } = await press(page, "ArrowUp");
    if (!piece?.length) return false;
    for (let right = -9; right <= 9; right++) {
      const shape = moved(ghost, right, 0);
      if (shape.every(([column]) => column >= 0 && column < 10)) choices.push({ turns, right, cost: cost(stack, shape) });
    }
  }
  const [{ turns, right }] = choices.sort((one, other) => one.cost - other.cost);
  for (const key of [...Array(turns).fill("ArrowUp"), ...Array(Math.abs(right)).fill(right < 0 ? "ArrowLeft" : "ArrowRight")]) await press(page, key);
  return height((await press(page, "Space")).stack) < SAFE_HEIGHT;
}

export const corrections = (seconds = 120) => withRig(async (rig) => {
  const address = await rig.serve();
  const ada = await rig.open(`${(await rig.proxy(address, 200)).address}/r/main`, UNTAPPED, watchPainting);
  await sit(ada, "ada");
  await ada.evaluate(recordPictures);
  rig.run(`bot ${address} --level 4 --pps 2`);
  const steps = [];
  for (let leftMs = 1000 * seconds; leftMs > 0; ) {
    await startRound(ada);
    await ada.evaluate(() => (window.pictures = window.pictures.slice(-1)));
    const end = Date.now() + leftMs;
    while (Date.now() < end && (await place(ada)));
    leftMs = end - Date.now();
    const pictures = await ada.evaluate(() => window.pictures);
    // A board has no piece before its round or after it.
    steps.push(...pictures.slice(1).map((after, index) => [pictures[index], after]).filter((pair) => pair.every(({ piece }) => piece?.length)));
    await ada.keyboard.press("Escape");
    await ada.getByText("Concede this round").click();
    await shows(ada, "result", "wins");
  }
  const [drops, unexplained] = [steps.filter(([, { key }]) => key === "Space"), steps.filter((step) => !isExplained(...step))];
  for (const step of unexplained) console.log(JSON.stringify(step));
  console.log(`corrections at 200 ms: ${unexplained.length} in ${steps.length} changes of the picture, with ${drops.length} pieces placed`,
    `and ${drops.reduce((sum, step) => sum + Math.max(0, rowsRisen(...step)), 0)} rows of garbage risen`);
});

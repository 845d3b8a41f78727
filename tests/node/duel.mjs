// A running round of ada, in a browser, against a bot that hardly moves.

import assert from "node:assert/strict";
import { isRunning, last, moves, sit } from "./page.mjs";
import { eventually } from "./waiting.mjs";

/** A player predicts their own board and is not sent it, so what the server makes of it is read from a watcher. */
function boardOf(watcher, name) {
  const entrant = last(watcher, "round")?.entrants.find((each) => each.name === name);
  return watcher.heard.findLast(({ board }) => board && board.player === entrant?.player)?.board;
}

export const leftmost = (board) => Math.min(...board.falling.cells.map(([x]) => x));

/**
 * Gives ada's page, a watcher's, and a function for her board as the server has it. Only her own link passes through
 * `proxy`, and only her page has `device` and `script`. `prepare` is what she does in the lobby.
 */
export async function duel(rig, address, { proxy, device, script, prepare, getReady = (page) => page.keyboard.press("Enter") } = {}) {
  // In Firefox only the newest window has the focus.
  const watcher = await rig.open(`${address}/r/main`);
  const ada = await rig.open(`${proxy?.address ?? address}/r/main`, device, script);
  await sit(ada, "ada");
  await prepare?.(ada);
  rig.run(`bot ${address} --name bob --pps 0.01`);
  await getReady(ada);
  const board = () => boardOf(watcher, "ada");
  await eventually(() => isRunning(ada) && board()?.falling);
  return { ada, watcher, board };
}

/** Fails unless `act` makes exactly these moves. Whatever strays in later shows in the next call. */
export function moveChecker(page) {
  let checked = moves(page).length;
  return async (expected, act, what) => {
    await act();
    await eventually(() => moves(page).length >= checked + expected.length, what ?? expected.join());
    assert.deepEqual(moves(page).slice(checked), expected, what);
    checked += expected.length;
  };
}

/** Fails if a key is still down, which would move the piece that follows `hardDrop` before it has fallen a row. */
export async function assertNoKeyIsDown({ ada, board }, hardDrop, what) {
  const [{ pieces }, height] = [board().stats, () => Math.min(...board().falling.cells.map(([, y]) => y))];
  await hardDrop();
  await eventually(() => board().stats.pieces > pieces && board().falling);
  const entry = height();
  await eventually(() => height() < entry);
  assert.equal(moves(ada).at(-1), "hard_drop", what);
}

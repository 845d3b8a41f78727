// A running round of ada, in a browser, against a bot that hardly moves.

import { isRunning, last, sit } from "./page.mjs";
import { eventually } from "./waiting.mjs";

/** A player predicts their own board and is not sent it, so what the server makes of it is read from a watcher. */
function boardOf(watcher, name) {
  const entrant = last(watcher, "round")?.entrants.find((each) => each.name === name);
  return watcher.heard.findLast(({ board }) => board && board.player === entrant?.player)?.board;
}

export const leftmost = (board) => Math.min(...board.falling.cells.map(([x]) => x));

/**
 * Gives ada's page, a watcher's, and a function for her board as the server has it. Only her own link passes through
 * `proxy`, and `prepare` is what she does in the lobby.
 */
export async function duel(rig, address, { proxy, prepare } = {}) {
  // In Firefox only the newest window has the focus.
  const watcher = await rig.open(`${address}/r/main`);
  const ada = await rig.open(`${proxy?.address ?? address}/r/main`);
  await sit(ada, "ada");
  await prepare?.(ada);
  rig.run(`bot ${address} --name bob --pps 0.01`);
  await ada.keyboard.press("Enter");
  const board = () => boardOf(watcher, "ada");
  await eventually(() => isRunning(ada) && board()?.falling);
  return { ada, watcher, board };
}

// What stands beside a well: hold, the last clear and pace on the left, the queue on the right.

import { attackPerMinute, minutes, piecesPerSecond } from "../words.js";
import { CELLS, label, TONES } from "./palette.js";
import { block, SHOWN_ROWS } from "./well.js";

/** @typedef {import("./palette.js").Pen} Pen */
/** @typedef {[string | false, string]} Line The text, if there is any, and its colour. */

/** Pictures of the pieces, from the top. @type {Record<Kind, string[]>} */
const PICTURES = { I: ["####"], O: ["##", "##"], T: [" # ", "###"], S: [" ##", "## "], Z: ["## ", " ##"], J: ["#  ", "###"], L: ["  #", "###"] };
/** For how long a clear's name stands out. */
const FRESH_TICKS = 120;

/** @param {Pen} pen @param {import("./layout.js").Place} place @param {import("./card.js").Card} card */
export function drawSides(pen, { x, y, cell }, card) {
  const { board, tick } = card;
  const [left, right] = [x - 2.55 * cell, x + 12.3 * cell];
  /** @param {number} middle @param {number} row Of the first line, or if negative the last's from the floor. @param {Line[]} lines */
  const column = (middle, row, lines) => {
    const shown = lines.filter(([text]) => text);
    const first = row < 0 ? SHOWN_ROWS + row - 0.95 * (shown.length - 1) : row;
    shown.forEach(([text, colour], index) => label(pen, text || "", middle, y + (first + 0.95 * index) * cell, 0.72 * cell, colour, 3.9 * cell));
  };
  column(left, 2.4, [["HOLD", TONES.quiet]]);
  column(right, 2.4, [["NEXT", TONES.quiet]]);
  if (!card.isHidden) {
    if (board.hold) picture(pen, board.hold, left, y + 4.2 * cell, cell, board.hold_used || card.isOut);
    board.previews.forEach((kind, index) => picture(pen, kind, right, y + (4.2 + 2.5 * index) * cell, cell, card.isOut));
  }
  if (board.last_clear) {
    const isFresh = tick - board.last_clear.tick < FRESH_TICKS && !card.isOut;
    column(left, 7, clearLines(board.last_clear).map(([text, colour]) => [text, isFresh ? colour : TONES.quiet]));
  }
  column(left, -0.5, [[`${piecesPerSecond(board.stats, tick)} pps`, TONES.strong], [`${attackPerMinute(board.stats, tick)} apm`, TONES.strong], [minutes(tick), TONES.quiet]]);
  const warning = board.garbage_due ? TONES.bad : TONES.warning;
  column(right, -0.5, [
    [card.isOut && "OUT", TONES.bad], [card.victor && `by ${card.victor}`, TONES.bad], [card.isInDanger && "DANGER", TONES.bad],
    [card.incoming > 0 && String(card.incoming), warning], [card.incoming > 0 && "incoming", warning],
  ]);
}

/** @param {Clear} clear @returns {Line[]} */
function clearLines(clear) {
  const lines = clear.rows.toString(2).replaceAll("0", "").length;
  return [
    [{ none: "", mini: "T MINI", full: "T-SPIN" }[clear.spin], CELLS.T],
    [["", "SINGLE", "DOUBLE", "TRIPLE", "QUAD"][lines], TONES.strong],
    [clear.all_clear && "PERFECT", TONES.good],
    [clear.chain > 0 && `B2B ×${clear.chain}`, TONES.warning],
    [clear.combo > 0 && `${clear.combo} COMBO`, TONES.good],
    [clear.attack > 0 && `+${clear.attack}`, TONES.bad],
  ];
}

/** @param {Pen} pen @param {Kind} kind @param {number} x @param {number} y Its middle. @param {number} cell @param {boolean} isSpent */
function picture(pen, kind, x, y, cell, isSpent) {
  const [rows, size] = [PICTURES[kind], Math.round(0.85 * cell)];
  const [left, top] = [Math.round(x - (rows[0].length * size) / 2), Math.round(y - (rows.length * size) / 2)];
  rows.forEach((marks, row) => [...marks].forEach((mark, column) => {
    if (mark === "#") block(pen, left + column * size, top + row * size, size, isSpent ? TONES.spent : CELLS[kind]);
  }));
}

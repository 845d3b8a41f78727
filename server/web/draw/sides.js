// What stands beside a well: hold, the last clear and pace on the left, the queue on the right.

import { CELLS, label, TONES } from "./palette.js";
import { block, SHOWN_ROWS } from "./well.js";

/** @typedef {import("./palette.js").Pen} Pen */

/** Pictures of the pieces, from the top. @type {Record<string, string[]>} */
const PICTURES = { I: ["####"], O: ["##", "##"], T: [" # ", "###"], S: [" ##", "## "], Z: ["## ", " ##"], J: ["#  ", "###"], L: ["  #", "###"] };

/** @param {Pen} pen @param {import("./layout.js").Place} place @param {import("../client.js").Card} card @param {import("../client.js").Sides} sides */
export function drawSides(pen, { x, y, cell, margin }, { is_out }, sides) {
  // The meter takes a part of the left side.
  const [left, right, room] = [x - (margin / 2 + 0.25) * cell, x + (10 + margin / 2) * cell, (margin - 0.7) * cell];
  const [textSize, blockSize] = [Math.min(0.72 * cell, room / 4.4), Math.floor(Math.min(0.85 * cell, room / 4))];
  /** @param {number} middle @param {number} row Of the first line, or if negative the last's from the floor. @param {import("../client.js").Text[]} lines */
  const column = (middle, row, lines) => {
    const first = row < 0 ? SHOWN_ROWS + row - 0.95 * (lines.length - 1) : row;
    lines.forEach(({ text, tone }, index) => label(pen, text, middle, y + (first + 0.95 * index) * cell, textSize, TONES[tone], room));
  };
  column(left, 2.4, [{ text: "HOLD", tone: "quiet" }]);
  column(right, 2.4, [{ text: "NEXT", tone: "quiet" }]);
  if (sides.hold) piecePicture(pen, sides.hold, left, y + 4.2 * cell, blockSize, sides.is_hold_used || is_out);
  sides.previews.forEach((kind, index) => piecePicture(pen, kind, right, y + (4.2 + 2.5 * index) * cell, blockSize, is_out));
  column(left, 7, sides.clear);
  column(left, -0.5, sides.figures);
  column(right, -0.5, sides.warnings);
}

/** @param {Pen} pen @param {string} kind @param {number} x @param {number} y Its middle. @param {number} size Of a block. @param {boolean} isSpent */
function piecePicture(pen, kind, x, y, size, isSpent) {
  const rows = PICTURES[kind];
  const [left, top] = [Math.round(x - (rows[0].length * size) / 2), Math.round(y - (rows.length * size) / 2)];
  rows.forEach((marks, row) => [...marks].forEach((mark, column) => {
    if (mark === "#") block(pen, left + column * size, top + row * size, size, isSpent ? TONES.spent : CELLS[kind]);
  }));
}

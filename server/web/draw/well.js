// A board between its walls, with its garbage meter and its name.

import { CELLS, label, TONES } from "./palette.js";

/** @typedef {import("./palette.js").Pen} Pen */
/** @typedef {import("./layout.js").Place} Place */
/** @typedef {import("../client.js").Card} Card */

const FIELD_ROWS = 20;
/** The rows of the field, and the two above it in which pieces enter. */
export const SHOWN_ROWS = 22;
/** Below this many pixels a cell has no edges of its own. */
const DETAILED = 9;

/** @param {Pen} pen @param {number} x @param {number} y @param {number} size @param {string} colour */
export function block(pen, x, y, size, colour) {
  const gap = size < DETAILED ? 0 : Math.ceil(size / 24);
  pen.fillStyle = colour;
  pen.fillRect(x, y, size - gap, size - gap);
  if (!gap) return;
  const [side, bevel] = [size - gap, Math.round(size / 8)];
  pen.fillStyle = "#ffffff4d";
  pen.fillRect(x, y, side, bevel);
  pen.fillRect(x, y + bevel, bevel, side - bevel);
  pen.fillStyle = "#00000038";
  pen.fillRect(x + bevel, y + side - bevel, side - bevel, bevel);
  pen.fillRect(x + side - bevel, y + bevel, bevel, side - 2 * bevel);
}

/** @param {Pen} pen @param {Place} place @param {Card} card */
export function drawWell(pen, place, card) {
  const { x, y, cell } = place;
  const [top, floor, wall] = [y + (SHOWN_ROWS - FIELD_ROWS) * cell, y + SHOWN_ROWS * cell, Math.max(1, Math.ceil(cell / 10))];
  pen.fillStyle = TONES.well;
  pen.fillRect(x, top, 10 * cell, floor - top);
  if (cell >= DETAILED) {
    pen.fillStyle = TONES.grid;
    for (let column = 1; column < 10; column++) pen.fillRect(x + column * cell - 1, top, 1, floor - top);
    for (let row = 1; row < FIELD_ROWS; row++) pen.fillRect(x, top + row * cell - 1, 10 * cell, 1);
  }
  pen.fillStyle = TONES[card.frame];
  pen.fillRect(x - wall, top, wall, floor - top);
  pen.fillRect(x + 10 * cell, top, wall, floor - top);
  pen.fillRect(x - wall, floor, 10 * cell + 2 * wall, wall);
  drawCells(pen, place, card);
  card.meter.forEach((lines, index) => {
    pen.fillStyle = index ? TONES.bad : TONES.warning;
    pen.fillRect(x - wall, floor, -0.45 * cell, -Math.min(lines, FIELD_ROWS) * cell);
  });
  drawBanner(pen, place, card);
  drawPlate(pen, place, card);
}

/** @param {Pen} pen @param {Place} place @param {Card} card */
function drawCells(pen, { x, y, cell }, { rows, falling, flash, is_out }) {
  const topOf = (/** @type {number} */ row) => y + (SHOWN_ROWS - 1 - row) * cell;
  rows.slice(0, SHOWN_ROWS).forEach((letters, row) => {
    for (let column = 0, run = 1; column < 10; column += run) {
      const colour = letters[column] !== "." && (is_out ? TONES.spent : CELLS[letters[column]]);
      for (run = 1; cell < DETAILED && letters[column + run] === letters[column]; ) run++;
      if (colour && cell >= DETAILED) {
        block(pen, x + column * cell, topOf(row), cell, colour);
      } else if (colour) {
        // To whole pixels, or seams would show between small cells.
        const [left, upper] = [Math.round(x + column * cell), Math.round(topOf(row))];
        pen.fillStyle = colour;
        pen.fillRect(left, upper, Math.round(x + (column + run) * cell) - left, Math.round(topOf(row - 1)) - upper);
      }
    }
  });
  for (const [cells, alpha] of falling ? /** @type {const} */ ([[falling.ghost, 0.28], [falling.cells, 1]]) : []) {
    pen.globalAlpha = alpha;
    for (const [column, row] of cells) if (falling && row < SHOWN_ROWS) block(pen, x + column * cell, topOf(row), cell, CELLS[falling.kind]);
  }
  if (flash) {
    pen.globalAlpha = 0.0045 * flash[1];
    pen.fillStyle = TONES.strong;
    for (let row = 0; row < SHOWN_ROWS; row++) if ((flash[0] >>> row) & 1) pen.fillRect(x, topOf(row), 10 * cell, cell);
  }
  pen.globalAlpha = 1;
}

/** @param {Pen} pen @param {Place} place @param {Card} card */
function drawBanner(pen, { x, y, cell, hasSides }, card) {
  if (hasSides && card.is_hidden) label(pen, "PAUSED", x + 5 * cell, y + 10 * cell, 1.5 * cell, TONES.warning);
  else if (hasSides && card.sides?.countdown) label(pen, String(card.sides.countdown), x + 5 * cell, y + 9 * cell, 6 * cell, "#ffffff80");
}

/** @param {Pen} pen @param {Place} place @param {Card} card */
function drawPlate(pen, { x, y, cell, hasSides }, { name, fate, sides, is_out, has_won }) {
  const [middle, line] = [x + 5 * cell, y + (SHOWN_ROWS + (hasSides ? 0.9 : 1.4)) * cell];
  const size = hasSides ? 1.05 * cell : Math.max(1.05 * cell, Math.min(2.2 * cell, 12 * Math.min(devicePixelRatio, 2)));
  label(pen, name.text, middle, line, size, TONES[name.tone], (hasSides ? 16 : 11.5) * cell);
  if (hasSides) label(pen, fate?.text ?? sides?.score ?? "", middle, line + 1.15 * cell, 0.8 * cell, TONES[fate?.tone ?? "warning"]);
  else if (has_won) label(pen, "★", middle, y + cell, 2.6 * cell, TONES.good);
  else if (fate) label(pen, fate.text, middle, y + 11 * cell, 2.6 * cell, is_out ? TONES.strong : TONES.warning, 9.5 * cell);
}

// Where each board goes, at any size.

/** @typedef {{ x: number, y: number, width: number, height: number }} Area */
/**
 * @typedef {object} Place
 * @property {number} x The left of the well.
 * @property {number} y The top of its highest shown row.
 * @property {number} cell The side of a cell.
 * @property {number} margin The space on each side of the well, in cells.
 * @property {boolean} hasSides Whether that space holds the queue and the figures.
 */

/** A board's height with the space around it, and its margins, in cells. */
const HEIGHT = 25;
const MARGIN = { wide: 4.8, narrow: 3.3, bare: 1 };

/** @param {number} margin */
const widthWith = (margin) => 10 + 2 * margin;

/**
 * The grid that gives `count` boards their largest cells. Their sides take whatever width is then left.
 * @param {number} count @param {Area} area @param {boolean} hasSides @param {number} largest
 * @returns {Place[]}
 */
function grid(count, area, hasSides, largest = Infinity) {
  const least = hasSides ? MARGIN.narrow : MARGIN.bare;
  let [columns, exact] = [1, 0];
  for (let tried = 1; tried <= count; tried++) {
    const size = Math.min(largest, area.width / tried / widthWith(least), area.height / Math.ceil(count / tried) / HEIGHT);
    if (size > exact) [columns, exact] = [tried, size];
  }
  // Whole pixels keep edges sharp, unless that would waste much of a small cell.
  const [cell, rows] = [exact < 8 ? exact : Math.floor(exact), Math.ceil(count / columns)];
  const margin = hasSides ? Math.min(MARGIN.wide, (area.width / columns / cell - 10) / 2) : least;
  const [left, top] = [area.x + (area.width - columns * widthWith(margin) * cell) / 2, area.y + (area.height - rows * HEIGHT * cell) / 2];
  return Array.from({ length: count }, (_, index) => ({
    x: Math.round(left + ((index % columns) * widthWith(margin) + margin) * cell),
    y: Math.round(top + (Math.floor(index / columns) * HEIGHT + 0.3) * cell),
    cell,
    margin,
    hasSides,
  }));
}

/** The large boards in at most that share of the width, and the rest to their right. @param {number} large @param {number} count @param {Area} area @param {number} share */
function beside(large, count, area, share) {
  const width = Math.min(area.width * share, (large * widthWith(MARGIN.wide) * area.height) / HEIGHT);
  const front = grid(large, { ...area, width }, true);
  return [...front, ...grid(count - large, { ...area, x: width, width: area.width - width }, false, front[0].cell)];
}

/** The large boards on top, and the rest below. @param {number} large @param {number} count @param {Area} area */
function above(large, count, area) {
  const height = Math.min(area.height * 0.62, (HEIGHT * area.width) / large / widthWith(MARGIN.narrow));
  const front = grid(large, { ...area, height }, true);
  return [...front, ...grid(count - large, { ...area, y: height, height: area.height - height }, false, front[0].cell)];
}

/** @param {import("../client.js").Layout & { hidesLosers?: boolean }} layout @param {Area} area @returns {Place[]} */
export function layOut({ slots, in_focus, is_own, is_final, hidesLosers }, area) {
  const shape = area.width / area.height;
  // On a phone, a player's own board takes all that the opponents can spare.
  if (is_own && slots > 1 && shape < 1.2) return beside(1, slots, area, 0.77);
  if (slots <= 2 || (is_final && hidesLosers)) return grid(Math.min(slots, 2), area, true);
  const large = in_focus === 2 && (is_final || (shape > 1.45 && slots <= 40)) ? 2 : 1;
  return shape > 1 ? beside(large, slots, area, large === 2 ? 0.7 : 0.5) : above(large, slots, area);
}

/** The whole pixels that a board has to itself. @param {Place} place @returns {[x: number, y: number, width: number, height: number]} */
export function boxOf({ x, y, cell, margin }) {
  const [left, top] = [Math.ceil(x - margin * cell), Math.ceil(y - 0.3 * cell)];
  return [left, top, Math.floor(x + (10 + margin) * cell) - left, Math.floor(y + (HEIGHT - 0.3) * cell) - top];
}

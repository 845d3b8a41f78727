// Where each board goes, at any size.

/** @typedef {{ x: number, y: number, width: number, height: number }} Area */
/** The top left of the well's highest shown row, and the side of a cell. @typedef {{ x: number, y: number, cell: number, hasSides: boolean }} Place */

/** In cells, with the space around a board. */
const HEIGHT = 25;
const WIDTH = { sides: 19.6, bare: 12 };

/**
 * The grid that gives `count` boards their largest cells.
 * @param {number} count @param {Area} area @param {boolean} hasSides @param {number} largest
 * @returns {Place[]}
 */
function grid(count, area, hasSides, largest = Infinity) {
  const width = hasSides ? WIDTH.sides : WIDTH.bare;
  let [columns, exact] = [1, 0];
  for (let tried = 1; tried <= count; tried++) {
    const size = Math.min(largest, area.width / tried / width, area.height / Math.ceil(count / tried) / HEIGHT);
    if (size > exact) [columns, exact] = [tried, size];
  }
  // Whole pixels keep edges sharp, unless that would waste much of a small cell.
  const [cell, rows] = [exact < 8 ? exact : Math.floor(exact), Math.ceil(count / columns)];
  const [left, top] = [area.x + (area.width - columns * width * cell) / 2, area.y + (area.height - rows * HEIGHT * cell) / 2];
  return Array.from({ length: count }, (_, index) => ({
    x: Math.round(left + ((index % columns) * width + (width - 10) / 2) * cell),
    y: Math.round(top + (Math.floor(index / columns) * HEIGHT + 0.3) * cell),
    cell,
    hasSides,
  }));
}

/**
 * Places for `count` boards, of which the first one or two are large.
 * @param {number} count @param {number} mostInFocus @param {Area} area
 * @returns {Place[]}
 */
export function layOut(count, mostInFocus, area) {
  if (count <= 2) return grid(count, area, true);
  const isWide = area.width > area.height;
  const inFocus = area.width > 1.45 * area.height && count <= 40 ? mostInFocus : 1;
  const cell = isWide
    ? Math.min(area.height / HEIGHT, (area.width * (inFocus === 2 ? 0.7 : 0.46)) / inFocus / WIDTH.sides)
    : Math.min((area.height * 0.58) / HEIGHT, area.width / WIDTH.sides);
  const [width, height] = [inFocus * WIDTH.sides * cell, HEIGHT * cell];
  const [front, rest] = isWide
    ? [{ ...area, width }, { ...area, x: width, width: area.width - width }]
    : [{ ...area, height }, { ...area, y: height, height: area.height - height }];
  return [...grid(inFocus, front, true), ...grid(count - inFocus, rest, false, cell)];
}

/** The whole pixels that a board has to itself. @param {Place} place @returns {[x: number, y: number, width: number, height: number]} */
export function boxOf({ x, y, cell, hasSides }) {
  const margin = ((hasSides ? WIDTH.sides : WIDTH.bare) - 10) / 2;
  const [left, top] = [Math.ceil(x - margin * cell), Math.ceil(y - 0.3 * cell)];
  return [left, top, Math.floor(x + (10 + margin) * cell) - left, Math.floor(y + (HEIGHT - 0.3) * cell) - top];
}

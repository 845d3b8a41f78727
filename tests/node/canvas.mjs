// Reads a board from the canvas's pixels.

/** Runs in the page. */
async function readCells() {
  const script = document.querySelector("script[type=module]").src;
  const { layOut, CELLS, SHOWN_ROWS } = await import(new URL("joined_game.js", script));
  const canvas = document.querySelector("#boards canvas");
  const { width, height } = canvas;
  if (!width || !height) return [];
  // Reading the page's own canvas would make the browser warn.
  const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  copy.drawImage(canvas, 0, 0);
  const [{ x, y, cell }] = layOut({ slots: 1, in_focus: 1, is_own: true, is_final: false }, { x: 0, y: 0, width, height });
  const colours = Object.values(CELLS).map((colour) => `${colour}ff`);
  const isFilled = ([column, row]) => {
    const { data } = copy.getImageData(x + (column + 0.5) * cell, y + (SHOWN_ROWS - row - 0.5) * cell, 1, 1);
    return colours.includes(`#${Uint8Array.from(data).toHex()}`);
  };
  return Array.from({ length: 10 * SHOWN_ROWS }, (_, index) => [index % 10, Math.floor(index / 10)]).filter(isFilled);
}

/** The column and row of each cell of the stack and the piece, where the page shows one board alone. */
export const drawnCells = (page) => page.evaluate(readCells);

// Reads the boards back from what the page paints, since a canvas has no elements to look at.

/**
 * Runs in the page. `paintedBoards(canvas)` gives the boards that are on a canvas, in the order of their slots. Each
 * has its `texts`, its `well` in pixels, and, if it is large enough, the cells of its `stack`, `ghost` and `piece` as
 * `[column, row from the floor, colour]`.
 */
export function watchPainting() {
  const pen = CanvasRenderingContext2D.prototype;
  const boardsOn = new WeakMap();
  let board = null;
  const before = (method, note) => {
    const original = pen[method];
    pen[method] = function (...parameters) {
      note(this, ...parameters);
      original.apply(this, parameters);
    };
  };

  // The page wipes a board's box before it paints that board, and the whole canvas for a new layout.
  before("clearRect", ({ canvas }, x, y, width, height) => {
    board = width === canvas.width && height === canvas.height ? null : { texts: [], stack: [], ghost: [], piece: [] };
    if (board) boardsOn.get(canvas).set(`${x} ${y}`, board);
    else boardsOn.set(canvas, new Map());
  });
  before("fillText", (_, text) => board?.texts.push(text));
  before("fillRect", ({ fillStyle, globalAlpha }, x, y, width, height) => {
    if (!board) return;
    board.well ??= { x, floor: y + height, cell: width / 10 };
    const { cell, floor } = board.well;
    const [column, row] = [(x - board.well.x) / cell, (floor - y) / cell - 1];
    if (width !== height || column < 0 || column >= 10) return;
    // The ghost comes after the stack and before the piece.
    (globalAlpha < 1 ? board.ghost : board.ghost.length ? board.piece : board.stack).push([column, row, fillStyle]);
  });
  window.paintedBoards = (canvas = document.querySelector("#boards canvas")) => [...(boardsOn.get(canvas)?.values() ?? [])];
}

/** The boards within an element of a page that runs `watchPainting`. */
export const paintedBoards = (page, id = "boards") =>
  page.evaluate((id) => window.paintedBoards(document.querySelector(`#${id} canvas`)), id);

/** Those that have a queue beside them. */
export const largeBoards = async (page) => (await paintedBoards(page)).filter(({ texts }) => texts.includes("NEXT"));

/** Whose boards are large, as in "A,B", where all have a `longName`. */
export const largeInitials = async (page) => (await largeBoards(page)).map(({ texts }) => texts.join(" ").match(/(\w)WW/)[1]).sort().join();

// The canvas's colours, which are the terminal's.

/** By a cell's letter. @type {Record<string, string>} */
export const CELLS = { I: "#35c9e8", O: "#f5cf47", T: "#b968ee", S: "#62d065", Z: "#f2566b", J: "#4d7cfe", L: "#fa943c", "#": "#7d849b" };
/** @type {Record<string, string>} */
export const TONES = {
  well: "#0b0d14e6", grid: "#ffffff0d", spent: "#343a54", frame: "#4a5273",
  plain: "#cfd4e6", strong: "#ffffff", quiet: "#8f97b3", accent: "#5fd0f5", good: "#7ddc85", warning: "#f7c95c", bad: "#ff6577",
};

/** @typedef {CanvasRenderingContext2D} Pen */

/**
 * @param {Pen} pen @param {string} text @param {number} x @param {number} y The middle of the text.
 * @param {number} size @param {string} colour @param {number} width Longer text is shortened.
 */
export function label(pen, text, x, y, size, colour, width = Infinity) {
  pen.font = `600 ${size}px system-ui, sans-serif`;
  pen.fillStyle = colour;
  // Short text is not measured; at worst it is squeezed a little.
  const wanted = text.length * size * 0.6 > width ? pen.measureText(text).width : 0;
  const glyphs = wanted > width ? [...text] : null;
  pen.fillText(glyphs ? `${glyphs.slice(0, Math.max(1, Math.floor((glyphs.length * width) / wanted) - 1)).join("")}…` : text, x, y, Math.min(width, 1e4));
}

// The canvas's colours, which the styles hold.

import { followPreferences } from "../preferences.js";

/** The colour of each cell, by its letter. @type {Record<string, string>} */
export const CELLS = {};
/** @type {Record<string, string>} */
export const TONES = {};

function readColours() {
  const style = getComputedStyle(document.documentElement);
  for (const letter of "IOTSZJL#") CELLS[letter] = style.getPropertyValue(letter === "#" ? "--garbage" : `--piece-${letter}`);
  for (const tone of ["well", "grid", "spent", "plain", "strong", "quiet", "accent", "good", "warning", "bad"]) TONES[tone] = style.getPropertyValue(`--${tone}`);
  TONES.frame = style.getPropertyValue("--wall");
}

readColours();
followPreferences(readColours);

/** Text that is no more than this much too long is squeezed, and not cut. */
const SQUEEZE = 1.2;

/** @typedef {CanvasRenderingContext2D} Pen */

/**
 * @param {Pen} pen @param {string} text @param {number} x @param {number} y The middle of the text.
 * @param {number} size @param {string} colour @param {number} width Longer text is shortened.
 */
export function label(pen, text, x, y, size, colour, width = Infinity) {
  pen.font = `700 ${size}px system-ui, sans-serif`;
  pen.fillStyle = colour;
  // Short text is not measured; at worst it is squeezed a little.
  const wanted = text.length * size * 0.6 > width ? pen.measureText(text).width : 0;
  const glyphs = wanted > SQUEEZE * width ? [...text] : null;
  pen.fillText(glyphs ? `${glyphs.slice(0, Math.max(1, Math.floor((glyphs.length * width) / wanted) - 1)).join("")}…` : text, x, y, Math.min(width, 1e4));
}

// Short effects around a board. They are elements that the styles animate, so they cost a frame no script.

import { hasMotion } from "../device.js";
import { make } from "../dom.js";
import { CELLS, TONES } from "./palette.js";
import { SHOWN_ROWS } from "./well.js";

/** An effect's class, its colour, and its place in cells: from the left wall, from the floor, its width and its height. @typedef {[string, string, number, number, number, number, string?]} Effect */

/** A hidden tab ends no animations, and a fast game must not pile them up. */
const MAX_EFFECTS = 80;
const CONFETTI = 28;

/** @param {HTMLElement} layer @param {import("./layout.js").Place} place @param {import("../client.js").BoardCue} cue @param {number} scale Canvas pixels to a CSS pixel. */
export function showEffects(layer, place, cue, scale) {
  if (!hasMotion || layer.childElementCount > MAX_EFFECTS) return;
  const cell = place.cell / scale;
  for (const [kind, color, x, y, width, height, text] of effects(cue)) {
    const element = make("div", `effect ${kind}`, text);
    const box = { left: place.x / scale + x * cell, top: place.y / scale + (SHOWN_ROWS - y - height) * cell, width: width * cell, height: height * cell, fontSize: cell };
    Object.assign(element.style, { color }, Object.fromEntries(Object.entries(box).map(([name, pixels]) => [name, `${pixels}px`])));
    element.style.setProperty("--chance", String(Math.random()));
    for (const type of ["animationend", "animationcancel"]) element.addEventListener(type, () => element.remove());
    layer.append(element);
  }
}

/** @param {import("../client.js").BoardCue} cue @returns {Effect[]} */
function effects(cue) {
  switch (cue.kind) {
    case "lock": return cue.drop ? trail(cue.drop) : [];
    case "clear": return [...sparks(cue.rows), ...(cue.is_big ? burst(cue.attack) : [])];
    case "rise": return [["rise", TONES.bad, 0, 0, 10, Math.min(cue.lines, 8) + 1]];
    case "win": return Array.from({ length: CONFETTI }, (_, index) => ["confetti", Object.values(CELLS)[index % 7], ((index * 3.7) % 13) - 1.5, 20.5, 0.45, 0.45]);
    default: return [];
  }
}

/** @param {{ kind: string, cells: number[][], ghost: number[][] }} drop @returns {Effect[]} */
function trail({ kind, cells, ghost }) {
  const [columns, landed, fall] = [ghost.map(([x]) => x), Math.max(...ghost.map(([, y]) => y)) + 1, cells[0][1] - ghost[0][1]];
  const left = Math.min(...columns);
  return fall > 0 ? [["trail", CELLS[kind], left, landed, Math.max(...columns) + 1 - left, Math.min(fall, 12)]] : [];
}

/** They fly out of the walls, away from the board. @param {number} rows As bits. @returns {Effect[]} */
const sparks = (rows) => Array.from({ length: SHOWN_ROWS }, (_, row) => row).filter((row) => (rows >>> row) & 1)
  .flatMap((row) => /** @type {Effect[]} */ ([["spark left", TONES.strong, -2.5, row + 0.3, 2.5, 0.4], ["spark right", TONES.strong, 10, row + 0.3, 2.5, 0.4]]));

/** @param {number} attack @returns {Effect[]} */
const burst = (attack) => [["glow", TONES.warning, 0, 0, 10, 20], ["attack", TONES.warning, 10.2, 2.5, 3, 2, `+${attack}`]];

// Attacks on their way from one board to another.

import { hasMotion } from "../device.js";
import { label, TONES } from "./palette.js";

/** The length of an attack's trail, and of each straight piece of it, in percent of its way. */
const TRAIL = 30;
const STEP = 3;

/** @param {import("./palette.js").Pen} pen @param {import("../client.js").Flight[]} flights @param {import("./layout.js").Place[]} places */
export function drawFlights(pen, flights, places) {
  for (const { from, to, lines, is_big, percent } of flights) {
    const [start, end] = [places[from], places[to]];
    if (!start || !end) continue;
    /** A point of the way. It runs high on the boards, where it seldom hides a stack. @param {number} progress @returns {[number, number]} */
    const at = (progress) => {
      const done = Math.min(1, Math.max(0, progress / 100));
      const between = (/** @type {number} */ one, /** @type {number} */ other) => one + (other - one) * done;
      const cell = between(start.cell, end.cell);
      return [between(start.x, end.x) + 5 * cell, between(start.y, end.y) + (6 - 3 * Math.sin(Math.PI * done)) * cell];
    };
    // Without motion the whole way is drawn at once.
    const [tail, head] = hasMotion ? [percent - TRAIL, percent] : [0, 100];
    const radius = Math.max(0.8 * end.cell, pen.canvas.height / 70) * (is_big ? 1.25 : 1);
    pen.strokeStyle = pen.fillStyle = is_big ? TONES.bad : TONES.warning;
    [pen.lineWidth, pen.lineCap, pen.globalAlpha] = [radius / 2, "round", 0.4];
    pen.beginPath();
    for (let progress = tail; progress <= head; progress += STEP) pen.lineTo(...at(progress));
    pen.stroke();
    pen.globalAlpha = 1;
    pen.beginPath();
    pen.arc(...at(head), radius, 0, 2 * Math.PI);
    pen.fill();
    label(pen, `+${lines}`, ...at(head), radius, "#12141e");
  }
}

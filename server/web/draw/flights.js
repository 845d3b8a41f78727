// Attacks on their way from one board to another.

import { label, TONES } from "./palette.js";
import { hasMotion } from "./well.js";

/** As long as garbage usually waits, and then a moment on the target. */
const FLIGHT_TICKS = 30;
const LANDED_TICKS = 15;
const TRAIL_TICKS = 9;
const BIG_ATTACK = 4;

/**
 * @param {import("./palette.js").Pen} pen @param {Commentary["attacks"]} attacks
 * @param {Map<PlayerId, import("./layout.js").Place>} places @param {number} tick
 */
export function drawFlights(pen, attacks, places, tick) {
  for (const { from, to, lines, tick: sent } of attacks) {
    const [start, end, age] = [places.get(from), places.get(to), tick - sent];
    if (!start || !end || age >= FLIGHT_TICKS + LANDED_TICKS) continue;
    /** High on a board, where there is seldom a stack to hide. @param {number} ticks @returns {[number, number]} */
    const at = (ticks) => {
      const done = Math.min(1, Math.max(0, ticks / FLIGHT_TICKS));
      const between = (/** @type {number} */ one, /** @type {number} */ other) => one + (other - one) * done;
      const cell = between(start.cell, end.cell);
      return [between(start.x, end.x) + 5 * cell, between(start.y, end.y) + (6 - 3 * Math.sin(Math.PI * done)) * cell];
    };
    // Without motion the whole way is drawn at once.
    const [tail, head] = hasMotion ? [age - TRAIL_TICKS, age] : [0, FLIGHT_TICKS];
    const radius = Math.max(0.8 * end.cell, pen.canvas.height / 70) * (lines >= BIG_ATTACK ? 1.25 : 1);
    pen.strokeStyle = pen.fillStyle = lines >= BIG_ATTACK ? TONES.bad : TONES.warning;
    [pen.lineWidth, pen.lineCap, pen.globalAlpha] = [radius / 2, "round", 0.4];
    pen.beginPath();
    for (let ticks = tail; ticks <= head; ticks++) pen.lineTo(...at(ticks));
    pen.stroke();
    pen.globalAlpha = 1;
    pen.beginPath();
    pen.arc(...at(head), radius, 0, 2 * Math.PI);
    pen.fill();
    label(pen, `+${lines}`, ...at(head), radius, "#12141e");
  }
}

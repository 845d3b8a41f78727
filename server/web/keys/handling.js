// Turns presses, releases and time into actions: DAS, ARR and soft drop.

import { timing } from "./settings.js";

/** What a held key repeats by, and does when that is 0. @type {Partial<Record<Action, { every: string, allTheWay: Action }>>} */
const REPEATS = {
  left: { every: "arr", allTheWay: "left_wall" },
  right: { every: "arr", allTheWay: "right_wall" },
  step_down: { every: "softDrop", allTheWay: "drop_to_floor" },
};
/** Of one key's repeats that fall due together. */
const MAX_STEPS = 20;

/** @typedef {{ code: string, action: Action, next: number }} Held */

export class Handling {
  /** In the order in which they were pressed. @type {Held[]} */
  #held = [];
  #timer = 0;
  #pilot;

  /** @param {import("./pilot.js").Pilot} pilot */
  constructor(pilot) {
    this.#pilot = pilot;
  }

  /** @param {string} code @param {Action} action */
  press(code, action) {
    const now = performance.now();
    if (action === "hard_drop" && now - this.#pilot.lockedItself < timing("dropGuard")) return;
    if (REPEATS[action]) this.#held.push({ code, action, next: now + timing(action === "step_down" ? "softDrop" : "das") });
    this.#pilot.act([action]);
    this.repeat();
  }

  /** @param {string} code */
  release(code) {
    const leader = this.#shift;
    this.#held = this.#held.filter((held) => held.code !== code);
    // The other direction takes over with its charge, but not with the repeats that it sat out.
    if (this.#shift && this.#shift !== leader) this.#shift.next = Math.max(this.#shift.next, performance.now() + timing("arr"));
    this.repeat();
  }

  releaseAll() {
    this.#held = [];
  }

  /** Also for when the board has changed, because a key that repeats instantly acts on each new piece and gap. */
  repeat() {
    const now = performance.now();
    const active = [this.#shift, this.#held.findLast((held) => held.action === "step_down")].flatMap((held) => held ?? []);
    this.#pilot.act(active.flatMap((held) => takeRepeats(held, now)));
    clearTimeout(this.#timer);
    const next = Math.min(...active.map((held) => held.next).filter((time) => time > now));
    if (next < Infinity) this.#timer = setTimeout(() => this.repeat(), Math.ceil(next - now));
  }

  /** The last direction pressed wins. */
  get #shift() {
    return this.#held.findLast((held) => held.action !== "step_down");
  }
}

/** @param {Held} held @param {number} now @returns {Action[]} */
function takeRepeats(held, now) {
  const repeat = REPEATS[held.action];
  if (!repeat || now < held.next) return [];
  const interval = timing(repeat.every);
  if (interval === 0) return [repeat.allTheWay];
  const count = 1 + Math.floor((now - held.next) / interval);
  held.next += count * interval;
  return Array(Math.min(count, MAX_STEPS)).fill(held.action);
}

// The player's keys and timings, which the browser keeps.

import { forGood } from "../storage.js";

/** Each control's label and default keys. Keys go by position, so they stay put on any layout. @type {Record<string, string[]>} */
export const CONTROLS = {
  left: ["Shift left", "ArrowLeft"],
  right: ["Shift right", "ArrowRight"],
  step_down: ["Soft drop", "ArrowDown"],
  hard_drop: ["Hard drop", "Space"],
  turn_clockwise: ["Turn right", "ArrowUp", "KeyX"],
  turn_anticlockwise: ["Turn left", "KeyZ"],
  turn_half: ["Half turn", "KeyA"],
  hold: ["Hold", "KeyC", "ShiftLeft"],
  left_wall: ["To left wall", "KeyS"],
  right_wall: ["To right wall", "KeyF"],
  drop_to_floor: ["To the floor", "KeyD"],
  ready: ["Ready", "Enter"],
  pause: ["Pause", "KeyP"],
  chat: ["Chat", "KeyT"],
  save_replay: ["Save replay", "KeyV"],
  aim_random: ["Aim: random", "Digit1"],
  aim_even: ["Aim: even", "Digit2"],
  aim_attackers: ["Aim: payback", "Digit3"],
  aim_weakest: ["Aim: weakest", "Digit4"],
  aim_next: ["Aim: choose", "Digit5"],
};

/** In milliseconds. @type {Record<string, { label: string, usual: number, most: number }>} */
export const TIMINGS = {
  das: { label: "DAS", usual: 167, most: 1000 },
  arr: { label: "ARR", usual: 33, most: 500 },
  softDrop: { label: "Soft drop", usual: 33, most: 500 },
  dropGuard: { label: "Drop guard", usual: 100, most: 500 },
};

/** Only what differs from the defaults. @type {{ keys: Record<string, string[]>, timings: Record<string, number> }} */
let changed = { keys: {}, timings: {}, ...forGood.get("settings") };

/** @param {string} control */
export const keysOf = (control) => changed.keys[control] ?? CONTROLS[control].slice(1);
/** @param {string} code */
export const controlOf = (code) => Object.keys(CONTROLS).find((control) => keysOf(control).includes(code));
/** @param {string} name */
export const timing = (name) => changed.timings[name] ?? TIMINGS[name].usual;
/** @param {string} code */
export const keyLabel = (code) => code.replace(/^(Key|Digit|Arrow)/, "");
/** @param {string} control */
export const hint = (control) => keyLabel(keysOf(control)[0] ?? "(no key)");

/** A key has one control, so another that had it loses it. @param {string} control @param {string[]} codes */
export function bind(control, codes) {
  for (const other of Object.keys(CONTROLS).filter((each) => keysOf(each).some((code) => codes.includes(code)))) {
    changed.keys[other] = keysOf(other).filter((code) => !codes.includes(code));
  }
  changed.keys[control] = codes;
  forGood.set("settings", changed);
}

/** @param {string} name @param {number} ms */
export function setTiming(name, ms) {
  changed.timings[name] = ms;
  forGood.set("settings", changed);
}

export function restoreDefaults() {
  changed = { keys: {}, timings: {} };
  forGood.set("settings", changed);
}

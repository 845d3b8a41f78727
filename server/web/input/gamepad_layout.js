// Which of a gamepad's inputs do what. "b3" is button 3, and "a0-" is axis 0 pushed to its negative end.

import { prefer, preferences } from "../preferences.js";

/** Each control's inputs, on a pad with the browsers' standard mapping. @type {Record<string, string[]>} */
const DEFAULTS = {
  left: ["b14", "a0-"],
  right: ["b15", "a0+"],
  step_down: ["b13", "a1+"],
  hard_drop: ["b12"],
  turn_clockwise: ["b1"],
  turn_anticlockwise: ["b0"],
  turn_half: ["b3"],
  hold: ["b4", "b5", "b2"],
  aim_next: ["b7"],
};
const BUTTONS = ["A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Select", "Start", "Left stick", "Right stick", "Up", "Down", "Left", "Right"];
/** @type {Record<string, string>} */
const AXES = { "a0-": "Stick left", "a0+": "Stick right", "a1-": "Stick up", "a1+": "Stick down" };

export const GAMEPAD_CONTROLS = Object.keys(DEFAULTS);

/** @param {string} control @returns {string[]} */
export const inputsOf = (control) => [preferences.gamepad[control] ?? DEFAULTS[control]].flat().map(String);
/** @param {string} input */
export const controlOf = (input) => GAMEPAD_CONTROLS.find((control) => inputsOf(control).includes(input));
/** @param {string} input */
export const inputLabel = (input) => (input.startsWith("b") ? BUTTONS[Number(input.slice(1))] ?? `Button ${input.slice(1)}` : AXES[input] ?? `Axis ${input.slice(1)}`);

/** An input has one control, or none. @param {string} input @param {string | null} control */
export function bindInput(input, control) {
  const inputs = (/** @type {string} */ each) => [...inputsOf(each).filter((other) => other !== input), ...(each === control ? [input] : [])];
  prefer({ gamepad: Object.fromEntries(GAMEPAD_CONTROLS.map((each) => [each, inputs(each)])) });
}

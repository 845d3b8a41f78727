// Sound, colours and touch.

import { has } from "../device.js";
import { byId, make } from "../dom.js";
import { prefer, preferences } from "../preferences.js";
import { isAudible, setSeated, sound, turnSound } from "../sound/speaker.js";

/** @typedef {{ target: HTMLInputElement }} InputEvent */

/** @type {Record<string, string>} */
const TOUCH = {
  buttons: "Hold a button to repeat it. A thumb can slide from one to the next. Tap a board to aim at it.",
  gestures: "Drag to move, and down to soft drop. Flick down to hard drop, and swipe up to hold. Tap the left or the right half to rotate. Rest a finger on a board to aim at it.",
  off: "Fingers move no piece.",
};

/** @param {string} label @param {HTMLElement} input */
const setting = (label, input) => make("label", {}, make("span", {}, label), input);
/** @param {boolean} checked @param {(isChecked: boolean) => void} change */
const checkbox = (checked, change) => make("input", { type: "checkbox", checked, oninput: (/** @type {InputEvent} */ { target }) => change(target.checked) });

export function settingsSheet() {
  const setVolume = (/** @type {InputEvent} */ { target }) => {
    prefer({ volume: target.valueAsNumber });
    if (isAudible()) sound({ kind: "countdown" });
  };
  const setTouch = (/** @type {InputEvent} */ { target }) => prefer({ touch: target.value });
  return [make("div", "preferences",
    setting("Sound", checkbox(isAudible(), turnSound)),
    setting("Volume", make("input", { type: "range", min: 0, max: 100, step: 10, value: preferences.volume, oninput: setVolume })),
    setting("Colour-blind palette", checkbox(preferences.isColourBlind, (isColourBlind) => prefer({ isColourBlind }))),
    ...(has("touch") ? [
      setting("Touch", make("select", { value: preferences.touch, oninput: setTouch }, ...Object.keys(TOUCH).map((value) => make("option", { value }, value)))),
      make("p", "quiet", touchHelp()),
      preferences.touch === "buttons" && setting("Swap hands", checkbox(preferences.swapsHands, (swapsHands) => prefer({ swapsHands }))),
    ] : []))];
}

export const touchHelp = () => TOUCH[preferences.touch];

/** @param {import("../client.js").RoomView} view */
export function showSoundButton({ header }) {
  setSeated(header.is_seated);
  Object.assign(byId("sound"), { onclick: () => turnSound(!isAudible()) }).setAttribute("aria-pressed", String(isAudible()));
}

// How the player likes the page to sound, look and answer to a finger or a gamepad. The browser keeps it.

import { followers } from "./followers.js";
import { forGood } from "./storage.js";

const DEFAULTS = {
  /** The volume runs from 0 to 100. */
  volume: 60,
  isMuted: false,
  isColourBlind: false,
  /** How fingers play: "buttons", "gestures" or "off". */
  touch: "buttons",
  swapsHands: false,
  /** The gamepad's inputs for each control that the player has changed. @type {Record<string, string[]>} */
  gamepad: {},
};

/** @typedef {typeof DEFAULTS} Preferences */

const [followPreferences, tellOfPreferences] = followers();
export { followPreferences };
/** @type {Preferences} */
export const preferences = { ...DEFAULTS };

function load() {
  // A damaged value leaves its default in place.
  const isSound = (/** @type {[string, unknown]} */ [name, value]) => value !== null && typeof value === typeof Reflect.get(DEFAULTS, name);
  Object.assign(preferences, DEFAULTS, Object.fromEntries(Object.entries(forGood.get("preferences") ?? {}).filter(isSound)));
  const { classList, dataset } = document.documentElement;
  classList.toggle("colour-blind", preferences.isColourBlind);
  classList.toggle("swapped", preferences.swapsHands);
  dataset.touch = preferences.touch;
  tellOfPreferences();
}

/** @param {Partial<Preferences>} changes */
export function prefer(changes) {
  forGood.set("preferences", { ...forGood.get("preferences"), ...changes });
  load();
}

addEventListener("storage", (event) => event.key?.endsWith("preferences") && load());
load();

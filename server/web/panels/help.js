// Which keys do what, and how to win.

import { control_rows, followKeys, storedKeys } from "../client.js";
import { has } from "../device.js";
import { make, write } from "../dom.js";
import { keyCaps, keyList } from "../widgets.js";
import { touchHelp } from "./settings.js";

/** What a newcomer needs for a first piece: each thing to do, and the controls that do it. */
const MAIN_KEYS = {
  "move": ["left", "right"],
  "rotate": ["turn_clockwise", "turn_anticlockwise"],
  "soft drop": ["step_down"],
  "hard drop": ["hard_drop"],
  "hold": ["hold"],
  "all keys": ["help"],
};

/** @param {{ rules: string[], watching: string }} sheet */
export function help({ rules, watching }) {
  const controls = control_rows(storedKeys());
  return [
    has("touch") && make("p", {}, touchHelp()),
    has("gamepad") && make("p", {}, "On a gamepad, Start gets you ready and pauses, and Select opens the menu. Keys shows the rest."),
    has("keyboard") && keyList([...controls.map(({ label, keys }) => /** @type {[string, string[]]} */ ([label, keys.map(([, name]) => name)])), ["Menu", ["Esc"]]]),
    make("h2", {}, "How to win"),
    ...rules.map((rule) => make("p", {}, rule)),
    has("keyboard") && make("p", {}, watching),
  ];
}

export function setUpMainKeys() {
  followKeys(() => {
    const controls = control_rows(storedKeys());
    // A question mark takes Shift, which would hold the piece.
    const firstKey = (/** @type {string} */ control) => controls.find(({ name }) => name === control)?.keys.find(([code]) => code !== "?")?.[1] ?? [];
    write("main-keys", ...Object.entries(MAIN_KEYS).map(([effect, names]) => make("span", {}, ...keyCaps(names.flatMap(firstKey)), effect)));
  });
}

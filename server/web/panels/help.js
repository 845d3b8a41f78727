// Which keys do what, and how to win.

import { followKeys, withKeys } from "../client.js";
import { make, write } from "../dom.js";
import { keyCaps, keyList } from "../widgets.js";

/** What a newcomer needs for a first piece: each thing to do, and the controls that do it. */
const MAIN_KEYS = {
  "move": ["left", "right"],
  "rotate": ["turn_clockwise", "turn_anticlockwise"],
  "soft drop": ["step_down"],
  "hard drop": ["hard_drop"],
  "hold": ["hold"],
  "all keys": ["help"],
};

/** @param {string[]} rules */
export function help(rules) {
  const { controls } = withKeys((keys) => keys.view());
  return [
    keyList([...controls.map(({ label, keys }) => /** @type {[string, string[]]} */ ([label, keys.map(([, name]) => name)])), ["Menu", ["Esc"]]]),
    make("h2", {}, "How to win"),
    ...rules.map((rule) => make("p", {}, rule)),
  ];
}

export function setUpMainKeys() {
  followKeys(() => {
    const { controls } = withKeys((keys) => keys.view());
    // A question mark takes Shift, which would hold the piece.
    const firstKey = (/** @type {string} */ control) => controls.find(({ name }) => name === control)?.keys.find(([code]) => code !== "?")?.[1] ?? [];
    write("main-keys", ...Object.entries(MAIN_KEYS).map(([effect, names]) => make("span", {}, ...keyCaps(names.flatMap(firstKey)), effect)));
  });
}

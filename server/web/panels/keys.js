// Changes the keys and the timings, and keeps each change at once.

import { button, make, openSheet } from "../dom.js";
import { bind, CONTROLS, keyLabel, keysOf, restoreDefaults, setTiming, timing, TIMINGS } from "../keys/settings.js";

const MAX_KEYS = 3;

export function openKeys() {
  openSheet(
    make("h2", {}, "Keys"),
    make("div", "settings", ...Object.keys(TIMINGS).map(timingRow)),
    make("p", "quiet", "An ARR of 0 goes straight to the wall, and a soft drop of 0 to the floor. Click a key to remove it."),
    make("div", "settings", ...Object.keys(CONTROLS).map(controlRow)),
    make("p", "quiet", "Watching, the arrows or a click pick the boards in focus, and Space leaves that to the director."),
    make("div", "row", button("Restore the defaults", () => {
      restoreDefaults();
      openKeys();
    })));
}

/** @param {string} name */
function timingRow(name) {
  const input = make("input", { type: "number", min: "0", max: String(TIMINGS[name].most), required: true, value: String(timing(name)) });
  input.onchange = () => input.reportValidity() && setTiming(name, input.valueAsNumber);
  return make("label", {}, make("span", {}, `${TIMINGS[name].label} (ms)`), input);
}

/** @param {string} control */
function controlRow(control) {
  const codes = keysOf(control);
  const change = (/** @type {string[]} */ kept) => {
    bind(control, kept);
    openKeys();
  };
  const add = make("button", { type: "button", ariaLabel: `Add a key: ${CONTROLS[control][0]}` }, "+");
  add.onclick = (click) => {
    // The page takes the focus from a button that was clicked, and this one needs it.
    click.stopPropagation();
    add.textContent = "press a key";
    add.focus();
    add.onblur = () => ([add.textContent, add.onkeydown] = ["+", null]);
    add.onkeydown = (event) => {
      event.preventDefault();
      event.stopPropagation();
      change(event.key === "Escape" ? codes : [...new Set([...codes, event.code])]);
    };
  };
  const remove = (/** @type {string} */ code) => button(keyLabel(code), () => change(codes.filter((other) => other !== code)));
  return make("div", {}, make("span", {}, CONTROLS[control][0]), ...codes.map(remove), codes.length < MAX_KEYS && add);
}

// Changes the keys and the timings, and keeps each change at once.

import { changeKeys, storeKeys, withKeys } from "../client.js";
import { has } from "../device.js";
import { make } from "../dom.js";
import { waitForInput } from "../input/gamepad.js";
import { bindInput, GAMEPAD_CONTROLS, inputLabel, inputsOf } from "../input/gamepad_layout.js";
import { waitForKey } from "../input/keyboard.js";
import { prefer } from "../preferences.js";
import { button } from "../widgets.js";

/** The control that waits for a key, and what came of the last change. @typedef {{ waiting?: string, warning?: string }} KeysState */

/** @param {KeysState} state @param {(state: KeysState) => void} change */
export function keysSheet({ waiting, warning }, change) {
  const { controls, timings } = withKeys((keys) => keys.view());
  return [
    make("div", "settings", ...timings.map((timing) => timingRow(timing, change))),
    make("p", { className: "warning problem", role: "status" }, warning),
    has("gamepad") && make("h2", {}, "Gamepad"),
    has("gamepad") && make("div", "settings", ...controls.filter(({ name }) => GAMEPAD_CONTROLS.includes(name)).map((control) => gamepadRow(control, waiting, change))),
    has("gamepad") && make("h2", {}, "Keyboard"),
    make("div", { key: "keyboard", className: "settings" }, ...controls.map((control) => controlRow(control, waiting === control.name, change))),
    make("p", "quiet", "An ARR of 0 goes straight to the wall, and a soft drop of 0 to the floor. Click a key to remove it."),
    make("div", "row", button("Restore the defaults", () => {
      storeKeys(null);
      prefer({ gamepad: {} });
      change({});
    })),
  ];
}

/** @param {import("../client.js").TimingRow} timing @param {(state: KeysState) => void} change */
function timingRow({ name, label, ms }, change) {
  const take = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    const before = target.dataset.before ?? String(ms);
    // "1200" is typed by way of "120", which must not be what stays.
    const warning = changeKeys((keys) => keys.set_timing(name, before) ?? keys.set_timing(name, target.value));
    change({ warning });
  };
  const noteBefore = (/** @type {{ target: HTMLInputElement }} */ { target }) => (target.dataset.before = String(ms));
  const showKept = (/** @type {{ target: HTMLInputElement }} */ { target }) => (target.value = String(ms));
  return make("label", {}, make("span", {}, `${label} (ms)`), make("input", { className: "number", inputMode: "numeric", value: String(ms), onfocus: noteBefore, oninput: take, onblur: showKept }));
}

/** @param {import("../client.js").ControlRow} control @param {boolean} isWaiting @param {(state: KeysState) => void} change */
function controlRow({ name, label, keys, has_room }, isWaiting, change) {
  const add = () => {
    waitForKey((code) => change({ warning: code ? changeKeys((all) => all.bind(name, code)) : undefined }));
    change({ waiting: name });
  };
  const remove = (/** @type {[string, string]} */ [code, keyLabel]) => button(keyLabel, () => {
    changeKeys((all) => all.unbind(name, code));
    change({});
  });
  return make("div", { key: name }, make("span", {}, label), ...keys.map(remove),
    has_room && make("button", { key: "add", type: "button", ariaLabel: `Add a key: ${label}`, onclick: add }, isWaiting ? "press a key" : "+"));
}

/** @param {import("../client.js").ControlRow} control @param {string | undefined} waiting @param {(state: KeysState) => void} change */
function gamepadRow({ name, label }, waiting, change) {
  const bind = (/** @type {string} */ input, /** @type {string | null} */ control) => {
    bindInput(input, control);
    change({});
  };
  const add = () => {
    waitForInput((input) => (input ? bind(input, name) : change({})));
    change({ waiting: `gamepad ${name}` });
  };
  return make("div", { key: name }, make("span", {}, label), ...inputsOf(name).map((input) => button(inputLabel(input), () => bind(input, null))),
    make("button", { key: "add", type: "button", ariaLabel: `Add a button: ${label}`, onclick: add }, waiting === `gamepad ${name}` ? "press a button" : "+"));
}

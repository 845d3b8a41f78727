// Changes the keys and the handling, and keeps each change at once. It is fetched when it is first opened.

import { storedKeys, storeKeys } from "../client.js";
import load, { Keys } from "../client/viewer.js";
import { has } from "../device.js";
import { make } from "../dom.js";
import { waitForInput } from "../input/gamepad.js";
import { bindInput, GAMEPAD_CONTROLS, inputLabel, inputsOf } from "../input/gamepad_layout.js";
import { waitForKey } from "../input/keyboard.js";
import { prefer } from "../preferences.js";
import { button } from "../widgets.js";
import { readTtc } from "./import.js";
import { tryBoard } from "./try_board.js";

export { load };

/** @typedef {{ target: HTMLInputElement }} InputEvent */
/** The control that waits for a key, and what came of the last change. @typedef {{ waiting?: string, warning?: string, imported?: { taken: string[], left: string[] } }} KeysState */

/** @param {KeysState} state @param {(state: KeysState) => void} change */
export function keysSheet({ waiting, warning, imported }, change) {
  const { controls, handling } = withKeys((keys) => keys.view());
  return [
    make("div", "settings", ...handling.map((row) => handlingRow(row, change))),
    make("p", { className: "warning problem", role: "status" }, warning),
    make("div", { key: "import", className: "row" }, button("Import from TETR.IO", () => pickTtc(change))),
    imported && make("p", { key: "taken", className: "good" }, `Taken. ${imported.taken.join(" · ")}`),
    imported && make("p", { key: "left", className: "warning" }, `Not taken, or changed to make way. ${imported.left.join(" · ")}`),
    has("keyboard") && tryBoard(),
    has("gamepad") && make("h2", {}, "Gamepad"),
    has("gamepad") && make("div", "settings", ...controls.filter(({ name }) => GAMEPAD_CONTROLS.includes(name)).map((control) => gamepadRow(control, waiting, change))),
    has("gamepad") && make("h2", {}, "Keyboard"),
    make("div", { key: "keyboard", className: "settings" }, ...controls.map((control) => controlRow(control, waiting === control.name, change))),
    make("p", "quiet", "Type a timing as in 91.7 ms or 5.5 f. An ARR of 0 goes straight to the wall, and a soft drop of 0 to the floor. Click a key to remove it."),
    make("div", "row", button("Restore the defaults", () => {
      storeKeys(null);
      prefer({ gamepad: {} });
      change({});
    })),
  ];
}

/** @template T @param {(keys: Keys) => T} use */
function withKeys(use) {
  const keys = new Keys(storedKeys());
  try {
    return use(keys);
  } finally {
    keys.free();
  }
}

/** @template T @param {(keys: Keys) => T} change */
function changeKeys(change) {
  const [answer, stored] = withKeys((keys) => /** @type {const} */ ([change(keys), keys.stored()]));
  storeKeys(stored);
  return answer;
}

/** @param {(state: KeysState) => void} change */
function pickTtc(change) {
  const take = async (/** @type {File} */ file) => {
    const imported = await readTtc(file);
    storeKeys(imported.stored);
    change({ imported });
  };
  const onchange = () => input.files?.[0] && take(input.files[0]).catch(({ message }) => change({ warning: `Nothing is imported: ${message}.` }));
  const input = make("input", { type: "file", onchange });
  input.click();
}

/** @param {import("../client/viewer.js").HandlingRow} row @param {(state: KeysState) => void} change */
function handlingRow({ name, label, about, value, exact, choices }, change) {
  const oninput = (/** @type {InputEvent} */ { target }) => {
    // "1200" is typed by way of "120", which must not be what stays.
    change({ warning: changeKeys((keys) => keys.set_handling(name, target.dataset.before ?? exact) ?? keys.set_handling(name, target.value)) });
  };
  const onfocus = (/** @type {InputEvent} */ { target }) => {
    target.dataset.before = exact;
    target.select();
  };
  const onblur = (/** @type {InputEvent} */ { target }) => (target.value = value);
  return make("label", { title: about }, make("span", {}, label), choices.length
    ? make("select", { value, oninput }, ...choices.map((choice) => make("option", { value: choice }, choice)))
    : make("input", { className: "number", inputMode: "decimal", value, onfocus, oninput, onblur }));
}

/** @param {import("../client/viewer.js").ControlRow} control @param {boolean} isWaiting @param {(state: KeysState) => void} change */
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

/** @param {import("../client/viewer.js").ControlRow} control @param {string | undefined} waiting @param {(state: KeysState) => void} change */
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

// A room's options: all can read them, and the leader changes them.

import { closeSheet, make, openSheet } from "../dom.js";

const FORMATS = ["free_for_all", "teams", "winner_stays_on"];
/** Each one's label, its usual value, and for a number its range. @type {Record<string, [string, boolean] | [string, number, number, number]>} */
const OPTIONS = {
  first_to: ["First to", 1, 1, 20],
  seats: ["Seats", NaN, 2, 99],
  automatic_handicaps: ["Automatic handicaps", false],
  classic: ["Classic rules", false],
  plain_srs: ["Plain SRS", false],
  previews: ["Previews", 5, 0, 5],
  hold: ["Hold", true],
  gravity: ["Steady gravity", 0, 0, 19],
  garbage_delay_ticks: ["Garbage delay (ticks)", 30, 20, 180],
  garbage_cap: ["Garbage cap", 8, 1, 20],
  multiplier_percent: ["Multiplier (%)", 100, 25, 400],
  messiness_percent: ["Messiness (%)", 0, 0, 100],
  bench_idlers: ["Bench idlers", true],
  unlisted: ["Unlisted", false],
  allow_spectators: ["Spectators", true],
  spectator_delay_seconds: ["Watching delay (s)", 0, 0, 60],
  hold_chat: ["Hold watchers' chat", false],
};

/** The format, and whatever else is not as usual. @param {Options} options */
export function summary(options) {
  const unusual = Object.entries(OPTIONS).filter(([key, [, usual]]) => !Number.isNaN(usual) && options[key] !== usual);
  const describe = (/** @type {string} */ label, /** @type {unknown} */ value) => (value === true ? label : `${label} ${value === false ? "off" : value}`);
  return [options.format.replaceAll("_", " "), ...unusual.map(([key, [label]]) => describe(label, options[key]))].join(", ").toLowerCase();
}

/** @param {Options} options @param {(order: object) => void} order */
export function openOptions(options, order) {
  const format = make("select", {}, ...FORMATS.map((value) => make("option", { value, selected: value === options.format }, value.replaceAll("_", " "))));
  const inputs = Object.entries(OPTIONS).map(([name, [, , least, most]]) => make("input", least === undefined
    ? { name, type: "checkbox", checked: options[name] === true }
    : { name, type: "number", required: true, min: String(least), max: String(most), value: String(options[name]) }));
  const [classic, previews] = ["classic", "previews"].map((name) => inputs[Object.keys(OPTIONS).indexOf(name)]);
  classic.onchange = () => { previews.value = classic.checked ? "1" : "5"; };
  const form = make("form", {},
    make("div", "settings", make("label", {}, make("span", {}, "Format"), format), ...inputs.map((input) => make("label", {}, make("span", {}, OPTIONS[input.name][0]), input))),
    make("button", "main", "Apply"));
  form.onsubmit = (event) => {
    event.preventDefault();
    const values = inputs.map((input) => [input.name, input.type === "checkbox" ? input.checked : input.valueAsNumber]);
    order({ set_options: { ...Object.fromEntries(values), format: format.value } });
    closeSheet();
  };
  openSheet(make("h2", {}, "Options"), form);
}

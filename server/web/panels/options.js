// A room's options, from the client's table: all can read them, and the leader changes them.

import { make } from "../dom.js";

/** @typedef {import("../visit.js").Visit} Visit */

/** @param {import("../client.js").OptionsView} view @param {Visit} visit */
export function optionsSheet({ fields, can_change, why_fixed, warning, problem }, visit) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    visit.act((room, now) => room.apply_options(now));
  };
  return [make("form", { onsubmit },
    !can_change && make("p", "quiet", `${why_fixed}.`),
    !!warning && make("p", "warning", warning),
    make("div", "options", ...fields.map((field) => make("div", { key: field.key, className: field.is_changed ? "changed" : "" },
      can_change ? make("label", {}, make("b", {}, field.label), input(field, visit)) : make("p", {}, make("b", {}, field.label), field.shown),
      make("small", "quiet", can_change && field.range && field.shown !== field.value && `Now ${field.shown}. `, field.explanation)))),
    can_change && make("div", "row apply", make("button", "main", "Apply"), make("p", { className: "bad", role: "status" }, problem)))];
}

/** @param {import("../client.js").OptionField} field @param {Visit} visit */
function input({ key, label, value, range, choices }, visit) {
  const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) => visit.act((room) => room.choose_option(key, target.value));
  return range
    ? make("input", { type: "number", className: "number", ariaLabel: label, required: true, min: range[0], max: range[1], value, oninput })
    : make("select", { ariaLabel: label, value, oninput }, ...choices.map(([choice, shown]) => make("option", { value: choice }, shown)));
}

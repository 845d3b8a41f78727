// The parts that panels are made of.

import { make } from "./dom.js";

/** @param {string} label @param {() => unknown} action @param {string} className */
export const button = (label, action, className = "") => make("button", { key: label, type: "button", className, onclick: action }, label);

/** @param {{ text: string, tone: string }} text @param {string} className */
export const toned = ({ text, tone }, className = "") => make("span", `${className} ${tone}`, text);

/**
 * @param {string[]} heads
 * @param {HTMLTableRowElement[]} rows
 * @param {number} nameColumn The one that takes the spare width.
 */
export function table(heads, rows, nameColumn = 0) {
  const all = [make("tr", {}, ...heads.map((head) => make("th", {}, head))), ...rows];
  all.forEach((each) => each.cells[nameColumn].classList.add("name"));
  return make("table", {}, ...all);
}

/** @param {import("./dom.js").Child[]} cells @param {import("./dom.js").Properties} properties */
export const row = (cells, properties = {}) => make("tr", properties, ...cells.map((cell) => make("td", {}, cell)));

/** @param {string} viewBox @param {[path: string, className: string][]} paths @param {string} kind Its class. */
export function picture(viewBox, paths, kind = "") {
  const element = (/** @type {string} */ tag, /** @type {Record<string, string>} */ attributes) => {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
    return made;
  };
  const svg = element("svg", { viewBox, preserveAspectRatio: "none", class: kind });
  svg.append(...paths.map(([d, className]) => element("path", { d, class: className })));
  return svg;
}

/** Text in a field of its own, with a button that copies it. @param {string} text @param {string} label */
export function copyable(text, label) {
  const copy = (/** @type {{ currentTarget: HTMLElement }} */ { currentTarget }) => {
    const input = /** @type {HTMLInputElement} */ (currentTarget.previousElementSibling);
    input.select();
    // The newer clipboard interface is missing on a LAN, where a page is not a secure context.
    currentTarget.textContent = document.execCommand("copy") ? "Copied" : "Copy";
    currentTarget.focus();
  };
  return make("div", "copyable", make("input", { readOnly: true, value: text, ariaLabel: label }), make("button", { type: "button", onclick: copy }, "Copy"));
}

/** @param {string[]} labels */
export const keyCaps = (labels) => labels.map((label) => make("kbd", {}, label));

/** @param {[effect: string, keys: string[]][]} rows */
export const keyList = (rows) => make("div", "settings", ...rows.map(([effect, keys]) => make("div", {}, make("span", {}, effect), ...keyCaps(keys))));

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {EventTarget | null} */
let lastClicked = null;

// The first click of two may put another button under the pointer, which nobody meant to press.
addEventListener("click", (event) => {
  const pressed = event.target instanceof Element ? event.target.closest("button, a") : null;
  if (event.detail > 1 && pressed && pressed !== lastClicked) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastClicked = pressed;
  }
}, true);

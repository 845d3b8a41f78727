// Builds elements. Strings only ever become text, so nothing that people type can be markup.

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, unknown>} properties A class, or properties to set.
 * @param {Child[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child instanceof Node ? child : child || child === 0 ? String(child) : [])));
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} label @param {() => void} action @param {string} className */
export const button = (label, action, className = "") => make("button", { type: "button", className, onclick: action }, label);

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

/** @param {Child[]} cells @param {string} className */
export const row = (cells, className = "") => make("tr", className, ...cells.map((cell) => make("td", {}, cell)));

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Fills an element anew only when `facts` have changed, so that a click or a selection in it survives.
 * @param {string} id @param {unknown} facts @param {() => Child[]} children
 */
export function refresh(id, facts, children) {
  const [element, text] = [byId(id), JSON.stringify(facts)];
  if (shown.get(element) !== text) {
    shown.set(element, text);
    fill(element, ...children());
  }
}

/** @param {string} id @param {string} text */
export const write = (id, text) => refresh(id, text, () => [text]);

/** @param {Child[]} children */
export function openSheet(...children) {
  fill(byId("sheet-body"), ...children);
  /** @type {HTMLDialogElement} */ (byId("sheet")).showModal();
}

export const closeSheet = () => /** @type {HTMLDialogElement} */ (byId("sheet")).close();

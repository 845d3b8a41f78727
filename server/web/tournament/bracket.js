// The bracket or the table in its sheet, where each match is a button.

import { make } from "../dom.js";
import { toned } from "../widgets.js";
import { steer, stopAt } from "./steering.js";
import { crossTable, results, shortTable } from "./table.js";
import { tree } from "./tree.js";

/** @typedef {import("../client.js").Bracket} Bracket */
/** @typedef {import("./tree.js").Holder} Holder */

/** A table of more players has no column for each of them. */
const MAX_COLUMNS = 16;
/** The widths that a table needs for its figures, and for each player's column, in rem. */
const [FIGURES_WIDTH, COLUMN_WIDTH] = [24, 3.2];

/** The player whose results a short table lists. It outlasts a look at one of their matches. @type {number | undefined} */
let unfolded;

/** @param {Bracket} bracket @param {(id: number) => void} open @param {() => void} redraw */
export function bracketView({ trees, rows, tie_rule, own }, open, redraw) {
  /** @type {Holder} */
  const holder = (id, className, ariaLabel, ...children) =>
    make("button", { key: id, type: "button", value: id, className: `${className} ${id === own ? "own" : ""}`, ariaLabel, tabIndex: -1, onclick: () => open(id) }, ...children);
  const body = trees.flatMap(({ title, rounds }) => [title && make("h2", {}, title), tree(rounds, holder)]);
  const element = make("div", { className: `bracket ${rows.length ? "" : "pans"}`, onkeydown: steer }, ...body, rows.length > 0 && league(rows, holder, redraw));
  element.addEventListener("focusin", () => stopAt(element, document.activeElement));
  return [element, rows.length > 0 && make("small", "quiet", tie_rule)];
}

/** @param {import("../client.js").Standing[]} rows @param {Holder} holder @param {() => void} redraw */
function league(rows, holder, redraw) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  if (rows.length <= MAX_COLUMNS && (FIGURES_WIDTH + COLUMN_WIDTH * rows.length) * rem < 0.9 * innerWidth) return crossTable(rows, holder);
  unfolded ??= (rows.find(({ name }) => name.tone === "accent") ?? rows[0]).competitor;
  const unfold = (/** @type {number} */ competitor) => {
    unfolded = competitor === unfolded ? -1 : competitor;
    redraw();
    document.activeElement?.scrollIntoView({ block: "nearest" });
  };
  return shortTable(rows,
    ({ competitor, name }) => make("button", { type: "button", className: "unfold", ariaExpanded: String(competitor === unfolded), tabIndex: -1, onclick: () => unfold(competitor) }, toned(name)),
    (row) => row.competitor === unfolded && results(row, rows, holder));
}

/** Brings a match to the middle, and gives it the focus. Without that match, the last round is shown. @param {Element} bracket @param {number | undefined} id */
export function startAt(bracket, id) {
  const find = (/** @type {string} */ selector) => /** @type {HTMLElement | null} */ (bracket.querySelector(selector));
  // A table has each match twice.
  const start = find(`tr:has(.accent) [value='${id}']`) ?? find(`[value='${id}']`) ?? find("[aria-expanded=true]") ?? find(".round:not(.leads-on) button") ?? find("button");
  stopAt(bracket, start);
  start?.focus({ preventScroll: true });
  start?.scrollIntoView({ block: "center", inline: "center" });
}

// Cuts a bracket or a table into pages that can be read from across a room.

import { make } from "../dom.js";
import { crossTable, shortTable } from "../tournament/table.js";
import { plainHolder, tree } from "../tournament/tree.js";

/** @typedef {import("../client.js").Round} Round */
/** @typedef {{ title: string, width: number, height: number, content: () => import("../dom.js").Child[] }} Page Its size is in ems. */

/** The most matches in a column, and the most columns. */
const [MAX_MATCHES, MAX_ROUNDS] = [8, 6];
/** The most players whose results can all be read, and the most rows in each half of a larger table. */
const [MAX_CROSSED, MAX_ROWS] = [10, 16];
/** In ems. */
const [MATCH_HEIGHT, ROUND_WIDTH, HEADING_HEIGHT, ROW_HEIGHT] = [3.95, 11.5, 1.6, 1.75];

/** @param {import("../client.js").Bracket} bracket @returns {Page[]} */
export function pagesOf({ trees, rows, tie_rule }) {
  if (rows.length > 0) return tablePages(rows, tie_rule);
  const height = trees.reduce((sum, { rounds }) => sum + rounds[0].matches.length, 0);
  if (height < MAX_MATCHES || trees.length === 1 && height === MAX_MATCHES) return [treePage("", trees)];
  const pages = trees.flatMap(({ title, rounds }) => {
    const parts = partsOf(stillToPlay(rounds));
    return parts.map((part, index) => ({ part, title: [title, parts.length > 1 && `part ${index + 1} of ${parts.length}`].filter(Boolean).join(", ") }));
  });
  // A page on which nobody is known yet says nothing.
  const hasNames = (/** @type {Round} */ { matches }) => matches.some(({ sides, is_bye }) => !is_bye && sides.some(([name]) => name.text));
  return pages.filter(({ part }, index) => index === 0 || part.some(hasNames)).map(({ title, part }) => treePage(title, [{ title: "", rounds: part }]));
}

/** Leaves out the early rounds that are over, for as long as the tree is too large for a page. @param {Round[]} rounds @returns {Round[]} */
function stillToPlay(rounds) {
  const isTooLarge = rounds[0].matches.length > MAX_MATCHES || rounds.length > MAX_ROUNDS;
  return isTooLarge && !rounds[0].matches.some(({ is_open }) => is_open) ? stillToPlay(rounds.slice(1)) : rounds;
}

/** Cuts a tree into bands. The late rounds, which join those, get a part of their own. @param {Round[]} rounds @returns {Round[][]} */
function partsOf(rounds) {
  if (rounds.length === 0) return [];
  const count = Math.ceil(rounds[0].matches.length / MAX_MATCHES);
  const early = rounds.filter(({ matches }) => matches.length >= count).slice(0, MAX_ROUNDS);
  const band = (/** @type {number} */ index) => early.map(({ matches, ...round }) =>
    ({ ...round, matches: matches.slice((index * matches.length) / count, ((index + 1) * matches.length) / count) }));
  return [...Array.from({ length: count }, (_, index) => band(index)), ...partsOf(rounds.slice(early.length))];
}

/** @param {string} title @param {import("../client.js").Tree[]} trees @returns {Page} */
const treePage = (title, trees) => ({
  title,
  width: ROUND_WIDTH * Math.max(...trees.map(({ rounds }) => rounds.length)),
  height: trees.reduce((sum, each) => sum + HEADING_HEIGHT * (each.title ? 2.3 : 1) + MATCH_HEIGHT * each.rounds[0].matches.length, 0),
  content: () => trees.flatMap((each) => [each.title && make("h2", {}, each.title), tree(each.rounds, plainHolder)]),
});

/** @param {import("../client.js").Standing[]} rows @param {string} tieRule @returns {Page[]} */
function tablePages(rows, tieRule) {
  const page = (/** @type {number} */ width, /** @type {number} */ count, /** @type {() => Node} */ table) =>
    ({ title: "", width, height: ROW_HEIGHT * (count + 2), content: () => [table(), make("small", "quiet", tieRule)] });
  if (rows.length <= MAX_CROSSED) return [page(22 + 3 * rows.length, rows.length, () => crossTable(rows, plainHolder))];
  const pages = Math.ceil(rows.length / (2 * MAX_ROWS));
  const length = Math.ceil(rows.length / (2 * pages));
  const half = (/** @type {number} */ index) => shortTable(rows.slice(index * length, (index + 1) * length));
  return Array.from({ length: pages }, (_, index) => page(46, length, () => make("div", "halves", half(2 * index), half(2 * index + 1))));
}

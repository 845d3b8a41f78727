// A round robin's table, with every result if there is room for that.

import { make } from "../dom.js";
import { toned } from "../widgets.js";

/** @typedef {import("../client.js").Standing} Standing */
/** @typedef {import("./tree.js").Holder} Holder */

const HEADS = ["won", "lost", "rounds"];

/** @param {Standing} row @param {Node} name */
const figures = ({ place, figures: [won, lost, margin] }, name) => [
  make("td", "quiet", place), make("td", "name", name),
  make("td", "strong", won), make("td", {}, lost), make("td", {}, margin > 0 ? `+${margin}` : margin < 0 ? `−${-margin}` : "0"),
];

/** @param {Node[]} more */
const heads = (...more) => make("tr", {}, make("th"), make("th", "name"), ...HEADS.map((head) => make("th", {}, head)), ...more);

/** Each player's result against every other. @param {Standing[]} rows @param {Holder} holder */
export const crossTable = (rows, holder) => make("table", "league cross",
  heads(...rows.map(({ name }) => make("th", { className: "opponent", title: name.text }, make("span", "name", name.text)))),
  ...rows.map((row) => make("tr", { key: row.competitor }, ...figures(row, toned(row.name)),
    ...row.cells.map((cell, column) => make("td", "cell",
      cell && holder(cell[0], `meeting ${cell[2]}`, `${row.name.text} v ${rows[column].name.text} ${cell[1]}`, cell[1]))))));

/**
 * Only the figures.
 * @param {Standing[]} rows
 * @param {(row: Standing) => Node} nameOf
 * @param {(row: Standing) => Node | false} under What goes under a row.
 */
export const shortTable = (rows, nameOf = (row) => toned(row.name), under = () => false) => make("table", "league", heads(),
  ...rows.flatMap((row) => {
    const more = under(row);
    return [make("tr", { key: row.competitor }, ...figures(row, nameOf(row))), more && make("tr", { key: "under" }, make("td", { colSpan: 2 + HEADS.length }, more))];
  }));

/** One player's result against every other. @param {Standing} row @param {Standing[]} rows @param {Holder} holder */
export const results = (row, rows, holder) => make("div", "results", ...row.cells.map((cell, column) =>
  cell && holder(cell[0], `meeting ${cell[2]}`, `${row.name.text} v ${rows[column].name.text} ${cell[1]}`, make("span", "name", `v ${rows[column].name.text}`), make("b", cell[2], cell[1]))));

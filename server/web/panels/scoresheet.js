// How a round ended: a table, and the height of each stack over time.

import { make } from "../dom.js";
import { picture, row, table, toned } from "../widgets.js";

/** The height of a stack that fills its chart. */
const FULL_HEIGHT = 22;

/** A list of only the places and the names, so that a crowd fits. @param {import("../client.js").Scoresheet} scores */
export const places = ({ rows }) => make("ul", "places", ...rows.map(({ place, name }) =>
  make("li", {}, make("span", `place p${parseInt(place)}`, place), toned(name, "name"))));

/** @param {string[]} heads @param {import("../client.js").ScoreRow[]} rows */
function figuresTable(heads, rows) {
  const lines = rows.map(({ place, name, has_forfeited, figures }) =>
    row([place, make("span", {}, toned(name), has_forfeited && make("small", "quiet", " forfeited")),
      // A narrow sheet has no room for the table's heads, and shows these beside each figure.
      ...figures.map((figure, index) => make("span", { title: heads[index] }, figure))]));
  return make("div", "scores", table(["", "", ...heads], lines, 1));
}

/** @param {import("../client.js").Scoresheet} scores */
export function scoresheet({ round, headline, heads, rows, averages, charts, samples, length }) {
  return [
    make("h2", "headline", headline),
    ...(averages ? [make("p", "quiet", "Averages of the set"), figuresTable(...averages), make("p", "quiet", `Round ${round[1]}`)] : []),
    figuresTable(heads, rows),
    make("div", charts.length <= 3 ? "chart few" : "chart",
      ...charts.flatMap(({ name, bars }) => [toned(name, "name"), chart(bars, samples)]),
      make("div", "axis quiet", ...["0:00", "height of each stack", length].map((text) => make("span", {}, text)))),
  ];
}

/** An empty board still draws a line, so that one sees how long it lasted. @param {[number, string][]} bars @param {number} samples */
const chart = (bars, samples) =>
  picture(`0 0 ${samples} ${FULL_HEIGHT}`, bars.map(([height, tone], index) => [`M${index} ${FULL_HEIGHT}h1v-${Math.max(height, 0.7)}h-1z`, tone]));

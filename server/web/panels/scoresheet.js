// How a round ended: a table, and the height of each stack over time.

import { byId, make, write } from "../dom.js";
import { button, picture, row, table, toned } from "../widgets.js";

/** The height of a stack that fills its chart. */
const FULL_HEIGHT = 22;

/** @param {import("../client.js").RoomView} view @param {import("../visit.js").Visit} visit */
export function showResult({ result }, visit) {
  byId("result").hidden = !result;
  if (!result) return;
  const buttons = result.buttons.map((label) => button(label, () => visit.act((room) => room.click(label))));
  write("result", ...scoresheet(result.scores), make("div", "row", ...buttons));
  byId("result").scrollTop = 0;
}

/** @param {import("../client.js").Scoresheet} scores */
export function scoresheet({ headline, heads, rows, charts, samples, length }) {
  const lines = rows.map(({ place, name, has_forfeited, figures }) =>
    row([place, make("span", {}, toned(name), has_forfeited && make("small", "quiet", " forfeited")), ...figures]));
  return [
    make("h2", "headline", headline),
    make("div", "scores", table(["", "", ...heads], lines, 1)),
    make("div", charts.length <= 3 ? "chart few" : "chart",
      ...charts.flatMap(({ name, bars }) => [toned(name, "name"), chart(bars, samples)]),
      make("div", "axis quiet", ...["0:00", "height of each stack", length].map((text) => make("span", {}, text)))),
  ];
}

/** An empty board still draws a line, so that one sees how long it lasted. @param {[number, string][]} bars @param {number} samples */
const chart = (bars, samples) =>
  picture(`0 0 ${samples} ${FULL_HEIGHT}`, bars.map(([height, tone], index) => [`M${index} ${FULL_HEIGHT}h1v-${Math.max(height, 0.7)}h-1z`, tone]));

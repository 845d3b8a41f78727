// How a round ended: a table, and the height of each stack over time.

import { button, byId, closeSheet, make, refresh, row, table } from "../dom.js";
import { attackPerMinute, endsSet, headline, minutes, ordinal, piecesPerSecond } from "../words.js";

/** @typedef {import("../room.js").Visit} Visit */

/** The boards stay as they ended for the rest of a result's time. */
const TABLE_MS = 3900;
const SET_MS = 5000;
/** The height of a stack that fills its chart. */
const FULL_HEIGHT = 22;
const MAX_CHARTS = 8;
const SVG = "http://www.w3.org/2000/svg";

/** @param {Visit} visit */
export function showResult(visit) {
  const { outcome, resultLeft } = visit.scene;
  byId("result").hidden = !outcome || resultLeft === null || resultLeft > TABLE_MS + (endsSet(outcome) ? SET_MS : 0);
  if (!outcome) return;
  refresh("result", outcome, () => {
    // The sheet of an earlier result would offer this round's replay as its own.
    if (byId("sheet-body").querySelector(".scores")) closeSheet();
    return scoresheet(outcome, visit);
  });
}

/** @param {Outcome} outcome @param {Visit} visit */
export function scoresheet(outcome, { scene, link }) {
  const tone = (/** @type {Standing} */ each) => each.team ?? (each.player === scene.welcome?.you ? "accent" : "");
  const isSet = outcome.first_to > 1;
  const heads = ["", "", "pps", "apm", "sent", "cancelled", "received", "best combo", "KOs", isSet ? "set" : ""];
  const rows = outcome.standings.map((each) => row([
    ordinal(each.place), each.name, piecesPerSecond(each.stats, each.played), attackPerMinute(each.stats, each.played), each.sent,
    each.stats.cancelled, each.stats.received, each.best_combo, each.knock_outs, isSet && `${each.set_wins} of ${outcome.first_to}`,
  ], tone(each)));
  const charted = outcome.standings.filter((each, index) => index < MAX_CHARTS || each.player === scene.welcome?.you);
  const samples = Math.max(...outcome.standings.map((each) => each.heights.length));
  const scores = make("div", "scores", table(heads, rows, 1));
  const chart = make("div", charted.length <= 3 ? "chart few" : "chart",
    ...charted.flatMap((each) => [make("span", `name ${tone(each)}`, each.name), heights(each.heights, samples)]),
    make("div", "axis quiet", ...["0:00", "height of each stack", minutes(Math.max(...outcome.standings.map((each) => each.played)))].map((text) => make("span", {}, text))));
  return [
    make("h2", "headline name", headline(outcome)),
    // A long table would push the chart out of sight.
    ...(rows.length > MAX_CHARTS ? [chart, scores] : [scores, chart]),
    make("div", "row", button("Download the replay", () => link.send({ want_replay: null }))),
  ];
}

/** @param {number[]} samples @param {number} length Of the longest. */
function heights(samples, length) {
  const chart = document.createElementNS(SVG, "svg");
  chart.setAttribute("viewBox", `0 0 ${length} ${FULL_HEIGHT}`);
  chart.setAttribute("preserveAspectRatio", "none");
  chart.setAttribute("shape-rendering", "crispEdges");
  samples.forEach((height, index) => {
    const bar = chart.appendChild(document.createElementNS(SVG, "path"));
    // An empty board still draws a line, so that one sees how long it lasted.
    bar.setAttribute("d", `M${index} ${FULL_HEIGHT}h1v-${Math.max(height, 0.7)}h-1z`);
    bar.setAttribute("class", height >= 16 ? "bad" : height >= 11 ? "warning" : "good");
  });
  return chart;
}

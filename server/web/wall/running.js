// The wall while a tournament runs: its bracket a page at a time, or several matches at once.

import { byId, make, write } from "../dom.js";
import { toned } from "../widgets.js";
import { showGlimpses } from "./glimpses.js";
import { pagesOf } from "./pages.js";

/** It is a little over half of the bracket's turn, so that no third page flashes by. */
const PAGE_MS = 6300;

/** How many pages have had their turn. The count goes on from one showing of the bracket to the next. */
let turns = 0;
let timer = 0;

/** @param {import("../client.js").RoomView} view It is kept up to date. */
export function showRunning(view) {
  const { tournament, bracket, glimpses } = view;
  const isRunning = !!tournament?.is_running;
  byId("wall-tournament").hidden = !isRunning;
  byId("boards").classList.toggle("covered", isRunning);
  showGlimpses(glimpses);
  if (!bracket) {
    if (timer) turns++;
    clearInterval(timer);
    timer = 0;
  } else {
    timer ||= setInterval(() => {
      turns++;
      showRunning(view);
    }, PAGE_MS);
  }
  if (!isRunning) return;
  const pages = bracket ? pagesOf(bracket) : [];
  const page = pages.at(turns % pages.length);
  const calls = tournament.matches.filter(({ awaited }) => awaited.length > 0).sort((one, other) => one.id - other.id);
  write("wall-title", tournament.title, page?.title && ` · ${page.title}`, make("small", "quiet", tournament.state));
  write("wall-bracket", page && make("div", { className: "bracket", style: `--width: ${page.width}; --height: ${page.height}` }, ...page.content()));
  write("wall-calls", ...calls.map(({ id, awaited, state }) => make("li", { key: id }, make("b", "name", awaited.join(" and ")), toned(state))));
}

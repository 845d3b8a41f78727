// A tournament's panel in the lobby: the matches that are on, or the podium.

import { byId, make, write } from "../dom.js";
import { button, toned } from "../widgets.js";
import { podium } from "./podium.js";

/** @typedef {import("../visit.js").Visit} Visit */

/** @param {import("../client.js").RoomView} view @param {Visit} visit */
export function showOverview({ tournament }, visit) {
  byId("tournament").hidden = !tournament;
  byId("lobby").classList.toggle("has-tournament", !!tournament);
  const isRunning = !!tournament?.is_running;
  // What matters at the start and at the end of a tournament is at the top.
  if (isRunning !== byId("lobby").classList.contains("in-tournament")) byId("lobby").scrollTop = 0;
  byId("lobby").classList.toggle("in-tournament", isRunning);
  if (!tournament) return;
  const { title, state, is_referee, matches, places } = tournament;
  if (!isRunning) return write("tournament", make("h2", "verdict", state), make("p", "quiet format", title), ...podium(places));
  // They keep the bracket's order, so that they do not change places under a finger.
  const items = matches.toSorted((one, other) => one.id - other.id).map((match) => liveItem(match, is_referee, visit));
  write("tournament", make("h2", {}, title), make("p", "quiet", state), make("ul", "people live", ...items));
}

/** @param {import("../client.js").MatchCard} match @param {boolean} isReferee @param {Visit} visit */
const liveItem = ({ id, round, players, state, awaited, can_watch, is_called }, isReferee, visit) => make("li", { key: id },
  make("div", {}, make("p", "name strong", players),
    make("small", "quiet", awaited.length === 1 ? `Waits for ${awaited[0]}` : round, state.text && " · ", toned(state))),
  make("button", { type: "button", disabled: !can_watch || is_called, onclick: () => visit.act((room) => room.watch_match(id)) }, "Watch"),
  isReferee && button("Referee", () => visit.act((room) => room.open_match(id))));

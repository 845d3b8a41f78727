// A tournament's bar, which always says what comes next. Its other panels are fetched once a room has a tournament.

import { isDisplay, roomName } from "../address.js";
import { byId, write } from "../dom.js";
import { toned } from "../widgets.js";
import { roomButton } from "./header.js";

/** @typedef {import("../client.js").RoomView} RoomView */
/** @typedef {import("../visit.js").Visit} Visit */

/** @type {typeof import("../tournament/panels.js") | undefined} */
let parts;

/** Gives the other panels if they have come, and otherwise calls `retry` once they have. @param {() => void} retry */
export function tournamentParts(retry) {
  if (!parts) {
    import("../tournament/panels.js").then((module) => {
      parts = module;
      retry();
    }, () => write("status", "The bracket did not load. Check the connection, and reload the page."));
  }
  return parts;
}

/** @param {RoomView} view @param {Visit} visit */
export function showTournamentBar({ tournament_bar: bar, header }, visit) {
  document.title = `${bar && (bar.is_called || header.is_in_play) ? "► Your match! · " : ""}${roomName} · Linefeud`;
  byId("tournament-bar").hidden = !bar?.steps.length;
  byId("tournament-bar").className = bar?.is_called ? "called" : "";
  if (!bar) return;
  write("next-match", ...bar.steps.flatMap((step) => [toned(step), " "]));
  write("tournament-buttons", ...bar.buttons.map((label) => roomButton(label, visit)));
}

/** @param {RoomView} view @param {Visit} visit */
export function showTournament(view, visit) {
  if (!isDisplay && (parts || view.tournament || view.tournament_bar)) tournamentParts(() => showTournament(view, visit))?.showOverview(view, visit);
}

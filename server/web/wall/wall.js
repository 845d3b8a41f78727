// The page for a screen on the wall: between rounds, how to join, who is ready, and how the last round ended.

import { byId, make, write } from "../dom.js";
import { addStyles } from "../later_styles.js";
import { guestLink, qrCode } from "../panels/invite.js";
import { places } from "../panels/scoresheet.js";
import { podium } from "../tournament/podium.js";
import { row, table, toned } from "../widgets.js";
import { showRunning } from "./running.js";

export { drawGlimpses } from "./glimpses.js";

/** @typedef {import("../client.js").RoomView} RoomView */

await Promise.all(["wall/wall.css", "tournament/tournament.css", "wall/tournament.css"].map(addStyles));

const PAGE_MS = 5000;
/** Free seats fill the first lobby up to so many. */
const SHOWN_SEATS = 8;

/** The id of the round whose finish is on show. @type {number | undefined} */
let shownRound;
let pageTimer = 0;

/** @param {RoomView} view @param {import("../visit.js").Visit} visit */
export function showWall(view, visit) {
  const { tables, set_score, tournament } = view;
  const lobby = tournament?.is_running ? undefined : view.lobby;
  // A tournament's podium takes the place of its last round.
  const last_round = tournament ? undefined : view.last_round;
  const hasPodium = !!tournament?.places.length;
  showRunning(view);
  const { link, note } = guestLink();
  document.body.classList.toggle("between-rounds", lobby !== undefined);
  byId("wall").hidden = !lobby;
  byId("wall").classList.toggle("has-result", last_round !== undefined);
  byId("wall").classList.toggle("has-podium", hasPodium);
  write("corner-code", qrCode(link), "Scan to play");
  write("set-score", ...(set_score ? score(set_score) : []));
  if (!lobby) {
    shownRound = undefined;
    return;
  }
  write("wall-join", logo(), make("h2", {}, "Scan to play"), qrCode(link), make("p", "link", link.replace(/^http:\/\//, "")), make("p", "quiet", note));
  write("wall-headline", last_round?.headline ?? tournament?.state);
  write("wall-podium", ...(hasPodium ? podium(tournament.places) : []));
  write("wall-places", last_round && places(last_round));
  write("wall-seats-title", lobby.title, make("small", "quiet", lobby.is_in_set ? "The set goes on." : lobby.steps[0].text));
  write("wall-seats", ...lobby.seats.map(({ name, team, state }) =>
    make("li", lobby.is_in_set ? "good" : state.tone, toned({ ...name, tone: team?.tone ?? name.tone }, "name"), !lobby.is_in_set && toned(state))),
  ...Array.from({ length: last_round || hasPodium ? 0 : Math.min(lobby.free_seats, SHOWN_SEATS - lobby.seats.length) }, () => make("li", "free", "free seat")));
  write("wall-tonight", tables.tonight.length > 0
    ? table(["", "wins", "rounds"], tables.tonight.map(({ name, wins, rounds }) => row([name, wins, rounds])))
    : make("p", "quiet", "No rounds yet."));
  if (last_round && last_round.round[0] !== shownRound) {
    startPaging();
    queueMicrotask(() => visit.act((room) => room.fetch_replay()));
  }
  shownRound = last_round?.round[0];
}

const logo = () => make("p", "logo", make("img", { src: new URL("../icon.svg", import.meta.url).href, alt: "" }), "Linefeud");

/** @param {import("../client.js").SetScore} score */
const score = ({ title, sides }) => [
  ...sides.map(([name, wins]) => make("span", "side", toned(name, "name"), make("b", {}, wins))),
  make("small", "quiet", title),
];

/** Nobody scrolls a wall, so a list that does not fit turns its own pages. @param {Element} list */
function turnPage(list) {
  const box = list.getBoundingClientRect();
  const end = box.bottom - parseFloat(getComputedStyle(list).paddingBottom) + 1;
  const cutOff = [...list.querySelectorAll("li, tr")].find((item) => item.getBoundingClientRect().bottom > end);
  list.scrollTop = cutOff ? list.scrollTop + cutOff.getBoundingClientRect().top - box.top : 0;
}

/** Each list starts at its top, and stays there for a whole turn, so that a new result begins with its winner. */
function startPaging() {
  const lists = () => document.querySelectorAll(".paged");
  for (const list of lists()) list.scrollTop = 0;
  clearInterval(pageTimer);
  pageTimer = setInterval(() => lists().forEach(turnPage), PAGE_MS);
}

startPaging();

/** A browser allows this only as `localhost` or over HTTPS, and lets go whenever the page is hidden. */
const keepAwake = () => navigator.wakeLock?.request("screen").catch(() => {});

document.addEventListener("visibilitychange", keepAwake);
keepAwake();

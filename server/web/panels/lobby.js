// Who is here and who is ready, and what the leader can do about it.

import { button, byId, closeSheet, make, openSheet, refresh, write } from "../dom.js";
import { hint } from "../keys/settings.js";
import { capitalised, headline } from "../words.js";
import { openOptions, summary } from "./options.js";
import { scoresheet } from "./result.js";
import { showRivals, showTables } from "./standings.js";

/** @typedef {import("../room.js").Visit} Visit */
/** @typedef {import("../scene.js").Scene} Scene */
/** @typedef {[label: string, order: unknown]} Choice */

const TEAMS = ["red", "blue", "green", "gold"];
const SHARES = [15, 20, 25, 33, 40, 50, 65, 80, 100, 125, 150, 200, 250, 300, 400, 500, 650];
/** @type {Choice[]} */
const BOTS = ["for a first game", "steady", "attacks", "plans ahead", "spins"]
  .map((words, index) => [`${index + 1}: ${words}`, { add_bot: { level: index + 1 } }]);

/** @param {Visit} visit */
export function showLobby(visit) {
  const { scene, link } = visit;
  const { roster, outcome } = scene;
  byId("lobby").hidden = !roster || scene.round !== null;
  byId("lobby").inert = !link.isOpen;
  if (!roster || scene.round) return;
  const order = (/** @type {unknown} */ what) => link.send({ order: what });
  write("seats-title", `${roster.seats.length} of ${roster.options.seats} seats`);
  write("summary", summary(roster.options));
  write("next-step", nextStep(scene, roster));
  refresh("seats", [roster.seats, roster.leader, roster.options, scene.welcome?.you], () => roster.seats.map((seat) => seatItem(seat, scene, roster, order)));
  refresh("orders", [scene.isLeader, roster.options, outcome?.id], () => [
    scene.isLeader && button("Start with those who are ready", () => order("start")),
    scene.isLeader && button("Add a bot", () => openChoices("Add a bot", order, [["Level", BOTS]])),
    scene.isLeader && button("Options", () => openOptions(roster.options, order)),
    outcome && button(`Round ${outcome.round}: ${headline(outcome)}`, () => openSheet(...scoresheet(outcome, visit))),
  ]);
  showTables(scene.tables);
  showRivals(scene.rivals);
  byId("head-to-head").hidden = scene.rivals.length === 0;
}

/**
 * Not a `select`, which takes an arrow or a letter for a choice while it is closed.
 * @param {string} title @param {(order: unknown) => void} order @param {[string, Choice[]][]} groups
 */
function openChoices(title, order, groups) {
  const offer = (/** @type {Choice} */ [label, what]) => button(label, () => {
    order(what);
    closeSheet();
  });
  openSheet(
    // The title takes the focus, so that a stray Enter chooses nothing.
    make("h2", { tabIndex: -1, autofocus: true }, title),
    ...groups.flatMap(([name, choices]) => choices.length > 0 ? [make("p", "quiet", name), make("div", "row", ...choices.map(offer))] : []));
}

/** @param {Seat} seat @param {Scene} scene @param {Roster} roster @param {(order: unknown) => void} order */
function seatItem(seat, scene, roster, order) {
  const { player, team, share } = seat;
  const isMe = player === scene.welcome?.you;
  const place = roster.seats.filter((each) => each.presence !== "away").indexOf(seat);
  const [state, tone] = seat.presence !== "here" ? [seat.presence, "bad"]
    : roster.options.format === "winner_stays_on" && place >= 2 ? [`queue ${place - 1}`, ""]
    : seat.ready ? ["ready", "good"] : ["not ready", seat.warned ? "bad" : "quiet"];
  /** @type {Choice[]} */
  const orders = isMe ? [] : seat.bot ? [["Kick", { kick: player }]]
    : [["Make leader", { hand_over: player }], ["Move to the spectators", { bench: player }], ["Kick", { kick: player }], ["Ban", { ban: player }]];
  /** @type {Choice[]} */
  const shares = SHARES.map((percent) => [`${percent}%`, { set_share: [player, percent] }]);
  const changeTeam = () => order({ set_team: [player, TEAMS[(TEAMS.indexOf(team ?? "") + 1) % TEAMS.length]] });
  return make("li", {},
    make("b", isMe ? "name accent" : "name", seat.name),
    roster.leader === player && make("span", "quiet", "leader"),
    seat.bot && make("span", "quiet", "bot"),
    team && (isMe || scene.isLeader ? button(`Team ${capitalised(team)}`, changeTeam, team) : make("span", team, capitalised(team))),
    share !== 100 && make("span", "warning", `${share}%`),
    make("span", "wins quiet", `★ ${seat.wins}`),
    make("span", tone, state),
    scene.isLeader && button("Manage", () => openChoices(seat.name, order, [["Seat", orders], [`Attack share, now ${share}%`, shares]])));
}

/** @param {Scene} scene @param {Roster} roster */
function nextStep({ mySeat }, roster) {
  const present = roster.seats.filter((seat) => seat.presence !== "away");
  const missing = roster.min_players - present.length;
  const own = !mySeat || mySeat.ready ? "" : mySeat.warned
    ? `The others are waiting: press ${hint("ready")}, or you are moved to the spectators. ` : `Press ${hint("ready")} when you are ready. `;
  if (missing > 0) return `${own}Waiting for ${missing} more player${missing > 1 ? "s" : ""}.`;
  if (present.length > 1 && present.every((seat) => seat.team && seat.team === present[0].team)) return `${own}All are in one team: change yours.`;
  // A round that has begun within the delay is not on show yet, and nothing tells this page of it.
  const delay = roster.options.spectator_delay_seconds;
  const late = delay > 0 ? ` A round without you shows ${delay} s late, and may be under way.` : "";
  return own + (roster.options.format === "winner_stays_on" ? "It starts when the top two are ready." : "The round starts when all are ready.") + late;
}

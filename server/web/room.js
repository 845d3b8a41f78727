// A room's page. It joins as a spectator at once, so a screen on the wall needs no key.

import { isDisplay, isOverlay, isWall, roomName } from "./address.js";
import { followInputs } from "./device.js";
import { followKeys } from "./client.js";
import { byId, field } from "./dom.js";
import { Stage } from "./draw/stage.js";
import { takeKeyboardBack } from "./input/keyboard.js";
import { addStyles } from "./later_styles.js";
import { setUpChat, showChat } from "./panels/chat.js";
import { showFarewell } from "./panels/farewell.js";
import { showFooter } from "./panels/footer.js";
import { setUpHeader, showHeader } from "./panels/header.js";
import { setUpMainKeys } from "./panels/help.js";
import { showLobby } from "./panels/lobby.js";
import { leavePractice, showPlayMode } from "./panels/play_mode.js";
import { showRanking } from "./panels/ranking.js";
import { showResult } from "./panels/result.js";
import { showSoundButton } from "./panels/settings.js";
import { setUpSheet, showSheet } from "./panels/sheet.js";
import { showStandings } from "./panels/standings.js";
import { showTournament, showTournamentBar } from "./panels/tournament.js";
import { followPreferences } from "./preferences.js";
import { acceptDroppedReplays, closeViewer, isViewerOpen, saveReplay, watch } from "./replay/files.js";
import { setUpInput } from "./room_input.js";
import { hear, ring } from "./sound/speaker.js";
import { Visit } from "./visit.js";

/** @typedef {import("./client.js").RoomView} RoomView */

/** Each panel, with the parts of the view that it shows. @type {[(view: RoomView, visit: Visit) => void, ...(keyof RoomView)[]][]} */
const PANELS = [
  [showHeader, "header"],
  [showSoundButton, "header"],
  [showLobby, "lobby", "header", "membership"],
  [showTournamentBar, "tournament_bar", "header"],
  [showTournament, "tournament", "lobby"],
  [showFarewell, "farewell"],
  [showPlayMode, "lobby", "header"],
  [showResult, "result", "last_round"],
  [showChat, "chat"],
  [showFooter, "status", "ping", "shows_main_keys"],
  [showSheet, "sheet", "tables", "rivals", "champions", "bracket", "tournament_bar"],
  [(view) => showStandings(byId("standings"), view.tables, view.rivals, view.champions), "tables", "rivals", "champions"],
  [(view) => showRanking(byId("ranking"), view.ranking, (player) => visit.act((room) => room.pick(player))), "ranking"],
];

if (isDisplay) await addStyles("styles/displays.css");
const wall = isWall ? await import("./wall/wall.js") : null;
if (wall) PANELS.push([wall.showWall, "lobby", "last_round", "tables", "set_score", "membership", "tournament", "bracket", "glimpses"]);
document.documentElement.classList.toggle("overlay", isOverlay);
document.documentElement.classList.toggle("wall", isWall);

const view = /** @type {RoomView} */ ({});
const stage = new Stage(byId("boards"), (slot, isLarge) => visit.act((room) => room.click_board(slot, isLarge)));
const visit = new Visit({ draw, show, handle, isBusy });

/** @param {import("./client.js").Room} room */
function draw(room) {
  const changes = room.board_changes();
  stage.draw(changes);
  wall?.drawGlimpses(room.glimpse_changes());
  if (changes) hear(changes);
}

/** @returns {boolean} */
function isBusy() {
  return isViewerOpen() || view.sheet !== undefined || field("draft").value !== "" || document.activeElement === byId("name");
}

/** @param {Partial<RoomView>} changes */
function show(changes) {
  Object.assign(view, changes);
  for (const [panel, ...parts] of PANELS) if (parts.some((part) => part in changes)) panel(view, visit);
}

/** @param {import("./client.js").RoomEvent} event */
function handle(event) {
  if (event.kind === "countdown" || event.kind === "play") {
    closeViewer();
    // A hidden tab draws no countdown, and so makes none of its sounds.
    if (event.kind === "countdown" && document.hidden && view.tournament_bar) ring();
    // Someone who is typing has the whole countdown to finish. What is left stays in its field.
    if (takeKeyboardBack(event.kind === "play")) visit.act((room) => room.interrupt_typing());
  } else if (event.kind === "warned") {
    closeViewer();
  } else if (event.kind === "called") {
    closeViewer();
    leavePractice();
    takeKeyboardBack(false);
    ring();
  } else if (event.kind === "replay") {
    const file = Uint8Array.from(event.file);
    if (isWall) import("./wall/finish.js").then(({ showFinish }) => showFinish(file));
    else if (event.to_watch) watch(async () => file);
    if (event.to_save) saveReplay(file, roomName);
  } else {
    byId(event.kind === "focus_chat" ? "draft" : "name").focus();
  }
}

function showAll() {
  if (view.header) PANELS.forEach(([panel]) => panel(view, visit));
}

followInputs(showAll);
followPreferences(showAll);
if (!isDisplay) {
  [setUpHeader, setUpChat, setUpSheet, setUpMainKeys].forEach((setUp) => setUp(visit));
  setUpInput(view, visit, stage);
  acceptDroppedReplays();
  // Another tab may change the keys that an open sheet lists.
  followKeys(showAll);
}

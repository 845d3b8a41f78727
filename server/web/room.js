// A room's page. It joins as a spectator at once, so a screen on the wall needs no key.

import { byId, closeSheet, field } from "./dom.js";
import { Stage } from "./draw/stage.js";
import { Handling } from "./keys/handling.js";
import { listen } from "./keys/keyboard.js";
import { Pilot } from "./keys/pilot.js";
import { Link } from "./link.js";
import { setUpChat, showChat } from "./panels/chat.js";
import { setUpHeader, showHeader } from "./panels/header.js";
import { showLobby } from "./panels/lobby.js";
import { showRanking } from "./panels/ranking.js";
import { takeReplayPart } from "./panels/replays.js";
import { showResult } from "./panels/result.js";
import { showStatus } from "./panels/status.js";
import { Scene } from "./scene.js";

/** @typedef {{ scene: Scene, link: Link, choose: (players: PlayerId[]) => void }} Visit */

/** For the clocks. Drawing every frame would keep a machine without a GPU too busy to answer a key. */
const STILL_FRAME_MS = 200;

const room = location.pathname.split("/").at(-1) ?? "main";
const isOverlay = new URLSearchParams(location.search).has("overlay");
document.documentElement.classList.toggle("overlay", isOverlay);

const scene = new Scene();
const link = new Link(room, !isOverlay, receive);
const pilot = new Pilot((message) => link.send(message), () => link.isOpen && scene.isRunning && scene.isInPlay);
const handling = new Handling(pilot);
/** @type {Visit} */
const visit = { scene, link, choose };
const stage = new Stage(/** @type {HTMLCanvasElement} */ (byId("boards")), visit, redraw);
let isFrameDue = false;
let hasNews = false;
let nextLook = 0;

/** @param {ServerMessage[]} messages @param {boolean} isFirst */
function receive(messages, isFirst) {
  const [board, wasInPlay, wasRunning] = [scene.myBoard, scene.isInPlay, scene.isRunning];
  scene.read(messages, isFirst);
  for (const message of messages) {
    if (message.own_board) pilot.confirm(message.own_board, isFirst);
    if (message.replay_part) takeReplayPart(message.replay_part, visit);
  }
  if (scene.isInPlay && !wasInPlay) {
    // A round that starts takes the keyboard back. A draft stays in its field.
    closeSheet();
    field("draft").blur();
  }
  if (scene.myBoard !== board || scene.isRunning !== wasRunning) handling.repeat();
  redraw();
}

/** @param {PlayerId[]} players */
function choose(players) {
  scene.chosen = players;
  link.send({ focus: players });
  redraw();
}

function redraw() {
  hasNews = true;
  requestFrame();
}

/** A hidden tab gets no frames, and draws the present when it returns. */
function requestFrame() {
  if (isFrameDue) return;
  isFrameDue = true;
  requestAnimationFrame(() => {
    isFrameDue = false;
    const isInMotion = stage.draw();
    if (hasNews) [showHeader, showLobby, showRanking, showResult, showChat, showStatus].forEach((show) => show(visit));
    hasNews = false;
    clearTimeout(nextLook);
    if (!scene.isPlaying || !link.isOpen) return;
    if (isInMotion) requestFrame();
    else nextLook = setTimeout(requestFrame, STILL_FRAME_MS);
  });
}

setUpHeader(visit);
setUpChat(visit);
if (!isOverlay) listen(visit, handling);
redraw();

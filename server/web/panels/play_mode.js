// Whether the page is given over to a piece in play, as it must be for fingers and for a gamepad.

import { has } from "../device.js";
import { preferences } from "../preferences.js";

/** A player who is knocked out goes on pressing for a moment, and must not hit what comes next. */
const LINGER_MS = 1000;

let isPractising = false;
let isInPlay = false;
let lingering = 0;

export const isPlaying = () => isInPlay || isPractising || lingering !== 0;
/** A keyboard practises beside the lobby. Fingers and a gamepad need the lobby out of the way. */
export const offersPractice = () => has("touch") || has("gamepad");

/** @param {import("../client.js").RoomView} view */
export function showPlayMode({ header, lobby }) {
  const hasPiece = header.is_in_play || header.is_practising;
  if (isInPlay && !hasPiece) linger();
  if (hasPiece && has("touch") && !history.state?.guardsPlay) history.pushState({ guardsPlay: true }, "");
  document.body.classList.toggle("paused", header.is_paused);
  isInPlay = hasPiece;
  isPractising &&= lobby?.has_practice ?? false;
  update();
}

/** Returns whether that is a change. @param {boolean} wants */
export function practise(wants) {
  const isChange = wants !== isPractising;
  isPractising = wants;
  update();
  return isChange;
}

export function leavePractice() {
  if (isPractising) linger();
  practise(false);
}

function linger() {
  clearTimeout(lingering);
  lingering = setTimeout(() => {
    lingering = 0;
    update();
  }, LINGER_MS);
}

function update() {
  // With touch turned off, a screen that has been touched keeps the layout of a keyboard.
  document.body.classList.toggle("playing", isPlaying() && preferences.touch !== "off");
  document.body.classList.toggle("only-practice", isPractising);
}

// A thumb at the edge of the screen is easily taken for the gesture that goes back, which would leave the round.
addEventListener("popstate", ({ state }) => {
  if (isInPlay) history.pushState({ guardsPlay: true }, "");
  else if (!state) history.back();
});

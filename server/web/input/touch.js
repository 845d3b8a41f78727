// Lets fingers play, by buttons or by gestures. The styles show the buttons while the room has the class "playing".

import { preferences } from "../preferences.js";
import { currentGame, whenInputIsLost } from "./games.js";
import { Gesture } from "./gesture.js";
import { buttonFinger, buttonPanels } from "./touch_buttons.js";

/**
 * What one finger does from its touch until it ends.
 * @typedef {{ move: (event: PointerEvent) => void, lift: (event: PointerEvent) => void, cancel: () => void }} Finger
 */

/** By their pointers' ids. @type {Map<number, Finger>} */
const fingers = new Map();

function cancelAll() {
  fingers.forEach((finger) => finger.cancel());
  fingers.clear();
}

/** @param {HTMLElement} room @param {() => number} cellSize The side of a cell of the player's board, in CSS pixels. */
export function setUpTouch(room, cellSize) {
  room.append(...buttonPanels());
  /** Whether this event is on the playing surface, and not on the header, a panel or the viewer above. */
  const isPlay = (/** @type {Event} */ { target }) =>
    room.classList.contains("playing") && target instanceof Element && target.closest(".room, dialog") === room && !target.closest("header, footer button, .panel");
  const isButton = (/** @type {Event} */ { target }) => /** @type {Element} */ (target).closest(".thumb") !== null;
  room.addEventListener("pointerdown", (event) => {
    if (!isPlay(event)) return;
    if (isButton(event)) fingers.set(event.pointerId, buttonFinger(event));
    else if (preferences.touch === "gestures" && event.pointerType !== "mouse") fingers.set(event.pointerId, new Gesture(event, cellSize(), tap));
  });
  // Safari would otherwise zoom for two quick taps, and magnify under a thumb that rests.
  room.addEventListener("touchstart", (event) => isPlay(event) && (isButton(event) || preferences.touch === "gestures") && event.preventDefault(), { passive: false });
  room.addEventListener("contextmenu", (event) => isPlay(event) && event.pointerType !== "mouse" && event.preventDefault());
}

/** @param {string} control */
function tap(control) {
  for (const isDown of [true, false]) currentGame()?.push("gesture", control, isDown);
}

/** @param {PointerEvent} event */
function end(event) {
  const finger = fingers.get(event.pointerId);
  fingers.delete(event.pointerId);
  if (event.type === "pointerup") finger?.lift(event);
  else finger?.cancel();
}

addEventListener("pointermove", (event) => fingers.get(event.pointerId)?.move(event));
addEventListener("pointerup", end);
addEventListener("pointercancel", end);
// A phone that is turned moves the buttons from under the fingers.
matchMedia("(orientation: portrait)").addEventListener("change", cancelAll);
whenInputIsLost(cancelAll);

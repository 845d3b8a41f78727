// Lets fingers play, by buttons or by gestures. The styles show the buttons while the room has the class "playing".

import { preferences } from "../preferences.js";
import { tap, whenInputIsLost } from "./games.js";
import { Gesture } from "./gesture.js";
import { buttonFinger, buttonPanels } from "./touch_buttons.js";

/**
 * What one finger does from its touch until it ends.
 * @typedef {{ move: (event: PointerEvent) => void, lift: (event: PointerEvent) => void, cancel: () => void }} Finger
 */

/** The fingers that are down, by their pointers' ids. @type {Map<number, Finger>} */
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
    const isGesture = preferences.touch === "gestures" && event.pointerType !== "mouse";
    if (isPlay(event) && isButton(event)) fingers.set(event.pointerId, buttonFinger(event));
    else if (isPlay(event) && isGesture) fingers.set(event.pointerId, new Gesture(event, cellSize(), tap));
    else if (fingers.size > 0 && !fingers.has(event.pointerId)) fingers.set(event.pointerId, clickingFinger(event));
  });
  // A finger that is ours makes no click, and Safari neither zooms for two quick taps nor magnifies under it.
  room.addEventListener("touchstart", (event) => fingers.size > 0 && event.preventDefault(), { passive: false });
  room.addEventListener("contextmenu", (event) => isPlay(event) && event.pointerType !== "mouse" && event.preventDefault());
}

/** A phone makes no click of a tap while another finger is down. @param {PointerEvent} touch @returns {Finger} */
const clickingFinger = ({ target, clientX, clientY }) => ({
  move() {},
  lift: () => target?.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1, clientX, clientY })),
  cancel() {},
});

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

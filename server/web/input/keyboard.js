// Decides who has the keyboard. It is the first of these that applies:
//
// 1. whoever waits for a key to bind;
// 2. the password's prompt, or a field with the focus;
// 3. for Enter and Space, a button or link that was reached with Tab;
// 4. the game: the replay viewer if it is open, and otherwise the room.
//
// A key that the game does not take is the browser's.

import { dialog } from "../dom.js";
import { allGames, currentGame, releaseAll } from "./games.js";

/** @type {((code: string | null) => void) | null} */
let binder = null;
/** Whether the focus is where Tab put it. A click leaves it on a button that nobody means to press again. */
let isTabbing = false;

const focused = () => /** @type {HTMLElement | null} */ (document.activeElement);
const isInField = () => focused()?.matches("input:not([type=range], [type=checkbox], [readonly]), select") ?? false;

/** Hands the next key's code to `take`, or `null` if the player does something else. @param {(code: string | null) => void} take */
export function waitForKey(take) {
  binder = take;
}

/** Takes the keyboard from any button, and from a field too if asked. Returns whether someone was typing. @param {boolean} fromField */
export function takeKeyboardBack(fromField) {
  const wasTyping = fromField && isInField();
  isTabbing = false;
  stopWaiting(null);
  if (wasTyping) focused()?.blur();
  return wasTyping;
}

/** @param {string | null} code */
function stopWaiting(code) {
  const take = binder;
  binder = null;
  take?.(code);
}

/** Returns whether the key is taken. @param {KeyboardEvent} event */
function route(event) {
  const isEscape = event.key === "Escape";
  if (binder) {
    if (!event.repeat) stopWaiting(isEscape || !event.code ? null : event.code);
    return true;
  }
  if (dialog("password").open || event.isComposing) return false;
  if (isInField() && !(isEscape && focused()?.closest("dialog"))) {
    if (isEscape) focused()?.blur();
    return isEscape;
  }
  if (isTabbing && ["Enter", " "].includes(event.key) && focused()?.matches("button, a")) return false;
  const isTaken = currentGame()?.key(event) ?? false;
  // Firefox presses a focused button when Space comes up, whatever became of its going down.
  if (isTaken && focused()?.matches("button, a")) focused()?.blur();
  isTabbing ||= !isTaken && event.key === "Tab";
  return isTaken;
}

addEventListener("keydown", (event) => {
  isTabbing ||= event.key === "Tab" && isInField();
  if (route(event)) event.preventDefault();
});
addEventListener("keyup", (event) => allGames().forEach((game) => game.key(event)));
addEventListener("pointerdown", () => takeKeyboardBack(false), true);
addEventListener("focusin", () => isInField() && releaseAll());

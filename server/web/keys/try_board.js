// The small board in the Keys sheet. It has the keyboard while it has the focus.

import { make } from "../dom.js";
import { giveInputTo } from "../input/games.js";
import { PracticeBoard } from "../practice/board.js";

/** @type {HTMLElement | undefined} */
let kept;

export const tryBoard = () => (kept ??= makeTryBoard());

function makeTryBoard() {
  const element = make("div", { key: "try", className: "try", tabIndex: 0, role: "application", ariaLabel: "A board to try your keys on" });
  const [boards, status] = [make("div", "boards"), make("p", "quiet")];
  const hasFocus = () => document.activeElement === element;
  const board = new PracticeBoard(boards, true, () => {
    const { text } = board.practice.view(true).status;
    status.textContent = hasFocus() ? `Esc leaves the board. ${text}` : "Click the board to try your keys and timings.";
  });
  let giveInputBack = () => {};
  const leave = () => {
    giveInputBack();
    board.act((practice) => practice.pause());
  };
  const key = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Escape") element.blur();
    // Firefox says nothing when an element is removed with the focus on it.
    if (!hasFocus()) leave();
    else board.act((practice) => practice.restart_if_over());
    return event.key === "Escape" || (hasFocus() && board.act((practice) => practice.key(event)));
  };
  const enter = () => {
    giveInputBack();
    giveInputBack = giveInputTo({ key, push: () => {}, release: () => board.practice.pause(), isPlaying: () => false, command: () => element.blur() });
    board.readKeys();
  };
  Object.assign(element, { onfocus: enter, onblur: leave }).append(boards, status);
  return element;
}

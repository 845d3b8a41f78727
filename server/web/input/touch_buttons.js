// The buttons under a player's thumbs.

import { make } from "../dom.js";
import { picture } from "../widgets.js";
import { currentGame, tap } from "./games.js";

/** Each thumb's buttons: the control, the label, and the icon's strokes. */
const THUMBS = {
  moving: [
    ["hold", "Hold", "M5 9h13l-4-4M19 15H6l4 4"],
    ["step_down", "Soft drop", "M5 9l7 7 7-7"],
    ["left", "Left", "M15 5l-7 7 7 7"],
    ["right", "Right", "M9 5l7 7-7 7"],
  ],
  rotating: [
    ["hard_drop", "Hard drop", "M12 3v13M6 10l6 6 6-6M5 21h14"],
    ["turn_anticlockwise", "Rotate left", "M4 4v6h6M4.5 10a8 8 0 1 1 .5 5.5"],
    ["turn_clockwise", "Rotate right", "M20 4v6h-6M19.5 10a8 8 0 1 0-.5 5.5"],
  ],
};
/** These cannot be taken back, so a thumb that only slides onto one does not press it. */
const NEEDS_A_TOUCH = ["hard_drop", "hold"];

export const buttonPanels = () => Object.entries(THUMBS).map(([thumb, buttons]) => make("div", `thumb ${thumb}`,
  ...buttons.map(([control, label, strokes]) => {
    // A screen reader clicks without a finger.
    const onclick = (/** @type {MouseEvent} */ { detail }) => detail === 0 && tap(control);
    return make("button", { type: "button", value: control, tabIndex: -1, onclick }, picture("0 0 24 24", [[strokes, ""]], "icon"), label);
  })));

/** A finger keeps its button until it is lifted or slides onto another. @param {PointerEvent} touch @returns {import("./touch.js").Finger} */
export function buttonFinger(touch) {
  const [game, id] = [currentGame(), `finger ${touch.pointerId}`];
  /** @type {HTMLButtonElement | null} */
  let held = null;
  const under = (/** @type {PointerEvent} */ { clientX, clientY }) =>
    /** @type {HTMLButtonElement | null} */ (document.elementFromPoint(clientX, clientY)?.closest(".thumb button") ?? null);
  const hold = (/** @type {HTMLButtonElement | null} */ next) => {
    if (held) game?.push(id, held.value, false);
    if (next) game?.push(id, next.value, true);
    held?.classList.remove("down");
    next?.classList.add("down");
    held = next;
  };
  hold(/** @type {Element} */ (touch.target).closest("button"));
  return {
    move(event) {
      const next = under(event);
      if (next && next !== held) hold(NEEDS_A_TOUCH.includes(next.value) ? null : next);
    },
    lift: () => hold(null),
    cancel: () => hold(null),
  };
}

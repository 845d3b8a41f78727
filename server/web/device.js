// What the page knows of the device that it runs on. The styles learn it from the classes of the root element.

import { followers } from "./followers.js";

export const hasMotion = !matchMedia("(prefers-reduced-motion: reduce)").matches;
export const seed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/** @typedef {"touch" | "keyboard" | "gamepad"} Input */

const { classList } = document.documentElement;
const [followInputs, tellOfInputs] = followers();
export { followInputs };

/** @param {Input} input */
export const has = (input) => classList.contains(`has-${input}`);

/** @param {Input} input @param {boolean} isPresent */
export function notice(input, isPresent = true) {
  if (has(input) === isPresent) return;
  classList.toggle(`has-${input}`, isPresent);
  tellOfInputs();
}

let width = 0;

/** An on-screen keyboard can make an upright window wider than it is high, and must not turn the layout. */
function noticeShape() {
  if (innerWidth === width && document.activeElement?.matches("input")) return;
  width = innerWidth;
  classList.toggle("upright", innerHeight > innerWidth);
}

// A tablet may have a keyboard and a laptop a touch screen, which shows once they are used.
notice(matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard");
addEventListener("pointerdown", (event) => event.pointerType === "touch" && notice("touch"), true);
addEventListener("keydown", (event) => event.target instanceof HTMLInputElement || notice("keyboard"), true);
addEventListener("resize", noticeShape);
noticeShape();

// Reads gamepads. They play while a piece is in play, and otherwise work the page's buttons.

import { notice } from "../device.js";
import { wakeSound } from "../sound/speaker.js";
import { controlOf } from "./gamepad_layout.js";
import { steerFocus } from "./gamepad_menus.js";
import { currentGame } from "./games.js";

/** A gamepad sends no events, and a look only once a frame would add half a frame to each move. */
const POLL_MS = 4;
/** An axis counts as pushed beyond the first, and stays so until it is back within the second. */
const [PUSHED, LET_GO] = [0.6, 0.4];
/** @type {Record<string, "start" | "select">} */
const COMMANDS = { b8: "select", b9: "start" };

/** What lets go of each input that is down, by its pad and its name. @type {Map<string, () => void>} */
const down = new Map();
/** @type {((input: string | null) => void) | null} */
let inputBinder = null;
let timer = 0;

/** Hands the next input to `take`, or `null` for Start and Select, which cannot be bound. Or stops waiting for one. @param {((input: string | null) => void) | null} take */
export function waitForInput(take) {
  inputBinder = take;
}

/** @param {Gamepad} pad */
function inputsDown({ index, buttons, axes }) {
  const pushed = axes.flatMap((value, axis) => {
    const input = `a${axis}${value < 0 ? "-" : "+"}`;
    return Math.abs(value) > (down.has(`${index} ${input}`) ? LET_GO : PUSHED) ? input : [];
  });
  return [...buttons.flatMap(({ pressed }, button) => (pressed ? `b${button}` : [])), ...pushed].map((input) => `${index} ${input}`);
}

/** Returns what undoes the press. @param {string} id */
function press(id) {
  const [game, take, input] = [currentGame(), inputBinder, id.split(" ")[1]];
  const control = game?.isPlaying() && !take && controlOf(input);
  inputBinder = null;
  if (take) take(COMMANDS[input] ? null : input);
  else if (control) game?.push(`pad ${id}`, control, true);
  else if (COMMANDS[input]) game?.command(COMMANDS[input]);
  else if (game && !game.isPlaying()) steerFocus(input, game);
  return () => control && game?.push(`pad ${id}`, control, false);
}

function poll() {
  const pads = navigator.getGamepads().flatMap((pad) => (pad?.connected ? pad : []));
  const now = pads.flatMap(inputsDown);
  for (const [id, release] of down) {
    if (now.includes(id)) continue;
    down.delete(id);
    release();
    wakeSound();
  }
  for (const id of now) if (!down.has(id)) down.set(id, press(id));
  notice("gamepad", pads.length > 0);
  if (pads.length === 0) clearInterval(timer);
}

addEventListener("gamepadconnected", ({ gamepad }) => {
  // A browser reveals a pad at its first press, which is not meant for anything yet. Some axes also rest at an end.
  for (const id of inputsDown(gamepad)) down.set(id, () => {});
  clearInterval(timer);
  timer = setInterval(poll, POLL_MS);
});
addEventListener("gamepaddisconnected", poll);

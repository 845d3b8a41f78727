// The game that keys, fingers and gamepads go to: the replay viewer while it is open, and otherwise the room.

/**
 * @typedef {object} Game
 * @property {(event: KeyboardEvent) => boolean} key Returns whether it takes the key.
 * @property {(id: string, control: string, isDown: boolean) => void} push Takes a button, which `id` tells from others.
 * @property {() => void} release Lets go of all keys and buttons.
 * @property {() => boolean} isPlaying Whether buttons move a piece now.
 * @property {(button: "start" | "select" | "back") => void} command Takes one of a gamepad's fixed buttons.
 */

/** @type {Game[]} */
let games = [];

export const currentGame = () => games.at(-1);
export const allGames = () => games;
export const releaseAll = () => games.forEach((game) => game.release());

/** Presses a button and lets it go. @param {string} control */
export const tap = (control) => [true, false].forEach((isDown) => currentGame()?.push("tap", control, isDown));

/** Gives a game all input, until the function that this returns is called. @param {Game} game */
export function giveInputTo(game) {
  releaseAll();
  games = [...games, game];
  return () => (games = games.filter((other) => other !== game));
}

/** Calls `release` whenever a key or a finger may come up unheard. @param {() => void} release */
export function whenInputIsLost(release) {
  addEventListener("blur", release);
  document.addEventListener("visibilitychange", release);
}

whenInputIsLost(releaseAll);

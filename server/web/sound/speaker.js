// Decides what is heard. A player hears their game, and a spectator nothing until they ask.

import { followPreferences, prefer, preferences } from "../preferences.js";
import { playCue } from "./voices.js";

/** The only cues of other boards that a player hears. They need their ears for their own board. */
const HEARD_IN_PLAY = ["knock_out"];
const HEARD_WATCHING = [...HEARD_IN_PLAY, "win", "countdown", "start", "clear", "rise", "danger"];

/** @type {GainNode | null} */
let output = null;
let isSeated = false;
let hasAsked = false;

/** The stored mute is a player's. It does not silence a wall that the same browser shows. */
export const isAudible = () => (isSeated ? !preferences.isMuted : hasAsked);

/** @param {boolean} seated */
export function setSeated(seated) {
  isSeated = seated;
}

/** @param {boolean} isOn */
export function turnSound(isOn) {
  hasAsked = isOn;
  prefer(isSeated ? { isMuted: !isOn } : {});
}

/** @param {import("../client.js").BoardChanges} changes */
export function hear({ cues, layout }) {
  const isHeard = (/** @type {number} */ slot, /** @type {string} */ kind) =>
    (layout.is_own ? slot === 0 || HEARD_IN_PLAY.includes(kind) : HEARD_WATCHING.includes(kind));
  // Several boards that go out together make one sound, and not a louder one.
  const heard = new Map(cues.flatMap(([slot, cue]) => (isHeard(slot, cue.kind) ? [[cue.kind, cue]] : [])));
  // The sound waits until the frame is drawn, so that it never delays a move.
  if (heard.size > 0 && (isAudible() || (layout.is_own && !preferences.isMuted))) setTimeout(() => heard.forEach(sound));
}

/** @param {import("./voices.js").Cue} cue */
export function sound(cue) {
  if (output?.context.state === "running") playCue(cue, output);
}

/** Calls a player to their match. */
export const ring = () => preferences.isMuted || sound({ kind: "call" });

/** The ear hears loudness by its logarithm. */
const setVolume = () => output && (output.gain.value = (Math.min(100, preferences.volume) / 100) ** 2);

/** A browser lets sound start only once the page has been used. It also stops it for a phone call. */
export function wakeSound() {
  if ((preferences.isMuted && !isAudible()) || navigator.userActivation?.hasBeenActive === false) return;
  if (!output) {
    const context = new AudioContext();
    output = new GainNode(context);
    output.connect(new DynamicsCompressorNode(context)).connect(context.destination);
    setVolume();
  }
  if (output.context.state !== "running") /** @type {AudioContext} */ (output.context).resume();
}

// These come after the event that moves a piece.
for (const type of ["keyup", "touchend", "click"]) addEventListener(type, wakeSound);
followPreferences(setVolume);

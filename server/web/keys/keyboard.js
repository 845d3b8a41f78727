// What keys do in a room while no field or dialog has them.

import { byId } from "../dom.js";
import { CONTROLS, controlOf } from "./settings.js";

/** @typedef {import("../room.js").Visit} Visit */

const MOVES = Object.keys(CONTROLS).slice(0, Object.keys(CONTROLS).indexOf("ready"));

/** @param {Visit} visit @param {import("./handling.js").Handling} handling */
export function listen(visit, handling) {
  addEventListener("keydown", (event) => {
    const control = controlOf(event.code);
    const target = /** @type {HTMLElement} */ (event.target);
    if (target.matches("input, select") || document.querySelector("dialog[open]")) {
      if (event.key === "Escape") target.blur();
      return;
    }
    // A button that was reached with Tab keeps the keys that press it.
    const pressesButton = !visit.scene.isInPlay && target.matches("button, a") && ["Enter", " "].includes(event.key);
    // Ctrl with a key is the browser's, unless the player has made Ctrl a key of the game.
    if ((event.ctrlKey && !controlOf("ControlLeft") && !controlOf("ControlRight")) || event.metaKey || pressesButton) return;
    if (control && !MOVES.includes(control)) {
      if (!event.repeat) command(visit, control);
    } else if (control && visit.scene.isInPlay) {
      if (!event.repeat) handling.press(event.code, /** @type {Action} */ (control));
    } else if (event.repeat || !pan(visit, event.code)) {
      return;
    }
    event.preventDefault();
  });
  addEventListener("keyup", (event) => handling.release(event.code));
  // No release will be heard of while the keyboard is elsewhere.
  addEventListener("blur", () => handling.releaseAll());
  document.addEventListener("visibilitychange", () => handling.releaseAll());
  // Or a later Enter would click it again.
  addEventListener("click", (event) => event.detail > 0 && /** @type {HTMLElement} */ (event.target).closest("button")?.blur());
}

/** @param {Visit} visit @param {string} control */
function command(visit, control) {
  const { scene, link } = visit;
  const seat = scene.mySeat;
  if (control === "chat") byId("draft").focus();
  else if (control === "save_replay" && !scene.isInPlay) link.send({ want_replay: null });
  else if (control === "ready" && !seat) byId("name").focus();
  else if (control === "ready" && !scene.isInPlay) link.send({ ready: !seat?.ready });
  else if (control === "pause") link.send({ want_pause: typeof scene.pause !== "string" && !seat?.wants_pause });
  else if (control === "aim_next" && seat) aimAtNext(visit, seat);
  else if (control.startsWith("aim_") && seat) link.send({ aim: control.slice("aim_".length) });
}

/** @param {Visit} visit @param {Seat} me */
function aimAtNext({ scene, link }, me) {
  const isOpponent = (/** @type {Entrant} */ each) => each.player !== me.player && (!me.team || each.team !== me.team);
  const living = (scene.round?.entrants ?? []).filter((each) => isOpponent(each) && scene.tactic(each.player)?.target != null);
  const next = living[(living.findIndex((each) => each.player === scene.tactic(me.player)?.target) + 1) % living.length];
  if (next) link.send({ aim: { player: next.player } });
}

/** Moves a spectator's focus. Returns whether the key was one for that. @param {Visit} visit @param {string} code */
function pan(visit, code) {
  const { scene } = visit;
  const move = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [1, -1], ArrowDown: [1, 1] }[code];
  if (!scene.round || scene.isInPlay || (!move && code !== "Space")) return false;
  const [slot, step] = move ?? [0, 0];
  const living = scene.round.tactics.filter((each) => each.target !== null && each.player !== scene.focus[1 - slot]).map((each) => each.player);
  const next = living.at((living.indexOf(scene.focus[slot]) + step) % living.length);
  visit.choose(move && next !== undefined ? Object.assign([...scene.focus], { [slot]: next }) : []);
  return true;
}

// The bottom line: the one thing that the viewer most needs to know.

import { byId, write } from "../dom.js";
import { isInvite } from "../invite.js";
import { hint } from "../keys/settings.js";
import { roomLink } from "../server.js";
import { forGood } from "../storage.js";
import { capitalised, headline, ordinal } from "../words.js";
import { lacksKeyboard } from "./header.js";

/** @typedef {import("../room.js").Visit} Visit */
/** @typedef {import("../scene.js").Scene} Scene */
/** Its text and its class. @typedef {[string, string]} Notice */

/** A round trip of about three frames, which each move then waits for. */
const FELT_PING_MS = 45;

/** @param {Visit} visit */
export function showStatus({ scene, link }) {
  const [text, tone] = linkNotice(link, scene) ?? stageNotice(scene) ?? seatNotice(scene) ?? ["", ""];
  write("status", link.isOpen && scene.pauseNotice ? `${text} · ${scene.pauseNotice}` : text);
  byId("status").className = tone;
  write("ping", link.ping === undefined ? "" : `${link.ping} ms`);
  const isSlow = scene.mySeat && (link.ping ?? 0) >= FELT_PING_MS;
  // Some shells would expand the question mark of an invite.
  const target = isInvite() ? `"${roomLink(link.room, true)}"` : roomLink(link.room, false);
  write("advice", lacksKeyboard() ? "Playing needs a keyboard."
    : scene.mySeat && forGood.unsaved.size > 0 ? "This browser's storage is full or off, so it may forget who you are."
    : isSlow ? `At this ping moves show late here. The terminal client shows them at once: linefeud join ${target}` : "");
}

/** @param {import("../link.js").Link} link @param {Scene} scene @returns {Notice | undefined} */
function linkNotice({ isOpen, goodbye }, scene) {
  if (isOpen) return undefined;
  if (goodbye?.locked) return ["A password is needed.", "warning"];
  // A reload does not help an invite that has never got in.
  const reload = isInvite() && !scene.welcome ? "" : " A reload connects again.";
  // The server's next step may name a flag of the terminal client.
  if (goodbye && !goodbye.retry) return [`${capitalised(goodbye.reason.replace(/;[^;]*--.*/, ""))}.${reload}`, "bad"];
  return goodbye || scene.welcome ? [`Reconnecting: ${goodbye?.reason ?? "the connection to the server is lost"}`, "bad"] : ["Connecting…", "quiet"];
}

/** @param {Scene} scene @returns {Notice | undefined} */
function stageNotice(scene) {
  const { pause, countdown, outcome, mySeat } = scene;
  const resume = scene.myBoard ? `${hint("pause")} resumes` : "a player can resume";
  if (scene.resultLeft !== null && outcome) return [headline(outcome) + (mySeat && !mySeat.ready && outcome.first_to === 1 ? ` · ${hint("ready")} for a rematch` : ""), "good"];
  if (countdown) return [`${scene.tick ? "Resuming" : "Starting"} in ${countdown}`, "warning"];
  if (pause === "agreed") return [`Paused · ${resume}`, "warning"];
  if (pause === "suspended") return [`Paused because the server stood still · ${resume}`, "warning"];
  if (pause) return [`Paused: ${scene.name(pause.absent.player)} is away, and forfeits in ${Math.ceil(pause.absent.left_ms / 1000)} s`, "warning"];
  if (scene.isPlaying && mySeat?.wants_pause) return [`You asked for a pause · ${hint("pause")} takes it back`, "warning"];
  const asker = scene.isPlaying && scene.roster?.seats.find((seat) => seat.wants_pause && !seat.place);
  return asker ? [`${asker.name} asks for a pause${scene.isInPlay ? ` · ${hint("pause")} agrees` : ""}`, "warning"] : undefined;
}

/** @param {Scene} scene @returns {Notice | undefined} */
function seatNotice(scene) {
  const [seat, tactics] = [scene.mySeat, scene.round?.tactics ?? []];
  const mine = scene.isInPlay && tactics.length > 2 && scene.tactic(seat?.player);
  if (mine) {
    const aim = typeof mine.aim === "object" ? "chosen" : mine.aim.replace("attackers", "payback");
    const count = (/** @type {(tactic: Tactic) => boolean} */ test) => tactics.filter(test).length;
    return [`${aim} ► ${scene.name(mine.target)} · ${count((each) => each.target === mine.player)} on you · ${count((each) => each.target !== null)} left`, ""];
  }
  if (seat && scene.isPlaying && !scene.isInPlay) {
    const state = seat.place ? `You came ${ordinal(seat.place)}` : "You watch the rest of this round";
    return [`${state} · ${seat.ready ? "you are ready" : `${hint("ready")} gets you ready`}`, "accent"];
  }
  if (!seat && scene.welcome?.wants_seat && scene.welcome.identity) return ["All seats are taken: you get the next free one", "accent"];
  return scene.chosen.length ? ["You pick the focus; Space, or a click on a large board, leaves it to the director", "quiet"] : undefined;
}

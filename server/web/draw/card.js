// All that is shown of one board.

import { ordinal } from "../words.js";
import { TEAMS, TONES } from "./palette.js";

/** A stack this high, with its incoming garbage, is in danger. */
const DANGER_HEIGHT = 16;

/** @typedef {ReturnType<typeof card>} Card */

/** @param {import("../scene.js").Scene} scene @param {Entrant} entrant @param {Board} board */
export function card(scene, entrant, board) {
  const { player, name, team, share } = entrant;
  const [me, seat, tactic] = [scene.mySeat, scene.seat(player), scene.tactic(player)];
  const standing = scene.outcome?.standings.find((each) => each.player === player);
  const [hasWon, place] = [standing?.won ?? false, standing?.place ?? seat?.place];
  const isOut = !hasWon && board.end !== null;
  const incoming = board.end || hasWon ? 0 : board.garbage_due + board.garbage_waiting;
  // In a duel there is only one thing to aim at.
  const aimer = scene.isInPlay && (scene.round?.entrants.length ?? 0) > 2 ? me?.player : undefined;
  const isTarget = aimer !== undefined && scene.tactic(aimer)?.target === player;
  const isInDanger = !board.end && !hasWon && board.rows.length + incoming >= DANGER_HEIGHT;
  const wins = (scene.roster?.options.first_to ?? 1) > 1 ? seat?.set_wins : seat?.wins;
  const trouble = hasWon ? "" : place ? ordinal(place) : isOut ? "out" : { here: "", lagging: "lagging", away: "away" }[seat?.presence ?? "here"];
  return {
    board, name, hasWon, isOut, incoming, isInDanger, trouble, isTarget,
    isAttacker: aimer !== undefined && tactic?.target === aimer,
    // In a pause, so that nobody plans on.
    isHidden: scene.pause !== null && scene.isInPlay,
    countdown: scene.countdown,
    tick: board.end?.tick ?? scene.tick,
    victor: isOut ? scene.name(tactic?.knocked_out_by) : "",
    score: [wins !== undefined && `★ ${wins}`, share !== 100 && `${share}%`].filter(Boolean).join("  "),
    colour: team ? TEAMS[team] : player === me?.player ? TONES.accent : TONES.strong,
    frame: hasWon ? TONES.good : isTarget ? TONES.warning : isInDanger ? TONES.bad : TONES.frame,
  };
}

// Numbers and results as the page writes them.

export const TICKS_PER_SECOND = 60;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} place */
export const ordinal = (place) => place + ((Math.floor(place / 10) !== 1 && ["", "st", "nd", "rd"][place % 10]) || "th");

/** @param {number} ticks */
export function minutes(ticks) {
  const seconds = Math.floor(ticks / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Over a second at least, or the first piece would show an absurd pace. @param {number} count @param {number} ticks */
const perSecond = (count, ticks) => count / Math.max(1, ticks / TICKS_PER_SECOND);
/** @param {Stats} stats @param {number} ticks */
export const piecesPerSecond = (stats, ticks) => perSecond(stats.pieces, ticks).toFixed(2);
/** @param {Stats} stats @param {number} ticks */
export const attackPerMinute = (stats, ticks) => (60 * perSecond(stats.attack, ticks)).toFixed(0);

/** @param {Outcome} outcome */
export const endsSet = (outcome) => outcome.first_to > 1 && outcome.standings.some((each) => each.won && each.set_wins >= outcome.first_to);

/** @param {Outcome} outcome */
export function headline(outcome) {
  const winner = outcome.standings.find((standing) => standing.won);
  if (!winner) return outcome.standings.length > 1 ? "Draw" : "Game over";
  return `${winner.team ? `Team ${capitalised(winner.team)}` : winner.name} wins${endsSet(outcome) ? " the set" : ""}`;
}

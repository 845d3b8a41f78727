// A knockout's tree: a column for each round, with lines to where its players come from.

import { make } from "../dom.js";
import { toned } from "../widgets.js";

/** @typedef {import("../client.js").MatchCard} MatchCard */
/** Makes the element of one match. @typedef {(id: number, className: string, label: string, ...children: import("../dom.js").Child[]) => HTMLElement} Holder */

/** @type {Holder} */
export const plainHolder = (id, className, _, ...children) => make("div", { key: id, className }, ...children);

/** @param {import("../client.js").Round[]} rounds @param {Holder} holder */
export function tree(rounds, holder) {
  return make("div", "tree", ...rounds.map(({ title, matches, is_apart }, index) => {
    const lines = index === 0 || is_apart ? "" : matches.length < rounds[index - 1].matches.length ? "joins" : "follows";
    const leadsOn = rounds[index + 1]?.is_apart === false ? "leads-on" : "";
    return make("div", { key: title, className: `round ${lines} ${leadsOn}` },
      make("h3", "name", title),
      ...matches.map((match) => make("div", { key: match.id, className: "slot" }, matchBox(match, holder))));
  }));
}

/** @param {MatchCard} match @param {Holder} holder */
function matchBox({ id, sides, state, summary, is_bye }, holder) {
  const lines = sides.map(([name, score]) => make("span", `side ${name.tone}`, toned(name, "name"), make("b", {}, score)));
  return is_bye ? plainHolder(id, "match bye", summary, ...lines)
    : holder(id, `match ${state.text && `on on-${state.tone}`}`, summary, ...lines, state.text && make("small", state.tone, state.text));
}

// One person's line, in the lobby or in the list of everyone.

import { make } from "../dom.js";
import { button, toned } from "../widgets.js";

/** @param {import("../client.js").Person} person @param {import("../visit.js").Visit} visit */
export function personItem({ player, seed, seed_moves, name, tags, team, can_change_team, wins, state, button: label }, visit) {
  const mover = (/** @type {string} */ arrow, /** @type {string} */ way, /** @type {number} */ by, /** @type {boolean} */ can) =>
    make("button", { key: way, type: "button", ariaLabel: `Seed ${name.text} ${way}`, disabled: !can, onclick: () => visit.act((room) => room.move_seed(player, by)) }, arrow);
  return make("li", { key: `${player} ${name.text}` },
    seed && make("span", { className: "seed quiet", title: "Seed" }, `${seed}.`),
    toned(name, "name who"),
    ...tags.map((tag) => toned(tag)),
    team && (can_change_team ? button(team.text, () => visit.act((room) => room.change_team(player)), team.tone) : toned(team)),
    make("span", "wins quiet", wins !== undefined && `★ ${wins}`),
    toned(state),
    seed_moves && make("nav", {}, mover("▲", "higher", -1, seed_moves[0]), mover("▼", "lower", 1, seed_moves[1])),
    label && button(label, () => visit.act((room) => room.open_person(player))));
}

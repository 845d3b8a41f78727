// One person's line, in the lobby or in the list of everyone.

import { make } from "../dom.js";
import { button, toned } from "../widgets.js";

/** @param {import("../client.js").Person} person @param {import("../visit.js").Visit} visit */
export function personItem({ player, name, tags, team, can_change_team, wins, state, button: label }, visit) {
  return make("li", { key: `${player} ${name.text}` },
    toned(name, "name who"),
    ...tags.map((tag) => toned(tag)),
    team && (can_change_team ? button(team.text, () => visit.act((room) => room.change_team(player)), team.tone) : toned(team)),
    make("span", "wins quiet", wins !== undefined && `★ ${wins}`),
    toned(state),
    label && button(label, () => visit.act((room) => room.open_person(player))));
}

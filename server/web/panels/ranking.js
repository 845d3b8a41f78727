// Beside a crowd: who leads, and who has just gone out.

import { fill, make } from "../dom.js";
import { row, table, toned } from "../widgets.js";

/** @param {HTMLElement} panel @param {import("../client.js").Ranking | undefined} ranking @param {(player: number) => void} pick */
export function showRanking(panel, ranking, pick) {
  panel.hidden = !ranking;
  if (!ranking) return;
  // Rows change places under the pointer, so the press counts and not the click.
  const rows = ranking.rows.map(({ player, name, knock_outs, attack, is_in_focus, is_out }, index) => row(
    [index + 1, toned(name), knock_outs, attack],
    { className: `${is_in_focus ? "focus" : ""} ${is_out ? "out" : ""}`, onpointerdown: () => pick(player) }));
  fill(panel,
    make("div", {}, table(["", `${ranking.living} left`, "KO", "attack"], rows, 1)),
    make("ul", {}, ...ranking.knock_outs.map(([victim, victor]) =>
      make("li", "name", victor && make("bdi", {}, victor), victor && " ► ", make("bdi", "bad", victim), !victor && " out"))));
}

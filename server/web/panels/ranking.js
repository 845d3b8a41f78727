// Beside a crowd: who leads, and who has just gone out.

import { fill, make } from "../dom.js";
import { row, table } from "../widgets.js";

/**
 * It changes several times a second, so its rows are made once and only their text is replaced.
 * @param {HTMLElement} panel @param {import("../client.js").Ranking | undefined} ranking @param {(player: number) => void} pick
 */
export function showRanking(panel, ranking, pick) {
  panel.hidden = !ranking;
  if (!ranking) return;
  if (panel.querySelector("table")?.rows.length !== 1 + ranking.rows.length) {
    const rows = ranking.rows.map((_, index) => row([index + 1, "", "", ""]));
    panel.replaceChildren(make("div", {}, table(["", "", "KO", "attack"], rows, 1)), make("ul"));
  }
  const [heads, ...rows] = panel.getElementsByTagName("tr");
  setText(heads.cells[1], `${ranking.living} left`);
  ranking.rows.forEach(({ player, name, knock_outs, attack, is_in_focus, is_out }, index) => {
    const line = rows[index];
    [name.text, String(knock_outs), String(attack)].forEach((text, column) => setText(line.cells[1 + column], text));
    line.className = `${name.tone} ${is_in_focus ? "focus" : ""} ${is_out ? "out" : ""}`;
    // Rows change places under the pointer, so the press counts and not the click.
    line.onpointerdown = () => pick(player);
  });
  fill(panel.getElementsByTagName("ul")[0], ...ranking.knock_outs.map(([victim, victor]) =>
    make("li", "name", victor && make("bdi", {}, victor), victor && " ► ", make("bdi", "bad", victim), !victor && " out")));
}

/** @param {Element} cell @param {string} text */
function setText(cell, text) {
  if (cell.textContent !== text) cell.textContent = text;
}

// The server's tables.

import { make, refresh, row, table } from "../dom.js";

/** @param {string[]} heads @param {(string | number)[][]} rows */
const tableOf = (heads, rows) => (rows.length ? table(["", ...heads], rows.map((cells) => row(cells))) : make("p", "quiet", "No rounds yet."));

/** @param {Tables} tables */
export function showTables({ tonight, all_time, problem }) {
  for (const [id, ranked] of Object.entries({ tonight, "all-time": all_time })) {
    refresh(id, [ranked, problem], () => [
      id === "tonight" && problem && make("p", "bad", problem),
      tableOf(["wins", "rounds", "rating"], ranked.map((each) => [each.name, each.wins, each.rounds, each.rating ?? "–"])),
    ]);
  }
}

/** @param {Rival[]} rivals */
export function showRivals(rivals) {
  refresh("rivals", rivals, () => [tableOf(["won", "lost"], rivals.map((each) => [each.name, each.wins, each.losses]))]);
}

// The server's tables.

import { fill, make } from "../dom.js";
import { row, table } from "../widgets.js";

/** @typedef {{ name: string, wins: number, losses: number }} Rival */

/** @param {string} title @param {string[]} heads @param {(string | number)[][]} rows */
const panel = (title, heads, rows) => make("section", "panel",
  make("h2", {}, title), rows.length ? table(["", ...heads], rows.map((cells) => row(cells))) : make("p", "quiet", "No rounds yet."));

/** @param {string} title @param {Ranked[]} ranked */
const rankedPanel = (title, ranked) => panel(title, ["wins", "rounds", "rating"], ranked.map((each) => [each.name, each.wins, each.rounds, each.rating ?? "–"]));

/** @param {Tables} tables @param {Rival[]} rivals @param {Champion[]} champions */
export const standings = ({ tonight, all_time, problem }, rivals, champions) => [
  problem && make("p", "bad wide", problem),
  rankedPanel("Tonight", tonight),
  rankedPanel("All time", all_time),
  champions.length > 0 && panel("Tournaments", ["won"], champions.map((each) => [each.name, each.tournaments_won])),
  rivals.length > 0 && panel("Your head to head", ["won", "lost"], rivals.map((each) => [each.name, each.wins, each.losses])),
];

/** @param {HTMLElement} element @param {Tables} tables @param {Rival[]} rivals @param {Champion[]} champions */
export const showStandings = (element, tables, rivals, champions) => fill(element, ...standings(tables, rivals, champions));

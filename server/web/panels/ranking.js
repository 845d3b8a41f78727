// Beside a crowd: who leads, and who has just gone out.

import { byId, make, refresh, row, table } from "../dom.js";

/** @typedef {import("../room.js").Visit} Visit */

/** More than any screen has room for. */
const MAX_ROWS = 30;
const FEED_LINES = 5;

/** @param {Visit} visit */
export function showRanking({ scene, choose }) {
  const commentary = scene.round?.commentary;
  byId("ranking").hidden = !commentary || commentary.ranking.length <= 2 || scene.isInPlay;
  if (!commentary || byId("ranking").hidden) return;
  const isOut = (/** @type {PlayerId} */ player) => Boolean(scene.round?.boards.get(player)?.end);
  const living = commentary.ranking.filter((rank) => !isOut(rank.player)).length;
  const [ranking, feed] = [commentary.ranking.slice(0, MAX_ROWS), commentary.knock_outs.slice(-FEED_LINES).reverse()];
  refresh("ranking", [ranking, feed, living, scene.focus], () => [
    make("div", {}, table(["", `${living} left`, "KO", "attack"], ranking.map(({ player, knock_outs, attack }, index) => {
      const classes = [scene.focus.includes(player) && "focus", isOut(player) && "out", scene.seat(player)?.team];
      const onpointerdown = () => choose([...new Set([player, ...scene.focus])].slice(0, 2));
      return Object.assign(row([index + 1, scene.name(player), knock_outs, attack], classes.filter(Boolean).join(" ")), { onpointerdown });
    }), 1)),
    make("ul", {}, ...feed.map(({ player, by }) => make("li", "name",
      by !== null && make("bdi", {}, scene.name(by)), by !== null && " ► ", make("bdi", "bad", scene.name(player)), by === null && " out"))),
  ]);
}

// The canvas: which boards it shows, and at what size.

import { card } from "./card.js";
import { drawFlights } from "./flights.js";
import { layOut } from "./layout.js";
import { drawSides } from "./sides.js";
import { drawWell, FLASH_TICKS, SHOWN_ROWS } from "./well.js";

/** How long a player who is out still sees their own board large. */
const LAST_LOOK_TICKS = 120;
/** Once a crowd is down to so few, the others make way for them. */
const FINALISTS = 12;

export class Stage {
  /** @type {Map<PlayerId, import("./layout.js").Place>} */
  #places = new Map();
  #pen;
  #visit;

  /** @param {HTMLCanvasElement} canvas @param {import("../room.js").Visit} visit @param {() => void} redraw */
  constructor(canvas, visit, redraw) {
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#visit = visit;
    new ResizeObserver(() => {
      [canvas.width, canvas.height] = [canvas.clientWidth, canvas.clientHeight].map((length) => Math.round(length * devicePixelRatio));
      redraw();
    }).observe(canvas);
    canvas.onclick = (event) => this.#pick(event.offsetX * devicePixelRatio, event.offsetY * devicePixelRatio);
  }

  /** Returns whether something is in motion, and needs the next frame too. */
  draw() {
    const [pen, { scene }] = [this.#pen, this.#visit];
    const { width, height } = pen.canvas;
    pen.clearRect(0, 0, width, height);
    pen.canvas.hidden = !scene.round;
    if (!scene.round || !width) return false;
    [pen.textAlign, pen.textBaseline] = ["center", "middle"];
    const { boards, commentary } = scene.round;
    const entrants = finalists(scene.round);
    const mine = scene.myBoard;
    const isOwnView = mine && (entrants.length <= 2 || scene.tick - (mine.end?.tick ?? Infinity) < LAST_LOOK_TICKS);
    const front = isOwnView ? [mine.player] : entrants.length > 2 ? scene.focus : [];
    const places = layOut(entrants.length, isOwnView ? 1 : 2, { x: 0, y: 0, width, height });
    const large = front.slice(0, places.filter((place) => place.hasSides).length);
    const order = [...large.flatMap((player) => entrants.filter((each) => each.player === player)), ...entrants.filter((each) => !large.includes(each.player))];
    this.#places = new Map(order.map((entrant, index) => [entrant.player, places[index]]));
    order.forEach((entrant, index) => {
      const board = boards.get(entrant.player);
      const shown = board && card(scene, entrant, board);
      if (shown) drawWell(pen, places[index], shown);
      if (shown && places[index].hasSides) drawSides(pen, places[index], shown);
    });
    if (!isOwnView && scene.isPlaying) drawFlights(pen, commentary.attacks, this.#places, scene.tick);
    const isFlashing = (/** @type {Board} */ { last_clear }) => last_clear !== null && scene.tick - last_clear.tick < FLASH_TICKS;
    return (!isOwnView && commentary.attacks.length > 0) || [...boards.values()].some(isFlashing);
  }

  /** A player aims at that board. A spectator brings it into focus, or with a click elsewhere leaves that to the director. @param {number} x @param {number} y */
  #pick(x, y) {
    const { scene, link, choose } = this.#visit;
    const hit = [...this.#places].find(([, at]) => x >= at.x && x < at.x + 10 * at.cell && y >= at.y && y < at.y + (SHOWN_ROWS + 2) * at.cell);
    if (!scene.isInPlay) choose(hit && !hit[1].hasSides ? [...new Set([hit[0], ...scene.focus])].slice(0, 2) : []);
    else if (hit) link.send({ aim: { player: hit[0] } });
  }
}

/** @param {import("../scene.js").Round} round */
function finalists({ entrants, boards }) {
  const lasted = (/** @type {Entrant} */ each) => boards.get(each.player)?.end?.tick ?? Number.MAX_VALUE;
  const cut = entrants.map(lasted).sort((one, other) => other - one)[FINALISTS] ?? Number.MAX_VALUE;
  return cut === Number.MAX_VALUE || entrants.length <= 2 * FINALISTS ? entrants : entrants.filter((each) => lasted(each) >= cut);
}

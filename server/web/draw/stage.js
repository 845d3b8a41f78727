// The boards, on one canvas, and the attacks that fly over them, on another. A board is drawn only when it changes.

import { make } from "../dom.js";
import { followPreferences } from "../preferences.js";
import { showEffects } from "./effects.js";
import { drawFlights } from "./flights.js";
import { boxOf, layOut } from "./layout.js";
import { drawSides } from "./sides.js";
import { drawWell } from "./well.js";

/** @typedef {import("./palette.js").Pen} Pen */

/** A phone's finest pixels would more than double the work of a frame, and nobody sees them. */
const MAX_SCALE = 2;
/** A crowd's boards arrive together a few times a second, and would make those frames late. */
const SMALL_BOARDS_A_FRAME = 12;

export class Stage {
  /** Over a stream, anything may be behind the boards. */
  #hasBacking = document.documentElement.classList.contains("overlay");
  #boards = /** @type {Pen} */ (make("canvas").getContext("2d"));
  #flights = /** @type {Pen} */ (make("canvas", { hidden: true }).getContext("2d"));
  /** The boards on show, by their slots. @type {import("../client.js").Card[]} */
  #cards = [];
  /** @type {import("./layout.js").Place[]} */
  #places = [];
  /** @type {import("../client.js").Layout | null} */
  #layout = null;
  /** The canvas's pixels to a CSS pixel. */
  #scale = 1;
  /** The slots of the small boards that have changed, and are not drawn yet. @type {Set<number>} */
  #waiting = new Set();
  #hasNextTurn = false;
  #effects = make("div", "effects");

  /** @param {HTMLElement} element @param {(slot: number | undefined, isLarge: boolean) => void} onClick */
  constructor(element, onClick) {
    element.append(this.#boards.canvas, this.#flights.canvas, this.#effects);
    new ResizeObserver(() => {
      this.#scale = Math.min(devicePixelRatio, MAX_SCALE);
      const [width, height] = [element.clientWidth, element.clientHeight].map((length) => Math.round(length * this.#scale));
      for (const { canvas } of [this.#boards, this.#flights]) Object.assign(canvas, { width, height });
      this.#drawAll();
    }).observe(element);
    followPreferences(() => this.#drawAll());
    element.onclick = (event) => {
      const [x, y] = [event.offsetX * this.#scale, event.offsetY * this.#scale];
      const slot = this.#places.map(boxOf).findIndex(([left, top, width, height]) => x >= left && x < left + width && y >= top && y < top + height);
      onClick(slot < 0 ? undefined : slot, this.#places[slot]?.hasSides ?? false);
    };
  }

  /** @param {import("../client.js").BoardChanges | undefined} changes */
  draw(changes) {
    if (!changes) return;
    const isSameLayout = JSON.stringify(changes.layout) === JSON.stringify(this.#layout);
    [this.#cards.length, this.#layout] = [changes.layout.slots, changes.layout];
    for (const [slot, card] of changes.cards) {
      this.#cards[slot] = card;
      if (!this.#places[slot]?.hasSides) this.#waiting.add(slot);
      else if (isSameLayout) this.#drawSlot(slot);
    }
    if (!isSameLayout) this.#drawAll();
    // The frame in which a crowd's boards arrive has done enough by reading them.
    else if (!this.#hasNextTurn) this.#drawWaiting(this.#waiting.size > SMALL_BOARDS_A_FRAME ? 0 : SMALL_BOARDS_A_FRAME);
    this.#flights.canvas.hidden = changes.flights.length === 0;
    if (changes.flights.length > 0) drawFlights(cleared(this.#flights), changes.flights, this.#places);
    for (const [slot, cue] of changes.cues) if (this.#places[slot]?.hasSides) showEffects(this.#effects, this.#places[slot], cue, this.#scale);
  }

  clear() {
    this.#layout = null;
    this.#drawAll();
  }

  /** The side of a cell of the first board, in CSS pixels. */
  get cellSize() {
    return (this.#places[0]?.cell ?? 0) / this.#scale;
  }

  /** @param {number} count */
  #drawWaiting(count) {
    for (const slot of [...this.#waiting].slice(0, count)) {
      this.#waiting.delete(slot);
      this.#drawSlot(slot);
    }
    this.#hasNextTurn = this.#waiting.size > 0;
    if (this.#hasNextTurn) requestAnimationFrame(() => this.#drawWaiting(SMALL_BOARDS_A_FRAME));
  }

  #drawAll() {
    this.#waiting.clear();
    const { width, height } = cleared(this.#boards).canvas;
    this.#places = width && height && this.#layout?.slots ? layOut(this.#layout, { x: 0, y: 0, width, height }) : [];
    this.#places.forEach((_, slot) => this.#drawSlot(slot));
  }

  /** @param {number} slot */
  #drawSlot(slot) {
    const [pen, place, card] = [this.#boards, this.#places[slot], this.#cards[slot]];
    if (!place) return;
    // Whatever strayed out of its box would never be wiped.
    pen.save();
    pen.beginPath();
    pen.rect(...boxOf(place));
    pen.clip();
    pen.clearRect(...boxOf(place));
    if (this.#hasBacking) drawBacking(pen, place);
    drawWell(pen, place, card);
    if (place.hasSides && card.sides) drawSides(pen, place, card, card.sides);
    pen.restore();
  }
}

/** @param {Pen} pen */
function cleared(pen) {
  pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
  [pen.textAlign, pen.textBaseline] = ["center", "middle"];
  return pen;
}

/** @param {Pen} pen @param {import("./layout.js").Place} place */
function drawBacking(pen, place) {
  const [x, y, width, height] = boxOf(place);
  pen.fillStyle = "#0b0d14d9";
  pen.beginPath();
  pen.roundRect(x + 1, y + 1, width - 2, height - 2, place.cell / 2);
  pen.fill();
}

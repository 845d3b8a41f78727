// The boards, on one canvas, and the attacks that fly over them, on another. A board is drawn only when it changes.

import { make } from "../dom.js";
import { drawFlights } from "./flights.js";
import { boxOf, layOut } from "./layout.js";
import { drawSides } from "./sides.js";
import { drawWell } from "./well.js";

/** @typedef {import("./palette.js").Pen} Pen */

export class Stage {
  #boards = /** @type {Pen} */ (make("canvas").getContext("2d"));
  #flights = /** @type {Pen} */ (make("canvas", { hidden: true }).getContext("2d"));
  /** By their slots. @type {import("../client.js").Card[]} */
  #cards = [];
  /** @type {import("./layout.js").Place[]} */
  #places = [];
  #inFocus = 0;

  /** @param {HTMLElement} element @param {(slot: number | undefined, isLarge: boolean) => void} onClick */
  constructor(element, onClick) {
    element.append(this.#boards.canvas, this.#flights.canvas);
    new ResizeObserver(() => {
      const [width, height] = [element.clientWidth, element.clientHeight].map((length) => Math.round(length * devicePixelRatio));
      for (const { canvas } of [this.#boards, this.#flights]) Object.assign(canvas, { width, height });
      this.#drawAll();
    }).observe(element);
    element.onclick = (event) => {
      const [x, y] = [event.offsetX * devicePixelRatio, event.offsetY * devicePixelRatio];
      const slot = this.#places.map(boxOf).findIndex(([left, top, width, height]) => x >= left && x < left + width && y >= top && y < top + height);
      onClick(slot < 0 ? undefined : slot, this.#places[slot]?.hasSides ?? false);
    };
  }

  /** @param {import("../client.js").BoardChanges | undefined} changes */
  draw(changes) {
    if (!changes) return;
    const isSameLayout = changes.slots === this.#cards.length && changes.in_focus === this.#inFocus;
    [this.#cards.length, this.#inFocus] = [changes.slots, changes.in_focus];
    for (const [slot, card] of changes.cards) {
      this.#cards[slot] = card;
      if (isSameLayout) this.#drawSlot(slot);
    }
    if (!isSameLayout) this.#drawAll();
    this.#flights.canvas.hidden = changes.flights.length === 0;
    if (changes.flights.length > 0) drawFlights(cleared(this.#flights), changes.flights, this.#places);
  }

  #drawAll() {
    const { width, height } = cleared(this.#boards).canvas;
    this.#places = width && this.#cards.length ? layOut(this.#cards.length, Math.max(1, this.#inFocus), { x: 0, y: 0, width, height }) : [];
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

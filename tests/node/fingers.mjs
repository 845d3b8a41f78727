// Fingers on Chromium's emulated touch screen. Their events carry their own times, so a busy machine slows no gesture.

import { internalsOf } from "./browsers.mjs";

/** Two touches that are this far apart are no double tap. */
const BETWEEN_TOUCHES_MS = 500;
const TAP_MS = 40;
const FRAME_MS = 16;

export const phone = (width = 390, height = 720) => ({ viewport: { width, height }, isMobile: true, hasTouch: true });

/** Sends Chromium a command about this page. */
export const tell = (page, method, parameters) => internalsOf(page).delegate._mainFrameSession._client.send(method, parameters);

/** A place is a point, or a locator that stands for its middle. */
export async function pointOf(place) {
  if ("x" in place) return place;
  await place.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await place.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export class Fingers {
  #page;
  #time = 0;
  /** Where each finger that is down is, by its number. */
  #points = new Map();

  constructor(page) {
    this.#page = page;
  }

  async down(place, id = 0) {
    await this.#start(await pointOf(place), id);
  }

  async slide(place, id = 0) {
    await this.#move(await pointOf(place), id, FRAME_MS);
  }

  lift(id = 0, afterMs = TAP_MS) {
    const point = this.#points.get(id);
    this.#points.delete(id);
    return this.#send("touchEnd", [point], afterMs);
  }

  /** The system takes all fingers away, as it does for a call or a swipe from the edge. */
  cancel() {
    this.#points.clear();
    return this.#send("touchCancel", [], FRAME_MS);
  }

  /** The finger lifts without waiting for the page, which goes by the clock to tell whether a button is held. */
  async tap(place, id = 0, ms = TAP_MS) {
    const point = await pointOf(place);
    await Promise.all([this.#start(point, id), this.lift(id, ms)]);
  }

  /** One touch, in straight legs of `[pixels right, pixels down, ms]`. */
  async drag(place, ...legs) {
    await this.down(place);
    for (const [right, down, ms] of legs) {
      const [{ x, y }, steps] = [this.#points.get(0), Math.min(6, Math.ceil(ms / FRAME_MS))];
      for (let step = 1; step <= steps; step++) await this.#move({ x: x + (right * step) / steps, y: y + (down * step) / steps }, 0, ms / steps);
    }
    await this.lift(0, 1);
  }

  /** Two fingers part from this place. */
  async spread(place) {
    const { x, y } = await pointOf(place);
    for (const id of [0, 1]) await this.down({ x, y: y + (id ? 15 : -15) }, id);
    for (const reach of [30, 50, 70, 90]) for (const id of [0, 1]) await this.slide({ x, y: y + (id ? reach : -reach) }, id);
    for (const id of [0, 1]) await this.lift(id);
  }

  #start({ x, y }, id) {
    this.#time = Math.max(this.#time, Date.now());
    this.#points.set(id, { x, y, id });
    return this.#send("touchStart", [...this.#points.values()], this.#points.size === 1 ? BETWEEN_TOUCHES_MS : FRAME_MS);
  }

  #move({ x, y }, id, afterMs) {
    this.#points.set(id, { x, y, id });
    return this.#send("touchMove", [...this.#points.values()], afterMs);
  }

  #send(type, touchPoints, afterMs) {
    this.#time += afterMs;
    return tell(this.#page, "Input.dispatchTouchEvent", { type, touchPoints, timestamp: this.#time / 1000 });
  }
}

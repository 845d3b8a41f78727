// Reads one finger's path as moves of the piece.

/** The bounds of the drag that moves the piece by one cell, in CSS pixels. */
const DRAG_STEP = { least: 20, most: 40 };
/** How far a thumb may roll as it taps, and how far it shakes while it stays put. */
const [ROLL_PIXELS, JITTER_PIXELS] = [15, 10];
/** A longer touch that moved nothing is a drag that fell short, and no tap. */
const TAP_MS = 300;
/** A finger that rests for this long clicks what is under it, which aims at a board. */
const LONG_PRESS_MS = 400;
/** A flick is a whole touch that is this short, this long in steps, and still this fast when it lifts. */
const FLICK = { mostMs: 250, leastSteps: 2, leastPixelsPerMs: 0.6 };
const SWIPE_UP_STEPS = 2;
/** The finger's speed is taken over its last so many milliseconds. */
const SPEED_MS = 80;

/** @typedef {{ x: number, y: number, time: number }} Point */

/** @param {PointerEvent} event @returns {Point} */
const pointOf = (event) => ({ x: event.clientX, y: event.clientY, time: event.timeStamp });

export class Gesture {
  /** The points of the last moment, and the one before those. @type {Point[]} */
  #recent;
  #start;
  /** Where the finger was at its last step. */
  #anchor;
  /** Where the finger last got clearly lower. */
  #lowest;
  #step;
  #act;
  #hasStepped = false;
  #hasShifted = false;
  #isSpent = false;
  /** Whether the path so far is a single stroke, straight down. */
  #isOneStroke = true;

  /** @param {PointerEvent} touch @param {number} cellSize @param {(control: string) => void} act */
  constructor(touch, cellSize, act) {
    this.#start = pointOf(touch);
    this.#anchor = pointOf(touch);
    this.#lowest = this.#start;
    this.#recent = [this.#start];
    this.#step = Math.min(DRAG_STEP.most, Math.max(DRAG_STEP.least, cellSize));
    this.#act = act;
  }

  /** @param {PointerEvent} event */
  move(event) {
    const [point, anchor, step] = [pointOf(event), this.#anchor, this.#step];
    this.#recent.push(point);
    while (this.#recent[1].time < point.time - SPEED_MS) this.#recent.shift();
    this.#followStroke(point);
    const [across, down] = [point.x - anchor.x, point.y - anchor.y];
    if (this.#isSpent) return;
    // A step in one direction forgets the drift in the other, since no thumb moves in a straight line.
    if (Math.abs(across) >= Math.max(step, Math.abs(down))) {
      const steps = Math.trunc(across / step);
      this.#repeat(steps < 0 ? "left" : "right", Math.abs(steps));
      [anchor.x, anchor.y, this.#hasShifted] = [anchor.x + steps * step, point.y, true];
    } else if (down >= step) {
      const steps = Math.trunc(down / step);
      this.#repeat("step_down", steps);
      [anchor.x, anchor.y] = [point.x, anchor.y + steps * step];
    } else if (down <= -SWIPE_UP_STEPS * step && !this.#hasShifted) {
      this.#act("hold");
      this.#isSpent = true;
    }
  }

  /** @param {PointerEvent} event */
  lift(event) {
    this.move(event);
    const [start, end, [earlier]] = [this.#start, pointOf(event), this.#recent];
    const [duration, down] = [end.time - start.time, end.y - start.y];
    if (this.#hasStepped || this.#isSpent || Math.hypot(end.x - start.x, down) > ROLL_PIXELS) {
      const isStraightDown = this.#isOneStroke && !this.#hasShifted && down >= FLICK.leastSteps * this.#step && down > 2 * Math.abs(end.x - start.x);
      const isFast = duration <= FLICK.mostMs && end.y - earlier.y >= FLICK.leastPixelsPerMs * (end.time - earlier.time);
      if (isStraightDown && isFast && !this.#isSpent) this.#act("hard_drop");
    } else if (duration < TAP_MS) {
      this.#act(end.x < innerWidth / 2 ? "turn_anticlockwise" : "turn_clockwise");
    } else if (duration >= LONG_PRESS_MS) {
      event.target?.dispatchEvent(new MouseEvent("click", { clientX: end.x, clientY: end.y }));
    }
  }

  /** Each move is a tap, so nothing is left down. */
  cancel() {}

  /** A path's two ends do not show whether it has bent, risen or rested on the way. @param {Point} point */
  #followStroke(point) {
    const [start, lowest] = [this.#start, this.#lowest];
    const hasBent = Math.abs(point.x - start.x) > Math.max(this.#step, (point.y - start.y) / 2);
    const hasRisen = point.y < lowest.y - JITTER_PIXELS;
    const hasRested = lowest !== start && point.time - lowest.time > SPEED_MS;
    if (hasBent || hasRisen || hasRested) this.#isOneStroke = false;
    if (point.y > lowest.y + JITTER_PIXELS) this.#lowest = point;
  }

  /** @param {string} control @param {number} times */
  #repeat(control, times) {
    this.#hasStepped = true;
    for (let done = 0; done < times; done++) this.#act(control);
  }
}

// A practice board on a canvas, with the loop that draws it.

import { Practice } from "../client/viewer.js";
import { hasMotion, seed } from "../device.js";
import { Stage } from "../draw/stage.js";
import { hear } from "../sound/speaker.js";
import { forGood } from "../storage.js";

export class PracticeBoard {
  practice;
  stage;
  #frame = 0;
  #onFrame;

  /** @param {HTMLElement} element @param {boolean} hasGravity @param {() => void} onFrame */
  constructor(element, hasGravity, onFrame) {
    this.practice = new Practice(hasGravity, hasMotion, seed(), performance.now());
    this.stage = new Stage(element, () => {});
    this.#onFrame = onFrame;
    this.readKeys();
  }

  readKeys() {
    this.act((practice) => practice.set_keys(forGood.get("settings")));
  }

  /** @template T @param {(practice: Practice) => T} action */
  act(action) {
    this.practice.update(performance.now());
    const answer = action(this.practice);
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#draw());
    return answer;
  }

  stop() {
    cancelAnimationFrame(this.#frame);
  }

  #draw() {
    if (this.practice.update(performance.now())) this.#frame = requestAnimationFrame(() => this.#draw());
    const changes = this.practice.board_changes();
    this.stage.draw(changes);
    if (changes) hear(changes);
    this.#onFrame();
  }
}

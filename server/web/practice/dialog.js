// The place to practise, which covers the page that opens it as the replay viewer does.

import { has } from "../device.js";
import { fill, make } from "../dom.js";
import "../input/gamepad.js";
import { giveInputTo, tap } from "../input/games.js";
import { takeKeyboardBack } from "../input/keyboard.js";
import { setUpTouch } from "../input/touch.js";
import { button, copyable, toned } from "../widgets.js";
import { PracticeBoard } from "./board.js";

export { default as load } from "../client/viewer.js";

/** @typedef {{ target: HTMLInputElement }} InputEvent */

/** Practice is kept while its dialog is closed, so that a round in between costs nobody their board. @type {PracticeDialog | undefined} */
let kept;

export function openPractice() {
  (kept ??= new PracticeDialog()).open();
}

class PracticeDialog {
  #header = make("header");
  #boards = make("div", "boards");
  #setup = make("section", { className: "panel result", hidden: !has("keyboard") });
  #footer = make("footer");
  #dialog = make("dialog", { id: "viewer", className: "room practice", tabIndex: -1, onclose: () => this.#close() },
    this.#header, make("main", {}, this.#boards, this.#setup), this.#footer);
  #board = new PracticeBoard(this.#boards, false, () => this.#showFooter());
  /** @type {(() => void) | null} */
  #giveInputBack = null;
  #shown = "";

  constructor() {
    setUpTouch(this.#dialog, () => this.#board.stage.cellSize);
  }

  open() {
    this.#giveInputBack ??= giveInputTo({
      key: (event) => (event.key === "Escape" ? this.#escape(event) : this.#board.act((practice) => practice.key(event))),
      push: (id, control, isDown) => this.#board.act((practice) => practice.push(id, control, isDown)),
      release: () => this.#board.act((practice) => practice.pause()),
      isPlaying: () => this.#setup.hidden,
      command: (name) => (name === "start" ? tap("undo") : this.#toggleSetup()),
    });
    this.#board.readKeys();
    this.#showSetup();
    document.body.append(this.#dialog);
    this.#dialog.showModal();
    this.#dialog.focus();
  }

  #close() {
    this.#board.practice.pause();
    this.#board.stop();
    this.#giveInputBack?.();
    this.#giveInputBack = null;
    takeKeyboardBack(false);
    this.#dialog.close();
    this.#dialog.remove();
  }

  /** Esc leaves a field, and otherwise shows or hides the setup. @param {KeyboardEvent} event */
  #escape({ type, repeat }) {
    if (type === "keydown" && !repeat && !takeKeyboardBack(true)) this.#toggleSetup();
    return true;
  }

  #toggleSetup() {
    this.#setup.hidden = !this.#setup.hidden;
    this.#board.act((practice) => practice.pause());
    this.#showSetup();
  }

  /** @param {{ problem?: string, fumen?: string }} state */
  #showSetup({ problem, fumen } = {}) {
    this.#dialog.classList.toggle("playing", this.#setup.hidden);
    fill(this.#header, make("h1", {}, "Practice"), make("span", "facts"),
      button(this.#setup.hidden ? "Set up" : "Hide the setup", () => this.#toggleSetup()), button("Close", () => this.#close()));
    fill(this.#setup,
      make("p", { className: "bad", role: "status" }, problem),
      make("div", "fields", ...this.#board.practice.fields().map((field, index) => this.#field(field, index))),
      make("div", "row", button("The board as a fumen", () => this.#showSetup({ fumen: this.#board.practice.fumen() }))),
      fumen && copyable(fumen, "The board's fumen"));
  }

  /** @param {import("../client/viewer.js").SetupField} field @param {number} index */
  #field({ label, about, value, choices }, index) {
    const onchange = (/** @type {InputEvent} */ { target }) => {
      const problem = this.#board.act((practice) => practice.set(index, target.value));
      // The keys go back to the board, unless someone is stepping through a list with them.
      if (!problem && (!choices.length || target.matches(":hover"))) this.#dialog.focus();
      this.#showSetup({ problem });
    };
    const input = choices.length
      ? make("select", { value, onchange }, ...choices.map((choice) => make("option", { value: choice }, choice)))
      : make("input", { value, onchange, spellcheck: false, autocapitalize: "off", autocomplete: "off" });
    return make("div", {}, make("label", {}, make("b", {}, label), input), make("small", "quiet", about));
  }

  #showFooter() {
    const view = this.#board.practice.view(has("keyboard"));
    if (JSON.stringify(view) === this.#shown) return;
    this.#shown = JSON.stringify(view);
    const control = (/** @type {[string, string, string | undefined]} */ [name, label, key]) =>
      make("button", { key: name, type: "button", onclick: () => tap(name) }, key && make("kbd", {}, key), label);
    fill(this.#footer, make("span", { className: "status", role: "status" }, toned(view.status.text ? view.status : { text: view.figures, tone: "quiet" })),
      view.status.text && make("span", "figures quiet", view.figures), make("div", "row", ...view.controls.map(control)));
  }
}

// The replay viewer, which covers the page that opens it.

import load, { max_replay_bytes, Viewer } from "../client/viewer.js";
import { has, hasMotion, seed } from "../device.js";
import { fill, make } from "../dom.js";
import { Stage } from "../draw/stage.js";
import "../input/gamepad.js";
import { giveInputTo, tap } from "../input/games.js";
import { takeKeyboardBack } from "../input/keyboard.js";
import { setUpTouch } from "../input/touch.js";
import { showRanking } from "../panels/ranking.js";
import { scoresheet } from "../panels/scoresheet.js";
import { hear } from "../sound/speaker.js";
import { forGood } from "../storage.js";
import { button, copyable, keyList, toned } from "../widgets.js";
import { closeViewer, listReplays, replayLink, saveReplay } from "./files.js";

/** @typedef {import("../client/viewer.js").ViewerView} ViewerView */

export { load, max_replay_bytes };

/** @type {ViewerDialog | null} */
let open = null;

/** Throws if the file is no replay. @param {Uint8Array<ArrayBuffer>} file @param {string | undefined} link */
export function openViewer(file, link) {
  const viewer = new Viewer(file, forGood.get("settings"), hasMotion, seed(), performance.now());
  closeViewer();
  open = new ViewerDialog(viewer, file, link);
}

class ViewerDialog {
  #header = make("header");
  #boards = make("div", "boards");
  #page = make("section", "panel result");
  #ranking = make("section", "ranking");
  #footer = make("footer");
  #dialog = make("dialog", { id: "viewer", className: "room", tabIndex: -1, onclose: () => this.close() },
    this.#header, make("main", {}, this.#boards, this.#page), make("aside", {}, this.#ranking), this.#footer);
  #stage = new Stage(this.#boards, (slot) => slot === undefined || this.#act(() => this.#viewer.click_board(slot)));
  #giveInputBack = giveInputTo({
    key: (event) => this.#act(() => this.#viewer.key(event)),
    push: (id, control, isDown) => open === this && this.#act(() => this.#viewer.push(id, control, isDown)),
    release: () => this.#viewer.release_keys(),
    isPlaying: () => this.#dialog.classList.contains("playing"),
    command: (button) => this.#act(() => this.#command(button)),
  });
  #frame = 0;
  #shown = "";
  #viewer;
  #file;
  #link;

  /** @param {Viewer} viewer @param {Uint8Array<ArrayBuffer>} file @param {string | undefined} link */
  constructor(viewer, file, link) {
    this.#viewer = viewer;
    this.#file = file;
    this.#link = link;
    setUpTouch(this.#dialog, () => this.#stage.cellSize);
    document.body.append(this.#dialog);
    this.#dialog.showModal();
    this.#draw();
    if (!link) this.#findLink();
  }

  close() {
    if (open !== this) return;
    open = null;
    cancelAnimationFrame(this.#frame);
    this.#giveInputBack();
    takeKeyboardBack(false);
    this.#dialog.remove();
    this.#viewer.free();
    // A reload would open it again.
    if (new URLSearchParams(location.search).has("replay")) history.replaceState(null, "", location.pathname);
  }

  /** A replay has a link only while its room lists it. */
  async #findLink() {
    const [room, round, ended] = this.#viewer.view().origin;
    const listed = location.pathname.endsWith(`/r/${room}`) ? await listReplays(room).catch(() => []) : [];
    const entry = listed.find((each) => each.round === round && each.ended === ended);
    if (!entry || open !== this) return;
    [this.#link, this.#shown] = [replayLink(room, entry.file), ""];
    this.#act(() => {});
  }

  /** @template T @param {() => T} action */
  #act(action) {
    this.#viewer.update(performance.now());
    const answer = action();
    cancelAnimationFrame(this.#frame);
    if (this.#viewer.view().is_closed) this.close();
    else this.#frame = requestAnimationFrame(() => this.#draw());
    return answer;
  }

  #draw() {
    if (this.#viewer.update(performance.now())) this.#frame = requestAnimationFrame(() => this.#draw());
    const view = this.#viewer.view();
    // The slider shows whole quarters of a second, so that most frames change nothing here.
    const facts = JSON.stringify({ ...view, ticks: Math.ceil(view.ticks[0] / 15) });
    if (facts !== this.#shown) this.#show(view);
    this.#shown = facts;
    const changes = this.#viewer.board_changes();
    this.#stage.draw(changes);
    if (changes) hear(changes);
  }

  /** @param {string} button One of a gamepad's fixed ones. */
  #command(button) {
    if (button !== "start") this.#viewer.press("Escape");
    else if (this.#viewer.view().takeover) this.#viewer.try_again();
    else this.#viewer.press("Space");
  }

  /** A button that does what a key does. @param {string} label @param {string} code @param {string} className */
  #key(label, code, className = "") {
    return button(label, () => this.#act(() => this.#viewer.press(code)), className);
  }

  /** @param {ViewerView} view */
  #show(view) {
    const [room, round, ended] = view.origin;
    fill(this.#header,
      make("h1", {}, "Replay"),
      make("span", "facts quiet", `${room} · round ${round} · ${new Date(1000 * ended).toLocaleString()}`),
      !view.takeover && make("nav", {},
        this.#link && copyable(this.#link, "The replay's link"),
        button("Download", () => saveReplay(this.#file, room)),
        has("keyboard") && button("Keys", () => this.#act(() => this.#viewer.toggle_keys()))),
      button("Close", () => this.close()));
    showRanking(this.#ranking, view.ranking, (player) => this.#act(() => this.#viewer.pick(player)));
    this.#dialog.classList.toggle("playing", view.takeover !== undefined);
    this.#page.hidden = !view.page;
    if (view.page) fill(this.#page, ...page(view.page), make("div", "row", this.#key("Back to the boards", "Escape")));
    fill(this.#footer, ...(view.takeover ? this.#takeoverControls(view.takeover) : this.#controls(view)));
  }

  /** @param {import("../client/viewer.js").Text} status */
  #takeoverControls(status) {
    return [toned(status, "status"), button("Undo", () => tap("undo")), button("Redo", () => tap("redo")), button("Again", () => this.#act(() => this.#viewer.try_again())), this.#key("Back to the replay", "Escape")];
  }

  /** @param {ViewerView} view */
  #controls({ ticks: [tick, length], time, is_paused, speed, in_view }) {
    const seek = (/** @type {{ target: HTMLInputElement }} */ { target }) => this.#act(() => this.#viewer.seek(target.valueAsNumber));
    return [
      make("button", { type: "button", className: "main play", onclick: () => this.#act(() => this.#viewer.press("Space")) }, is_paused ? "Play" : "Pause"),
      make("input", { type: "range", ariaLabel: "Position", max: length, value: tick, oninput: seek }),
      make("span", "time", time),
      make("div", "row", this.#key("Slower", "ArrowDown"), make("span", "speed", speed), this.#key("Faster", "ArrowUp")),
      // It keeps its place and its width, or the slider would change its length under the pointer.
      make("button", { type: "button", className: "name", disabled: in_view === undefined, onclick: () => this.#act(() => this.#viewer.press("KeyT")) }, `Take over ${in_view ?? ""}`),
      this.#key("Fumen", "KeyF"),
      this.#key("Result", "Enter"),
    ];
  }
}

/** @param {import("../client/viewer.js").PageView} view */
function page(view) {
  if (view.kind === "result") return scoresheet(view.scores);
  if (view.kind === "keys") return [make("h2", {}, "Keys in a replay"), keyList(view.keys.map(([keys, effect]) => [effect, [keys]]))];
  return [make("h2", {}, "Fumen"), make("p", {}, "Paste this into a fumen editor."), copyable(view.fumen, "The fumen")];
}

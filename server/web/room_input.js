// Gives a room its keys, its fingers and its gamepads.

import { byId, field } from "./dom.js";
import { giveInputTo } from "./input/games.js";
import { setUpTouch } from "./input/touch.js";
import { isPlaying, practise } from "./panels/play_mode.js";

/** @typedef {import("./client.js").RoomView} RoomView */
/** @typedef {import("./visit.js").Visit} Visit */

/** @param {RoomView} view It is kept up to date. @param {Visit} visit @param {import("./draw/stage.js").Stage} stage */
export function setUpInput(view, visit, stage) {
  setUpTouch(document.body, () => stage.cellSize);
  giveInputTo({
    key: (event) => visit.act((room, now) => room.key(event, now)),
    push: (id, control, isDown) => visit.act((room, now) => room.push(id, control, isDown, now)),
    release: () => visit.act((room) => room.release_keys()),
    isPlaying: () => isPlaying() && !view.sheet,
    command: (button) => command(button, view, visit),
  });
}

/** @param {"start" | "select" | "back"} button @param {RoomView} view @param {Visit} visit */
function command(button, view, visit) {
  if (button === "back" || (button === "select" && view.sheet)) {
    visit.act((room) => room.close_sheet());
  } else if (button === "select") {
    if (!practise(false)) visit.act((room) => room.click("Menu"));
  } else if (view.header.asks_for_name) {
    // A gamepad cannot type a name.
    field("name").value ||= "player";
    /** @type {HTMLFormElement} */ (byId("entry")).requestSubmit();
  } else {
    visit.act((room, now) => room.push("start", view.header.is_in_play ? "pause" : "ready", true, now));
  }
}

// The room's name, who watches, and the way to a seat.

import { roomName } from "../address.js";
import { name_problem } from "../client.js";
import { byId, field, make, write } from "../dom.js";
import { forGood } from "../storage.js";
import { button } from "../widgets.js";
import { practise } from "./play_mode.js";

/** @typedef {import("../visit.js").Visit} Visit */

/** A button that the client knows by its label. @param {string} label @param {Visit} visit @param {string} className */
export const roomButton = (label, visit, className = "") => button(label, () => visit.act((room) => room.click(label)), className);

/** @param {Visit} visit */
export function setUpHeader(visit) {
  const input = field("name");
  write("title", roomName);
  byId("leave-practice").onclick = () => practise(false);
  input.value = forGood.get("name") ?? "";
  input.oninput = () => input.setCustomValidity(name_problem(input.value.normalize()) ?? "");
  byId("entry").onsubmit = (event) => {
    event.preventDefault();
    const name = input.value.normalize().trim();
    forGood.set("name", name);
    input.blur();
    if (!visit.act((room) => room.sit_as(name))) visit.join({ name, role: "player", seat: null });
  };
  byId("ready").onclick = () => visit.act((room) => room.toggle_ready());
}

/** @param {import("../client.js").RoomView} view @param {Visit} visit */
export function showHeader({ header }, visit) {
  write("sheets", ...header.sheets.map((label) => roomButton(label, visit)));
  // These keep their elements as their labels change, so that two quick taps both count.
  write("play-buttons", ...header.buttons.map((label) => make("button", { type: "button", onclick: () => visit.act((room) => room.click(label)) }, label)));
  byId("entry").hidden = !header.asks_for_name;
  byId("ready").hidden = !header.ready;
  write("ready", header.ready);
  write("facts", header.facts);
}

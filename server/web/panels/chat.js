// Reading and writing a room's chat.

import { byId, field, make, write } from "../dom.js";

/** @param {import("../visit.js").Visit} visit */
export function setUpChat(visit) {
  byId("say").onsubmit = (event) => {
    event.preventDefault();
    if (!visit.act((room) => room.say(field("draft").value.normalize()))) return;
    field("draft").value = "";
    field("draft").blur();
  };
}

/** @param {import("../client.js").RoomView} view */
export function showChat({ chat }) {
  const list = byId("lines");
  const isAtEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 8;
  write("lines", ...chat.map(({ from, text }) =>
    make("li", { key: `${from} ${text}`, className: from ? "" : "warning" }, from && make("b", {}, make("bdi", {}, from), ": "), text)));
  if (isAtEnd) list.scrollTop = list.scrollHeight;
}

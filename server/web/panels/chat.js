// Reading and writing a room's chat.

import { byId, field, fill, make } from "../dom.js";

/** @typedef {import("../room.js").Visit} Visit */

/** @type {ChatLine[] | null} */
let shown = null;

/** @param {Visit} visit */
export function setUpChat({ link }) {
  byId("say").onsubmit = (event) => {
    event.preventDefault();
    // Without a link the draft stays a draft.
    if (!link.isOpen) return;
    link.send({ say: field("draft").value });
    field("draft").value = "";
    field("draft").blur();
  };
}

/** @param {Visit} visit */
export function showChat({ scene }) {
  if (shown === scene.chat) return;
  const list = byId("lines");
  const isAtEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 8;
  shown = scene.chat;
  fill(list, ...shown.map(({ from, text }) => (from ? make("li", {}, make("b", {}, make("bdi", {}, from), ": "), text) : make("li", "warning", text))));
  if (isAtEnd) list.scrollTop = list.scrollHeight;
}

// Reading and writing a room's chat.

import { byId, field, make, write } from "../dom.js";

/** Whether the reader follows the newest line, and where the list was last scrolled to. */
let [isFollowing, lastTop] = [true, 0];

/** A list that shrinks leaves its end too, so only scrolling up stops the following. */
function noticeScroll() {
  const { scrollTop, clientHeight, scrollHeight } = byId("lines");
  isFollowing = scrollTop + clientHeight >= scrollHeight - 8 || (isFollowing && scrollTop >= lastTop);
  lastTop = scrollTop;
}

function followChat() {
  if (isFollowing) byId("lines").scrollTop = byId("lines").scrollHeight;
  lastTop = byId("lines").scrollTop;
}

/** @param {import("../visit.js").Visit} visit */
export function setUpChat(visit) {
  byId("lines").onscroll = noticeScroll;
  new ResizeObserver(followChat).observe(byId("lines"));
  byId("say").onsubmit = (event) => {
    event.preventDefault();
    if (!visit.act((room) => room.say(field("draft").value.normalize()))) return;
    field("draft").value = "";
    field("draft").blur();
  };
}

/** @param {import("../client.js").RoomView} view */
export function showChat({ chat }) {
  noticeScroll();
  write("lines", ...chat.map(({ from, text }) =>
    make("li", { key: `${from} ${text}`, className: from ? "" : "warning" }, from && make("b", {}, make("bdi", {}, from), ": "), text)));
  followChat();
}

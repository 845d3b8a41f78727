// Why the page is no longer in its room, and what works next.

import { byId, make, write } from "../dom.js";
import { asSpectator } from "../membership.js";
import { root } from "../server.js";
import { button } from "../widgets.js";

/** @param {import("../client.js").RoomView} view @param {import("../visit.js").Visit} visit */
export function showFarewell({ farewell }, visit) {
  const remedy = farewell?.remedy;
  byId("farewell").hidden = !remedy || remedy === "server_password" || remedy === "room_password";
  if (remedy === "name") byId("name").focus();
  write("farewell", make("p", {}, farewell?.reason), make("div", "row",
    (remedy === "join_again" || remedy === "no_password") && button("Join again", () => visit.join(asSpectator()), "main"),
    remedy === "reload" && button("Reload", () => location.reload(), "main"),
    remedy !== "nothing" && make("a", { href: root.href }, "All rooms")));
}

// A room's link, to copy or to scan.

import { isInvite, roomName } from "../address.js";
import { qr_code } from "../client.js";
import { make } from "../dom.js";
import { password, roomLink } from "../server.js";
import { copyable, picture } from "../widgets.js";

/** The light margin that scanners need, in modules. */
const QUIET_ZONE = 4;

/** @param {string} link */
function qrCode(link) {
  const modules = qr_code(link);
  const width = Math.sqrt(modules.length);
  const dark = [...modules].map((isDark, index) => (isDark ? `M${index % width} ${Math.floor(index / width)}h1v1h-1z` : ""));
  const code = picture(`${-QUIET_ZONE} ${-QUIET_ZONE} ${width + 2 * QUIET_ZONE} ${width + 2 * QUIET_ZONE}`, [[dark.join(""), ""]]);
  return make("div", { className: "qr", role: "img", ariaLabel: "The link as a QR code" }, code);
}

export function invite() {
  const link = roomLink(roomName, isInvite());
  const passwords = [password(null) && "the server's password", isInvite() && "the room's password"].filter(Boolean);
  return [
    qrCode(link),
    make("div", "stack",
      make("h2", {}, "Invite friends"),
      copyable(link, "The room's link"),
      make("p", "quiet", passwords.length ? `Protected: they also need ${passwords.join(" and ")}.` : "Open to anyone who has the link."),
      // Some shells would expand the question mark of an invite.
      make("p", "quiet", "In a terminal: ", make("code", {}, `linefeud join ${isInvite() ? `"${link}"` : link}`))),
  ];
}

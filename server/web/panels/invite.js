// A room's link, to copy or to scan.

import { isInvite, roomName } from "../address.js";
import { qr_code } from "../client.js";
import { make } from "../dom.js";
import { guestRoot, isOutOfReach, password, roomLink } from "../server.js";
import { copyable, picture } from "../widgets.js";

/** The light margin that scanners need, in modules. */
const QUIET_ZONE = 4;

/** @param {string} link */
export function qrCode(link) {
  const modules = qr_code(link);
  const width = Math.sqrt(modules.length);
  const dark = [...modules].map((isDark, index) => (isDark ? `M${index % width} ${Math.floor(index / width)}h1v1h-1z` : ""));
  const code = picture(`${-QUIET_ZONE} ${-QUIET_ZONE} ${width + 2 * QUIET_ZONE} ${width + 2 * QUIET_ZONE}`, [[dark.join(""), ""]]);
  return make("div", { className: "qr", role: "img", ariaLabel: "The link as a QR code" }, code);
}

/** The link that other people can open, and what else they need. */
export function guestLink() {
  const passwords = [password(null) && "the server's password", isInvite() && "the room's password"].filter(Boolean);
  const note = isOutOfReach ? "Only this machine can reach the server."
    : passwords.length ? `Protected: it takes ${passwords.join(" and ")}.` : "Open to anyone who has the link.";
  return { link: roomLink(roomName, isInvite(), guestRoot), note };
}

export function invite() {
  const { link, note } = guestLink();
  return [
    qrCode(link),
    make("div", "stack",
      make("h2", {}, "Invite friends"),
      copyable(link, "The room's link"),
      make("p", "quiet", note),
      // Some shells would expand the question mark of an invite.
      make("p", "quiet", "In a terminal: ", make("code", {}, `linefeud join ${isInvite() ? `"${link}"` : link}`))),
  ];
}

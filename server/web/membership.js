// What the browser keeps so that a player comes back as themselves: their place in the room, and their identities.

import { isDisplay, isWall, roomName } from "./address.js";
import { seed } from "./device.js";
import { password, root } from "./server.js";
import { forGood, forThisTab } from "./storage.js";

/** @typedef {import("./client.js").Place} Place */

const PLACE = `seat ${root.pathname} ${roomName}`;
/** Each tab's seat is also where other tabs can find it, for when that tab is closed. */
const SHARED_SEAT = `shared seat ${root.pathname} ${roomName} `;
const TAB = seed();
const RENEWAL_MS = 1000;
/** A tab that has not renewed its hold for this long is closed or frozen. */
const HOLD_MS = 3000;
/** A closed tab's seat is forgotten after this long, which is well after the room has freed it. */
const FORGOTTEN_AFTER_MS = 600_000;

/** @type {Place | null} */
let held = null;
let renewed = 0;

/** A wall must not take the name of the host whose browser shows it. @returns {Place} */
export const asSpectator = () => ({ name: isWall ? "wall" : String(forGood.get("name") ?? "guest"), role: "spectator", seat: null });

/** The place that this tab had before a reload, or else a seat that a closed tab has left. @returns {Place} */
export function firstPlace() {
  if (isDisplay) return asSpectator();
  let place = forThisTab.get(PLACE);
  for (const key of forGood.keys(SHARED_SEAT)) {
    const { name, until } = forGood.get(key) ?? {};
    if (!(Date.now() < until + FORGOTTEN_AFTER_MS)) forGood.set(key, null);
    else if (Date.now() >= until) place ??= { name, role: "player", seat: key.slice(SHARED_SEAT.length) };
  }
  if (!place) return asSpectator();
  /** @type {Place} */
  const found = { name: String(place.name), role: place.role === "player" ? "player" : "spectator", seat: place.seat ? String(place.seat) : null };
  hold(found);
  return found;
}

/** @param {Place} place @param {boolean} unlisted @returns {import("./client.js").Request} */
export function request(place, unlisted) {
  // One that was kept under another encoding of the name's accents is still this player's, but the typed form wins.
  const stored = forGood.keys("identity ").map((key) => ({ key, server: key.split(" ")[1], name: key.split(" ").slice(2).join(" ") }));
  const mine = [stored.filter(({ name }) => name.normalize() === place.name.normalize()), stored.filter(({ name }) => name === place.name)].flat();
  /** @type {[string, string][]} */
  const identities = mine.map(({ key, server }) => [server, String(forGood.get(key))]);
  return { place, unlisted, identities, password: password(null), room_password: password(roomName) };
}

/** @param {import("./client.js").Membership} membership */
export function keep({ place, identity }) {
  if (identity && !request(place, false).identities.some(([server, token]) => server === identity[0] && /^[\da-f]{32}$/i.test(token))) {
    // It goes under the server's id, so that it is offered to no other.
    forGood.set(`identity ${identity[0]} ${place.name.normalize()}`, identity[1]);
  }
  if (!isDisplay) hold(place);
}

/** After this, a reload starts afresh as a spectator. */
export const forgetPlace = () => hold(null);

/** Tells other tabs that this one still has its seat. Returns false if one took it over while this tab was frozen. */
export function renewHold() {
  if (Date.now() - renewed < RENEWAL_MS) return true;
  const { tab, until } = (held?.seat && forGood.get(SHARED_SEAT + held.seat)) || {};
  const isLost = tab !== TAB && Date.now() < until;
  if (isLost) held = null;
  hold(held);
  return !isLost;
}

/** @param {Place | null} place */
function hold(place) {
  if (held?.seat && held.seat !== place?.seat) forGood.set(SHARED_SEAT + held.seat, null);
  held = place;
  if (!isDisplay) forThisTab.set(PLACE, place);
  share(Date.now() + HOLD_MS);
}

/** @param {number} until */
function share(until) {
  renewed = Date.now();
  if (held?.seat) forGood.set(SHARED_SEAT + held.seat, { name: held.name, tab: TAB, until });
}

addEventListener("pagehide", () => share(Date.now()));

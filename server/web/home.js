// The front page: the rooms and the standings, kept fresh.

import { byId, field, make, refresh, write } from "./dom.js";
import { showTables } from "./panels/standings.js";
import { ask, askForPassword, keepPassword, openSocket, password, roomLink } from "./server.js";
import { capitalised } from "./words.js";

const REFRESH_MS = 2000;

/** @param {RoomSummary} room */
function roomItem(room) {
  const facts = [`${room.players} of ${room.seats} seats`, room.locked && "password", room.spectators && `${room.spectators} watching`];
  const more = room.names.length && room.players > room.names.length ? ` and ${room.players - room.names.length} more` : "";
  return make("li", {}, make("a", { href: roomLink(room.name, room.locked) },
    make("b", {}, room.name),
    make("span", "quiet", facts.filter(Boolean).join(" · ")),
    room.playing && make("span", "good", "in a round"),
    make("span", "name", room.names.join(", ") + more)));
}

/** Asks over a websocket, where a missing password is an answer and not an error in the console. */
async function unlock() {
  /** @type {boolean} */
  const isLocked = await new Promise((resolve) => {
    const receive = (/** @type {ServerMessage[]} */ [answer]) => answer?.goodbye?.locked && resolve(true);
    openSocket("main", false, () => ({ list: password(null) }), receive).onclose = () => resolve(false);
  });
  if (isLocked) await askForPassword(null).then(unlock);
}

async function update() {
  try {
    /** @type {[Listing, Tables]} */
    const [listing, tables] = await Promise.all([ask("rooms").then((reply) => reply.json()), ask("standings").then((reply) => reply.json())]);
    write("server", listing.name ?? "Linefeud");
    if (listing.greeting) write("greeting", listing.greeting);
    refresh("rooms", listing.rooms, () => listing.rooms.map(roomItem));
    showTables(tables);
    write("problem", "");
  } catch (error) {
    const { message, cause } = /** @type {Error & { cause?: Goodbye }} */ (error);
    if (cause?.locked) await unlock();
    else write("problem", `${capitalised(message)}.`);
  }
}

byId("new-room").onsubmit = (event) => {
  event.preventDefault();
  const room = field("new-name").value.trim().toLowerCase().replaceAll(" ", "-");
  keepPassword(room, field("new-password").value.trim() ? field("new-password").value : null);
  // Only a plain link makes a room. Its page then turns it into an invite.
  location.assign(roomLink(room, false));
};

await unlock();
for (;;) {
  if (!document.hidden) await update();
  await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
}

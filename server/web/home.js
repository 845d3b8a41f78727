// The front page: the rooms and the standings, kept fresh. It also opens the link of a replay.

import "./device.js";
import { byId, field, make, write } from "./dom.js";
import { showStandings } from "./panels/standings.js";
import "./preferences.js";
import { acceptDroppedReplays, filePicker, practiceButton, watchListed } from "./replay/files.js";
import { ask, keepPassword, roomLink } from "./server.js";
import { forThisTab } from "./storage.js";
import { capitalised } from "./widgets.js";

const REFRESH_MS = 2000;

/** @type {RoomSummary[]} */
let rooms = [];

/** @param {RoomSummary} room */
function roomItem(room) {
  const facts = [`${room.players} of ${room.seats} seats`, room.locked && "password", room.spectators && `${room.spectators} watching`];
  const more = room.names.length && room.players > room.names.length ? ` and ${room.players - room.names.length} more` : "";
  return make("li", { key: room.name }, make("a", { href: roomLink(room.name, room.locked) },
    make("b", {}, room.name),
    make("span", "quiet", facts.filter(Boolean).join(" · ")),
    room.playing && make("span", "good", "in a round"),
    make("span", "name", room.names.join(", ") + more)));
}

async function update() {
  try {
    // One after the other, so that a wrong password counts as one guess.
    /** @type {Listing} */
    const listing = await (await ask("rooms")).json();
    rooms = listing.rooms;
    write("server", listing.name ?? "Linefeud");
    if (listing.greeting) write("greeting", listing.greeting);
    write("rooms", ...rooms.map(roomItem));
    /** @type {Tables & { champions?: Champion[] }} */
    const tables = await (await ask("standings")).json();
    showStandings(byId("standings"), tables, [], tables.champions ?? []);
    write("problem", "");
  } catch (error) {
    write("problem", `${capitalised(/** @type {Error} */ (error).message)}.`);
  }
}

/** @param {string} room */
const sayTaken = (room) => write("new-problem", `That name is taken: there is a room called ${room} already.`);

/** @param {SubmitEvent} event */
function makeRoom(event) {
  event.preventDefault();
  const [room, password] = [field("new-name").value.trim().toLowerCase().replaceAll(" ", "-"), field("new-password").value];
  if (rooms.some(({ name }) => name === room)) return sayTaken(room);
  if (password && !password.trim()) return write("new-problem", "A password needs more than spaces. Leave it empty for a room that is open to all.");
  if (/[\p{C}\p{Zl}\p{Zp}]/u.test(password)) return write("new-problem", "That password holds a character that cannot be seen. Type it, and do not paste it.");
  keepPassword(room, password || null);
  forThisTab.set(`making ${room}`, { unlisted: field("new-unlisted").checked });
  // Only a plain link makes a room. Its page then turns it into an invite.
  location.assign(roomLink(room, false));
}

byId("new-room").onsubmit = makeRoom;
write("open-replay", practiceButton(), filePicker());
acceptDroppedReplays();
// An unlisted room shows that its name is taken only to someone who tries to join it.
if (forThisTab.get("taken")) sayTaken(forThisTab.get("taken"));
forThisTab.set("taken", null);

await update();
const [, room, file] = /^([\w-]+)\/([\w-]+\.replay)/.exec(new URLSearchParams(location.search).get("replay") ?? "") ?? [];
if (file) await watchListed(room, file);
for (;;) {
  await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
  if (!document.hidden) await update();
}

// Who is here and who is ready, and what the room waits for.

import { byId, write } from "../dom.js";
import { button, toned } from "../widgets.js";
import { roomButton } from "./header.js";
import { invite } from "./invite.js";
import { personItem } from "./people.js";
import { offersPractice, practise } from "./play_mode.js";

/** @param {import("../client.js").RoomView} view @param {import("../visit.js").Visit} visit */
export function showLobby({ lobby, header }, visit) {
  byId("lobby").hidden = !lobby;
  byId("lobby").inert = !header.is_connected;
  document.body.classList.toggle("practising", lobby?.has_practice ?? false);
  byId("boards").hidden = lobby?.has_practice === false;
  if (!lobby) return;
  write("seats-title", lobby.title);
  write("summary", lobby.summary);
  write("seats", ...lobby.seats.map((person) => personItem(person, visit)));
  write("next-step", ...lobby.steps.flatMap((step) => [toned(step), " "]));
  write("orders", lobby.has_practice && offersPractice() && button("Practise", () => practise(true)), ...lobby.buttons.map((label) => roomButton(label, visit)));
  write("invite", ...invite());
}

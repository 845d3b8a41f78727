// A room's last round: beside its boards at first, and then in the lobby.

import { byId, make, write } from "../dom.js";
import { roomButton } from "./header.js";
import { places, scoresheet } from "./scoresheet.js";

/** @param {import("../client.js").RoomView} view @param {import("../visit.js").Visit} visit */
export function showResult({ result, last_round }, visit) {
  byId("result").hidden = !result;
  byId("last-round").hidden = !last_round;
  if (!last_round) return;
  write("last-round", make("h2", "good", `Round ${last_round.round[1]} · ${last_round.headline}`), places(last_round));
  const buttons = (result ?? []).map((label) => roomButton(label, visit));
  const body = last_round.is_crowd ? [make("h2", "headline", last_round.headline), places(last_round)] : scoresheet(last_round);
  write("result", ...body, make("div", "row", ...buttons));
  byId("result").scrollTop = 0;
}

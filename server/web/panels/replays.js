// Downloads of finished rounds.

import { button, make, openSheet, row, table } from "../dom.js";
import { ask } from "../server.js";

/** @type {Uint8Array<ArrayBuffer>[]} */
let parts = [];

/** @param {Blob} file @param {string} name */
function save(file, name) {
  const href = URL.createObjectURL(file);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The last round's, over the link, which works in a room without spectators too. @param {ReplayPart} part @param {import("../room.js").Visit} visit */
export function takeReplayPart({ length, offset, bytes }, { link }) {
  parts = [...(offset ? parts : []), Uint8Array.from(bytes)];
  if (length === 0) openSheet(make("p", {}, "This room has no replay of a last round."));
  else if (offset + bytes.length >= length) save(new Blob(parts), `saved-${new Date().toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-")}-${link.room}.replay`);
}

/** @param {string} room */
export function openReplays(room) {
  const path = `rooms/${room}/replays`;
  const explain = (/** @type {Error} */ error) => openSheet(make("p", "bad", `No replay: ${error.message}.`));
  // A link could not carry the password, so the file is fetched first.
  const download = (/** @type {string} */ file) => ask(`${path}/${file}`, room).then(async (reply) => save(await reply.blob(), file)).catch(explain);
  ask(path, room).then((reply) => reply.json()).then((/** @type {{ replays: ReplayEntry[] }} */ { replays }) => {
    const rows = replays.map(({ file, round, ended, winners }) =>
      row([new Date(1000 * ended).toLocaleString(), round, winners.join(", ") || "nobody", button("Download", () => download(file))]));
    openSheet(
      make("h2", {}, "Replays"),
      rows.length ? table(["ended", "round", "won by", ""], rows, 2) : make("p", {}, "No round has finished here lately."),
      make("p", "quiet", "Open one in a terminal with: linefeud replay FILE"));
  }).catch(explain);
}

// The room's latest rounds, to watch or to download.

import { roomName } from "../address.js";
import { make } from "../dom.js";
import { download, explain, fetchReplay, filePicker, watchListed } from "../replay/files.js";
import { button, capitalised } from "../widgets.js";

/** The list once it has come, or why it has not. @typedef {{ replays?: ReplayEntry[], problem?: string }} ReplaysState */

/** @param {ReplaysState} state */
export function replaysSheet({ replays, problem }) {
  return [
    problem && make("p", "bad", capitalised(`${problem}.`)),
    replays?.length === 0 && make("p", {}, "No round has finished here lately."),
    make("ul", "people", ...(replays ?? []).map(replayItem)),
    make("div", "row", filePicker(), make("span", "quiet", "or drop one on the page.")),
  ];
}

/** @param {ReplayEntry} entry */
const replayItem = ({ file, round, ended, winners }) => make("li", { key: file },
  make("b", "name who", winners.length ? `Won by ${winners.join(", ")}` : "Won by nobody"),
  make("span", "wins quiet", `round ${round} · ${new Date(1000 * ended).toLocaleString([], { dateStyle: "short", timeStyle: "short" })}`),
  button("Watch", () => watchListed(roomName, file)),
  button("Download", () => fetchReplay(roomName, file).then((bytes) => download(bytes, file), explain)));

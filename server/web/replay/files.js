// Where replays come from and go to: the server's list, a file that is picked or dropped, and a download.

import { dialog, make } from "../dom.js";
import { ask, root } from "../server.js";
import { button, capitalised } from "../widgets.js";

/** The viewer is fetched only once a replay is opened. */
const viewer = () => import("./viewer.js");

export const isViewerOpen = () => dialog("viewer") !== null;
export const closeViewer = () => dialog("viewer")?.dispatchEvent(new Event("close"));

/** @param {Uint8Array<ArrayBuffer>} bytes @param {string} [link] The replay's own, if it is known. */
export const watch = (bytes, link) => viewer().then(({ openViewer }) => openViewer(bytes, link), () => explain(new Error("the server does not answer")));

/** @param {string} room @returns {Promise<ReplayEntry[]>} */
export const listReplays = async (room) => (await (await ask(`rooms/${room}/replays`, room)).json()).replays;

/** A link could not carry a password, so a file is always fetched. @param {string} room @param {string} file */
export const fetchReplay = async (room, file) => new Uint8Array(await (await ask(`rooms/${room}/replays/${file}`, room)).arrayBuffer());

/** @param {string} room @param {string} file */
export const replayLink = (room, file) => new URL(`?replay=${room}/${file}`, root).href;

/** @param {string} room @param {string} file */
export const watchListed = (room, file) => fetchReplay(room, file).then((bytes) => watch(bytes, replayLink(room, file)), explain);

/** @param {File | undefined} file */
async function watchFile(file) {
  const { openViewer, MAX_REPLAY_BYTES } = await viewer();
  // One byte more than a replay can have is enough to refuse it.
  await file?.slice(0, MAX_REPLAY_BYTES + 1).arrayBuffer().then(
    (bytes) => openViewer(new Uint8Array(bytes)),
    () => explain(new Error("it is a folder, or a file that cannot be read")));
}

export function acceptDroppedReplays() {
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    watchFile(event.dataTransfer.files[0]);
  });
}

export const filePicker = () => button("Open a replay's file", () => {
  const input = make("input", { type: "file", onchange: () => watchFile(input.files?.[0]) });
  input.click();
});

/** @param {Uint8Array<ArrayBuffer>} bytes @param {string} name */
export function download(bytes, name) {
  const href = URL.createObjectURL(new Blob([bytes]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Names the file as the terminal does. @param {Uint8Array<ArrayBuffer>} bytes @param {string} room */
export const saveReplay = (bytes, room) =>
  download(bytes, `saved-${new Date().toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-")}-${room}.replay`);

/** Says why a replay does not open, in a corner where it takes no key from a game. @param {Error} error */
export function explain(error) {
  const toast = make("p", { className: "toast bad", role: "alert" }, capitalised(`cannot open that replay: ${error.message}.`));
  document.querySelector(".toast")?.remove();
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(toast);
  addEventListener("pointerdown", () => toast.remove(), { once: true });
  setTimeout(() => toast.remove(), 15_000);
}

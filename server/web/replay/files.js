// Where replays come from and go to: the server's list, a file that is picked or dropped, and a download.

import { dialog, make } from "../dom.js";
import { ask, guestRoot } from "../server.js";
import { button } from "../widgets.js";

/** Counts the wishes to open or close the viewer, so that a replay which comes after a later wish is dropped. */
let wishes = 0;

export const isViewerOpen = () => dialog("viewer") !== null;

export function closeViewer() {
  wishes++;
  dialog("viewer")?.dispatchEvent(new Event("close"));
}

/**
 * The viewer is fetched only once a replay is opened.
 * @param {(limit: number) => Promise<Uint8Array<ArrayBuffer>>} read Gives the file, of which it needs no more than the limit.
 * @param {string} [link] The replay's own, if it is known.
 */
export async function watch(read, link) {
  const wish = ++wishes;
  try {
    const viewer = await import("./viewer.js").then((module) => module.load().then(() => module)).catch(() => {
      throw new Error("the viewer did not load; check the connection, and reload this page");
    });
    // One byte more than a replay can have is enough to refuse it.
    const file = await read(viewer.max_replay_bytes() + 1);
    if (wish === wishes) viewer.openViewer(file, link);
  } catch (error) {
    explain(/** @type {Error} */ (error));
  }
}

/** Practice takes the viewer's place, and is fetched with it. */
export const practiceButton = () => button("Practice", async () => {
  const wish = ++wishes;
  const practice = await import("../practice/dialog.js").then((module) => module.load().then(() => module)).catch(() => null);
  if (!practice) toast("Practice did not load. Check the connection, and reload this page.");
  else if (wish === wishes) practice.openPractice();
});

/** @param {string} room @returns {Promise<ReplayEntry[]>} */
export const listReplays = async (room) => (await (await ask(`rooms/${room}/replays`, room)).json()).replays;

/** A link could not carry a password, so a file is always fetched. @param {string} room @param {string} file */
export const fetchReplay = async (room, file) => new Uint8Array(await (await ask(`rooms/${room}/replays/${file}`, room)).arrayBuffer());

/** @param {string} room @param {string} file */
export const replayLink = (room, file) => new URL(`?replay=${room}/${file}`, guestRoot).href;

/** @param {string} room @param {string} file */
export const watchListed = (room, file) => watch(() => fetchReplay(room, file), replayLink(room, file));

/** @param {File | undefined} file */
const watchFile = (file) => file && watch((limit) => file.slice(0, limit).arrayBuffer().then(
  (bytes) => new Uint8Array(bytes),
  () => Promise.reject(new Error("it is a folder, or a file that cannot be read"))));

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

/** @param {Error} error */
export const explain = (error) => toast(`Cannot open that replay: ${error.message}.`);

/** Shows a problem in a corner, where it takes no key from a game. @param {string} text */
function toast(text) {
  const note = make("p", { className: "toast bad", role: "alert" }, text);
  document.querySelector(".toast")?.remove();
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(note);
  addEventListener("pointerdown", () => note.remove(), { once: true });
  setTimeout(() => note.remove(), 15_000);
}

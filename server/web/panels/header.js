// The room's name, who watches, and the way to a seat.

import { byId, field, write } from "../dom.js";
import { forGood } from "../storage.js";
import { openKeys } from "./keys.js";
import { openReplays } from "./replays.js";

const MAX_NAME_CHARACTERS = 20;

/** @typedef {import("../room.js").Visit} Visit */

const touchOnly = matchMedia("(any-hover: none)");
/** A tablet may have one all the same, which shows when a key is pressed outside any field. */
let hasSeenKeyboard = false;

export const lacksKeyboard = () => touchOnly.matches && !hasSeenKeyboard;

/** @param {Visit} visit */
export function setUpHeader(visit) {
  const { scene, link } = visit;
  document.title = `${link.room} · Linefeud`;
  write("title", link.room);
  field("name").value = forGood.get("name") ?? "";
  // A `maxlength` would count a loose accent, or an emoji, twice.
  field("name").oninput = () => {
    const length = Math.min(...[field("name").value, field("name").value.normalize()].map((form) => [...form.trim()].length));
    field("name").setCustomValidity(length > MAX_NAME_CHARACTERS ? `A name can have at most ${MAX_NAME_CHARACTERS} characters.` : "");
  };
  byId("entry").onsubmit = (event) => {
    event.preventDefault();
    // What the server would refuse: controls, and the invisible marks that reorder text.
    const name = field("name").value.replace(/[\p{Cc}\p{Zl}\p{Zp}\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff]/gu, "").trim();
    if (!name) return;
    if (link.isOpen && name.normalize() === scene.welcome?.name) link.send({ want_seat: true });
    else link.playAs(name);
    /** @type {HTMLElement} */ (document.activeElement).blur();
  };
  byId("ready").onclick = () => link.send({ ready: !scene.mySeat?.ready });
  byId("stand").onclick = () => link.send({ want_seat: false });
  byId("show-keys").onclick = openKeys;
  byId("show-replays").onclick = () => openReplays(link.room);
  addEventListener("keydown", (event) => (hasSeenKeyboard ||= event.target === document.body));
}

/** @param {Visit} visit */
export function showHeader({ scene, link }) {
  const [seat, wantsSeat] = [link.isOpen && scene.mySeat, (link.isOpen || link.goodbye?.retry !== false) && scene.welcome?.wants_seat];
  byId("entry").hidden = Boolean(wantsSeat) || lacksKeyboard();
  byId("ready").hidden = !seat || scene.isInPlay;
  byId("stand").hidden = !wantsSeat || (scene.isPlaying && scene.myBoard !== undefined);
  write("ready", seat && seat.ready ? "Not ready" : "Ready");
  write("stand", seat ? "Watch instead" : "Stop waiting");
  if (!scene.roster) return;
  const { options, spectators, watchers } = scene.roster;
  const names = watchers.slice(0, 3).map((watcher) => watcher.name).join(", ") + (spectators > 3 ? ", …" : "");
  write("facts", [
    options.first_to > 1 && `first to ${options.first_to}`,
    scene.delay > 0 && `${scene.delay} s behind`,
    spectators > 0 && `${spectators} watching: ${names}`,
  ].filter(Boolean).join(" · "));
}

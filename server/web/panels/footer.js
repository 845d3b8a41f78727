// The bottom line: the one thing that the viewer most needs to know.

import { byId, write } from "../dom.js";
import { forGood } from "../storage.js";

const ADVICE_MS = 500;

/** @param {import("../client.js").RoomView} view */
export function showFooter({ status, ping, shows_main_keys }) {
  write("status", status.text);
  byId("status").className = status.tone;
  write("ping", ping !== undefined && `${ping} ms`);
  byId("main-keys").hidden = !shows_main_keys;
}

setInterval(() => write("advice", forGood.unsaved.size > 0 && "This browser's storage is full or off, so it may forget who you are."), ADVICE_MS);

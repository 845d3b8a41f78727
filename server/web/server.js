// Where the server is, and the passwords for it. Every link is relative to this file, so a proxy can put the
// page under any path.

import { byId, field } from "./dom.js";
import { forThisTab } from "./storage.js";

export const root = new URL("../..", import.meta.url);
// The page predicts nothing, so its rules' revision does not matter.
const HELLO = { oldest_version: 1, newest_version: 1, rules_revision: 0 };

/** @param {string | null} room `null` for the server's own. */
const passwordKey = (room) => `password ${root.pathname} ${room ?? ""}`;
/** @param {string | null} room @returns {string | null} */
export const password = (room) => forThisTab.get(passwordKey(room));
/** @param {string | null} room @param {string | null} text */
export const keepPassword = (room, text) => forThisTab.set(passwordKey(room), text);

/** @param {string | null} room @returns {Promise<void>} */
export function askForPassword(room) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("password"));
  byId("password-owner").textContent = room ? `The room ${room} needs a password.` : "This server needs a password.";
  byId("password-problem").textContent = password(room) ? "That is the wrong password; ask the host for it." : "";
  field("password-field").value = "";
  field("password-field").maxLength = 128;
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      keepPassword(room, field("password-field").value.trim() ? field("password-field").value : null);
      resolve();
    };
  });
}

/**
 * A protected room's link is an invite, which says so and never makes the room.
 * @param {string} room @param {boolean} isProtected
 */
export const roomLink = (room, isProtected) => new URL(`r/${room}${isProtected ? "?locked" : ""}`, root).href;

/**
 * @param {string} room
 * @param {boolean} isInvite Whether joining must not make the room.
 * @param {() => object} request The message that follows the hello.
 * @param {(messages: ServerMessage[]) => void} receive
 */
export function openSocket(room, isInvite, request, receive) {
  const socket = new WebSocket(new URL(`ws/${room}${isInvite ? "?locked" : ""}`, root).href.replace(/^http/, "ws"), "linefeud.json");
  socket.onopen = () => [{ hello: HELLO }, request()].forEach((message) => socket.send(JSON.stringify([message])));
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  return socket;
}

/**
 * Throws the server's reason, as a sentence.
 * @param {string} path @param {string | null} room
 */
export async function ask(path, room = null) {
  /** @type {Record<string, string>} */
  const headers = {};
  for (const [name, text] of [["Linefeud-Password", password(null)], ["Linefeud-Room-Password", room && password(room)]]) {
    if (name && text) headers[name] = encodeURIComponent(text);
  }
  const response = await fetch(new URL(`api/${path}`, root), { headers }).catch(() => null);
  if (response?.ok) return response;
  const refusal = await response?.json().catch(() => null);
  throw new Error(refusal?.reason ?? "the server does not answer", { cause: refusal });
}

// Where the server is, and the passwords for it. Every link is relative to this file, so a proxy can put the
// page under any path.

import { byId, dialog, field } from "./dom.js";
import { forThisTab } from "./storage.js";

export const root = new URL("../..", import.meta.url);

/** Whether the page was opened by a name that leads nowhere on another machine. */
const isLocal = root.protocol === "http:" && /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(root.hostname);
/** @param {string} path @returns {Promise<{ url?: string | null, address?: string | null }>} */
const lookUp = (path) => fetch(new URL(`api/${path}`, root)).then((reply) => reply.json()).catch(() => ({}));
// A page that came through TLS is at a proxy's address already.
const { url } = root.protocol === "http:" ? await lookUp("public-url") : {};
const { address } = isLocal && !url ? await lookUp("address") : {};
/** The root of the links that are for other people. */
export const guestRoot = new URL(url ?? (address ? `http://${address}/` : root));
export const isOutOfReach = isLocal && address === null;

/** @param {string | null} room `null` for the server's own. */
const passwordKey = (room) => `password ${root.pathname} ${room ?? ""}`;
/** @param {string | null} room @returns {string | null} */
export const password = (room) => forThisTab.get(passwordKey(room));
/** @param {string | null} room @param {string | null} text */
export const keepPassword = (room, text) => forThisTab.set(passwordKey(room), text);

/**
 * Forgets the password that was refused, and asks for another. Returns false if the prompt is cancelled.
 * @param {string | null} room @returns {Promise<boolean>}
 */
export function askForPassword(room) {
  const [prompt, input] = [dialog("password"), field("password-field")];
  byId("password-owner").textContent = room ? `The room ${room} needs a password.` : "This server needs a password.";
  byId("password-problem").textContent = password(room) ? "That is the wrong password; ask the host for it." : "";
  keepPassword(room, null);
  [input.value, prompt.returnValue] = ["", ""];
  prompt.showModal();
  return new Promise((resolve) => {
    prompt.addEventListener("close", () => {
      if (prompt.returnValue) keepPassword(room, input.value);
      resolve(prompt.returnValue !== "");
    }, { once: true });
  });
}

/**
 * A protected room's link is an invite, which says so and never makes the room.
 * @param {string} room @param {boolean} isProtected @param {URL} base
 */
export const roomLink = (room, isProtected, base = root) => new URL(`r/${room}${isProtected ? "?locked" : ""}`, base).href;

/**
 * Asks for any password that this needs. Throws the server's reason, as a sentence.
 * @param {string} path @param {string | null} room
 * @returns {Promise<Response>}
 */
export async function ask(path, room = null) {
  /** @type {Record<string, string>} */
  const headers = {};
  for (const [name, text] of [["Linefeud-Password", password(null)], ["Linefeud-Room-Password", room && password(room)]]) {
    if (name && text) headers[name] = encodeURIComponent(text);
  }
  const response = await fetch(new URL(`api/${path}`, root), { headers }).catch(() => null);
  if (response?.ok) return response;
  /** @type {Refusal | null} */
  const refusal = await response?.json().catch(() => null);
  if (!refusal?.locked) throw new Error(refusal?.reason ?? (response?.status === 404 ? "the server no longer has it" : "the server does not answer"));
  const owner = refusal.locked === "room" ? room : null;
  // Without the server's password there is nothing to see, so that prompt stays.
  if (!(await askForPassword(owner)) && owner) throw new Error("its room needs a password");
  return ask(path, room);
}

// Loads a room's client, which is the Rust of client/web/ as WebAssembly, and keeps the player's keys for it.

import load, { Keys } from "./client/room.js";
import { write } from "./dom.js";
import { followers } from "./followers.js";
import { forGood } from "./storage.js";

export * from "./client/room.js";

await load().catch((error) => {
  write("status", "The game did not load. Check the connection and that this browser allows WebAssembly, and reload.");
  throw error;
});

const [addFollower, tellFollowers] = followers();

/**
 * The keys are read afresh for each use, because another tab may have changed them.
 * @template T @param {(keys: Keys) => T} use
 */
export function withKeys(use) {
  const keys = new Keys(forGood.get("settings"));
  try {
    return use(keys);
  } finally {
    keys.free();
  }
}

/** @template T @param {(keys: Keys) => T} change */
export function changeKeys(change) {
  const [answer, stored] = withKeys((keys) => /** @type {const} */ ([change(keys), keys.stored()]));
  storeKeys(stored);
  return answer;
}

/** @param {import("./client/room.js").StoredKeys | null} stored `null` for the defaults. */
export function storeKeys(stored) {
  forGood.set("settings", stored);
  tellFollowers();
}

/** Calls `follow` now, and whenever any tab changes the keys. @param {() => void} follow */
export function followKeys(follow) {
  addFollower(follow);
  addEventListener("storage", (event) => event.key?.endsWith("settings") && follow());
  follow();
}

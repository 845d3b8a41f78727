// Loads a room's client, which is the Rust of client/web/ as WebAssembly, and keeps the player's keys for it.

import load from "./client/room.js";
import { write } from "./dom.js";
import { followers } from "./followers.js";
import { forGood } from "./storage.js";

export * from "./client/room.js";

await load().catch((error) => {
  write("status", "The game did not load. Check the connection and that this browser allows WebAssembly, and reload.");
  throw error;
});

const [addFollower, tellFollowers] = followers();

/** The keys are read afresh for each use, because another tab may have changed them. */
export const storedKeys = () => forGood.get("settings");

/** @param {import("./client/viewer.js").StoredKeys | null} stored `null` for the defaults. */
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

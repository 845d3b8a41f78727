// Lets modules hear of a change in another.

/** @returns {[follow: (follower: () => void) => void, tell: () => void]} */
export function followers() {
  /** @type {(() => void)[]} */
  const all = [];
  return [(follower) => all.push(follower), () => all.forEach((follower) => follower())];
}

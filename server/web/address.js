// What a room's page reads from its own address, which is the link that people send.

export const roomName = location.pathname.split("/").at(-1) ?? "main";
export const [isOverlay, isWall] = ["overlay", "wall"].map((mark) => new URLSearchParams(location.search).has(mark));
/** Whether the page is only looked at. */
export const isDisplay = isOverlay || isWall;

/** Messengers and sentences add to the end of a link, and none of that may turn an invite into a plain link. */
export const isInvite = () => /[?&]locked(?![a-z\d])/i.test(location.search);

/** Turns the address into an invite, once the room is known to be protected. */
export function becomeInvite() {
  if (!isInvite()) history.replaceState(null, "", `${location.search}${location.search ? "&" : "?"}locked${location.hash}`);
}

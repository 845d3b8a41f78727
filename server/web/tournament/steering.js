// Moves the focus about a bracket with the arrow keys. Only one of its buttons is a stop for Tab.

/** @type {Record<string, [number, number]>} */
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** On the way up or down, a step to the side counts as this many, so that the focus keeps to its column. */
const SIDEWAYS_COST = 3;

/** It leaves the key alone if nothing lies that way. @param {KeyboardEvent} event */
export function steer(event) {
  const [bracket, way, from] = [/** @type {Element} */ (event.currentTarget), WAYS[event.key], document.activeElement?.getBoundingClientRect()];
  if (!way || !from || event.altKey) return;
  let [nearest, least] = [/** @type {HTMLElement | null} */ (null), Infinity];
  for (const each of bracket.querySelectorAll("button")) {
    const to = each.getBoundingClientRect();
    const gap = (/** @type {number} */ sign, /** @type {"left" | "top"} */ start, /** @type {"right" | "bottom"} */ end) =>
      (sign > 0 ? to[start] - from[end] : sign < 0 ? from[start] - to[end] : 0);
    const ahead = gap(way[0], "left", "right") + gap(way[1], "top", "bottom");
    const cost = ahead + Math.abs(way[0] ? to.top - from.top : SIDEWAYS_COST * (to.left - from.left));
    if (ahead > -1 && cost < least) [nearest, least] = [each, cost];
  }
  if (!nearest) return;
  event.preventDefault();
  nearest.focus({ preventScroll: true });
  nearest.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** Makes a button the bracket's stop for Tab. @param {Element} bracket @param {Element | null} stop */
export function stopAt(bracket, stop) {
  if (!(stop instanceof HTMLButtonElement)) return;
  bracket.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
  stop.tabIndex = 0;
}

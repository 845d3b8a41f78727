// Works the page's buttons with a gamepad: the directions move the focus, A presses, and B goes back.

/** The step of each direction, and whether it is sideways. @type {Record<string, [number, boolean]>} */
const DIRECTIONS = { "b12": [-1, false], "b13": [1, false], "b14": [-1, true], "b15": [1, true], "a1-": [-1, false], "a1+": [1, false], "a0-": [-1, true], "a0+": [1, true] };
/** A pad cannot type, so fields for text are passed over. */
const REACHABLE = "button:not(.thumb *, [tabindex='-1']), select, input:is(.number, [type=range], [type=checkbox])";

/** @param {string} input @param {import("./games.js").Game} game */
export function steerFocus(input, game) {
  const layer = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const all = [.../** @type {NodeListOf<HTMLElement>} */ (layer.querySelectorAll(REACHABLE))].filter((each) => each.offsetParent && !each.closest("[inert]"));
  const focused = all.find((each) => each === document.activeElement);
  if (input === "b0") focused?.click();
  if (input === "b1") game.command("back");
  if (!DIRECTIONS[input]) return;
  const [step, isSideways] = DIRECTIONS[input];
  // A bracket moves the focus among its own matches, as it does for the arrow keys.
  const key = `Arrow${isSideways ? (step < 0 ? "Left" : "Right") : step < 0 ? "Up" : "Down"}`;
  if (focused?.closest(".bracket")?.dispatchEvent(new KeyboardEvent("keydown", { key, cancelable: true })) === false) return;
  if (focused && isSideways && adjust(focused, step)) return;
  // A sheet of plain text has only the button that closes it.
  if (all.length === 1) return layer.querySelector("#sheet-body")?.scrollBy(0, (step * innerHeight) / 4);
  all.at(focused ? (all.indexOf(focused) + step) % all.length : Math.min(0, step))?.focus();
}

/** Changes a number or a choice, and returns whether the element was one. @param {HTMLElement} element @param {number} step */
function adjust(element, step) {
  if (element instanceof HTMLSelectElement) element.selectedIndex = (element.selectedIndex + step + element.length) % element.length;
  else if (element instanceof HTMLInputElement && element.type === "text") element.value = String(Math.max(0, Number(element.value) + step));
  else if (element instanceof HTMLInputElement && element.type !== "checkbox") element.stepUp(step);
  else return false;
  return element.dispatchEvent(new Event("input"));
}

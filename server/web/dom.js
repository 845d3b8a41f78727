// Builds and updates elements. Strings only ever become text, so nothing that people type can be markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** An element's properties. Its `key` says which element it stands for from one `fill` to the next. @typedef {Record<string, unknown>} Properties */

/** @type {WeakMap<Node, Properties>} */
const madeWith = new WeakMap();

/** @param {Child[]} children */
const nodes = (children) => children.flatMap((child) => (child instanceof Node ? child : child || child === 0 ? new Text(String(child)) : []));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Properties} properties A class, or properties to set.
 * @param {Child[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  element.append(...nodes(children));
  madeWith.set(element, typeof properties === "string" ? { className: properties } : properties);
  return Object.assign(element, madeWith.get(element));
}

/**
 * Gives an element these children. Those that it has already stay in place, and so does the focus, a selection or
 * a click that is under way.
 * @param {Element} parent @param {Child[]} children
 */
export function fill(parent, ...children) {
  const [spare, focused] = [[...parent.childNodes], /** @type {HTMLElement | null} */ (document.activeElement)];
  const wanted = nodes(children).map((fresh) => {
    const index = spare.findIndex((old) => standsFor(old, fresh));
    return index < 0 ? fresh : updated(spare.splice(index, 1)[0], fresh);
  });
  spare.forEach((node) => node.remove());
  wanted.forEach((node, index) => parent.childNodes[index] === node || parent.insertBefore(node, parent.childNodes[index] ?? null));
  if (focused !== document.activeElement) focused?.focus({ preventScroll: true });
}

/** @param {Node} old @param {Node} fresh */
function standsFor(old, fresh) {
  const [before, after] = [madeWith.get(old), madeWith.get(fresh)];
  if (!before || !after) return (old instanceof Text && fresh instanceof Text) || old.isEqualNode(fresh);
  return old.nodeName === fresh.nodeName && before.key === after.key && Object.keys(before).join() === Object.keys(after).join();
}

/** @param {Node} old @param {Node} fresh */
function updated(old, fresh) {
  const [before, after] = [madeWith.get(old), madeWith.get(fresh)];
  if (old instanceof Text && old.data !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  if (!before || !after) return old;
  fill(/** @type {Element} */ (old), ...fresh.childNodes);
  for (const [name, value] of Object.entries(after)) {
    // What someone is typing stays as it is.
    const isTyped = name === "value" && old === document.activeElement && old instanceof HTMLInputElement && old.type !== "range";
    if (value !== before[name] && !isTyped) Object.assign(old, { [name]: value });
  }
  madeWith.set(old, after);
  return old;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));
/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));
/** @param {string} id @param {Child[]} children */
export const write = (id, ...children) => fill(byId(id), ...children);

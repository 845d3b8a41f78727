// Finds the faults that any screen's layout can have, at any size.

import { join } from "node:path";
import { screenshot } from "./page.mjs";

export const SMALL_PHONE = { width: 320, height: 568 };
export const PHONE = { width: 390, height: 720 };
export const SIDEWAYS_PHONE = { width: 780, height: 340 };
export const LAPTOP = { width: 1280, height: 720 };
export const TV = { width: 3840, height: 2160 };

export const LONGEST_ROOM = "w".repeat(32);
/** As wide as a name can be. */
export const longName = (initial) => initial.padEnd(20, "W");

/** Runs in the page. A phone's window grows with what overflows it, so the screen's size is given. */
function findFaults(screen) {
  const LEAST_LETTERS = 3;
  const scope = [...document.querySelectorAll(":modal")].at(-1) ?? document.body;
  const isShown = (element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const elements = [scope, ...scope.querySelectorAll("*")].filter((element) => !element.closest("svg, select > *, .effects") && isShown(element));
  const lineage = (element) => (element === scope ? [element] : [element, ...lineage(element.parentElement)]);
  const styleOf = (element) => getComputedStyle(element);
  const scrolls = (element) => ["auto", "scroll"].includes(styleOf(element).overflowY);
  // A bracket scrolls sideways too, as nothing else may.
  const pans = (element) => element.matches(".pans");
  const clips = (element) => styleOf(element).overflowX !== "visible" && styleOf(element).display !== "inline";
  const isPageScrollable = scope === document.body && styleOf(document.documentElement).overflowY !== "hidden";
  const faults = new Set();
  const report = (fault, element) => faults.add(`${fault}: ${element.localName} in #${element.closest("[id]")?.id ?? ""}`);

  function boxOfLetters(text, count) {
    const [range, start] = [new Range(), text.data.search(/\S/)];
    range.setStart(text, start);
    range.setEnd(text, Math.min(start + count, text.data.trimEnd().length));
    return range.getBoundingClientRect();
  }

  function checkWidth(text) {
    const [element, first, whole] = [text.parentElement, boxOfLetters(text, LEAST_LETTERS), boxOfLetters(text, Infinity)];
    let right = whole.right;
    for (const holder of lineage(element)) {
      if (pans(holder)) return;
      const [box, style] = [holder.getBoundingClientRect(), styleOf(holder)];
      if (right <= box.right + 1 && first.left >= box.left - 1) continue;
      if (style.textOverflow === "ellipsis" && clips(holder)) {
        // A name starts its own text. What follows it in the same line may give way.
        const isFirst = holder.textContent.trimStart().startsWith(text.data.trim());
        const end = box.right - parseFloat(style.paddingRight) - parseFloat(style.fontSize);
        if (isFirst && first.right > end + 1) report("clipped", element);
        right = box.right;
      } else if (style.display !== "inline") {
        report(clips(holder) && !scrolls(holder) ? "clipped" : "overflows", element);
      }
    }
  }

  function checkHeight(text) {
    // A ranking leaves out its later lines on purpose.
    if (text.parentElement.closest(".ranking :is(li + li, tr + tr + tr)")) return;
    let { top, bottom } = boxOfLetters(text, LEAST_LETTERS);
    // Letters do not fill their line.
    [top, bottom] = [top + (bottom - top) / 4, bottom - (bottom - top) / 4];
    for (const holder of lineage(text.parentElement).filter((each) => clips(each) || each.matches(".panel"))) {
      const box = holder.getBoundingClientRect();
      if ((scrolls(holder) || holder.matches(".paged")) && box.height >= bottom - top) [top, bottom] = [box.top, box.top + bottom - top];
      else if (top < box.top || bottom > box.bottom) report(clips(holder) ? "clipped" : "overflows", text.parentElement);
    }
    if (!isPageScrollable && (top < 0 || bottom > screen.height)) report("clipped", text.parentElement);
  }

  /** `scrollIntoView` would also scroll what no finger can. */
  function checkReach(control) {
    const middle = (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    };
    const scrollers = [...lineage(control).slice(1).filter(scrolls), ...(isPageScrollable ? [document.scrollingElement] : [])];
    const before = scrollers.map(({ scrollTop, scrollLeft }) => ({ scrollTop, scrollLeft }));
    for (const each of scrollers.filter(pans)) each.scrollLeft += middle(control)[0] - middle(each)[0];
    for (const each of scrollers) each.scrollTop += middle(control)[1] - (each === document.scrollingElement ? screen.height / 2 : middle(each)[1]);
    if (!control.contains(document.elementFromPoint(...middle(control)))) report("out of reach", control);
    scrollers.forEach((each, index) => Object.assign(each, before[index]));
  }

  for (const element of elements) {
    const { left, right } = element.getBoundingClientRect();
    const isCut = lineage(element).slice(1).some((holder) => styleOf(holder).textOverflow === "ellipsis" || pans(holder));
    if (!isCut && (left < -1 || right > screen.width + 1)) report("overflows", element);
    if (scrolls(element) && !pans(element) && element.scrollWidth > element.clientWidth + 1) report("overflows", element);
    for (const text of [...element.childNodes].filter((node) => node instanceof Text && node.data.trim())) {
      checkWidth(text);
      checkHeight(text);
    }
    if (element.matches("a, button, input, select")) checkReach(element);
  }
  return [...faults];
}

/** Returns once the page has laid itself out and painted its boards anew. */
export async function resize(page, size) {
  await page.setViewportSize(size);
  await page.waitForFunction(({ width, height }) => document.documentElement.clientWidth === width && document.documentElement.matches(".upright") === height > width, size);
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}

/** The faults at each of these sizes. If `LINEFEUD_SCREENSHOTS` names a folder, it gets a picture of each. */
export async function layoutFaults(page, sizes, title) {
  const [faults, folder] = [[], process.env.LINEFEUD_SCREENSHOTS];
  // The size that the page has already comes first, which saves a change.
  const isCurrent = (size) => size.width === page.viewportSize().width;
  for (const size of sizes.toSorted((one, other) => isCurrent(other) - isCurrent(one))) {
    const where = `${title} at ${size.width}x${size.height}`;
    await resize(page, size);
    faults.push(...(await page.evaluate(findFaults, size)).map((fault) => `${where}, ${fault}`));
    if (folder) await screenshot(page, { path: join(folder, `${where.replace(/\W+/g, "-")}.png`) });
  }
  return faults;
}

/** The texts of those of these elements that are wholly in view. */
export const textsInView = (locator) => locator.evaluateAll((elements) => new Promise((resolve) => {
  if (elements.length === 0) resolve([]);
  const observer = new IntersectionObserver((entries) => {
    observer.disconnect();
    resolve(entries.filter(({ intersectionRatio, boundingClientRect }) => intersectionRatio > 0.95 && boundingClientRect.height > 0).map(({ target }) => target.textContent));
  });
  elements.forEach((element) => observer.observe(element));
}));

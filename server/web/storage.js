// What the browser keeps. Where it may keep nothing, values last as long as the page.

/** @type {Map<string, unknown>} */
const fallback = new Map();

/** @param {"localStorage" | "sessionStorage"} area */
const shelf = (area) => ({
  /** @param {string} key @returns {any} */
  get(key) {
    try {
      return fallback.get(key) ?? JSON.parse(window[area].getItem(`linefeud ${key}`) ?? "null");
    } catch {
      return null;
    }
  },
  /** @param {string} key @param {unknown} value */
  set(key, value) {
    try {
      window[area].setItem(`linefeud ${key}`, JSON.stringify(value));
    } catch {
      fallback.set(key, value);
    }
  },
});

export const forGood = shelf("localStorage");
/** Survives a reload, and no other tab sees it. */
export const forThisTab = shelf("sessionStorage");

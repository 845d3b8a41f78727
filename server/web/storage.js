// What the browser keeps. A value that it cannot keep lasts as long as the page, and is tried again.

const PREFIX = "linefeud ";
const RETRY_MS = 1000;

/** @param {"localStorage" | "sessionStorage"} area */
function shelf(area) {
  /** @type {Map<string, unknown>} */
  const unsaved = new Map();
  const save = () => unsaved.forEach((value, key) => {
    try {
      if (value === null) window[area].removeItem(PREFIX + key);
      else window[area].setItem(PREFIX + key, JSON.stringify(value));
      unsaved.delete(key);
    } catch {
      // The storage is full or off.
    }
  });
  setInterval(save, RETRY_MS);
  addEventListener("pagehide", save);
  return {
    unsaved,
    /** @param {string} key @returns {any} */
    get(key) {
      try {
        return unsaved.has(key) ? unsaved.get(key) : JSON.parse(window[area].getItem(PREFIX + key) ?? "null");
      } catch {
        return null;
      }
    },
    /** The keys that begin with `start`. @param {string} start */
    keys(start) {
      const all = new Set(unsaved.keys());
      try {
        Object.keys(window[area]).forEach((key) => key.startsWith(PREFIX) && all.add(key.slice(PREFIX.length)));
      } catch {
        // The storage is off.
      }
      return [...all].filter((key) => key.startsWith(start));
    },
    /** @param {string} key @param {unknown} value `null` removes it. */
    set(key, value) {
      unsaved.set(key, value);
      save();
    },
  };
}

export const forGood = shelf("localStorage");
/** What is kept here survives a reload, and no other tab sees it. */
export const forThisTab = shelf("sessionStorage");

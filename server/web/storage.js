// What the browser keeps. A value that it cannot keep lasts as long as the page, and is tried again.

const RETRY_MS = 1000;

/** @param {"localStorage" | "sessionStorage"} area */
function shelf(area) {
  /** @type {Map<string, unknown>} */
  const unsaved = new Map();
  const save = () => unsaved.forEach((value, key) => {
    try {
      window[area].setItem(`linefeud ${key}`, JSON.stringify(value));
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
        return unsaved.has(key) ? unsaved.get(key) : JSON.parse(window[area].getItem(`linefeud ${key}`) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {string} key @param {unknown} value */
    set(key, value) {
      unsaved.set(key, value);
      save();
    },
  };
}

export const forGood = shelf("localStorage");
/** Survives a reload, and no other tab sees it. */
export const forThisTab = shelf("sessionStorage");

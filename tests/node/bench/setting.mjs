// What the benchmark's parts share.

import { launchChromium } from "../browsers.mjs";
import { shows } from "../page.mjs";
import { Rig } from "../rig.mjs";
import { eventually } from "../waiting.mjs";

/** The wiretap costs the page time. */
export const UNTAPPED = { isUnobserved: true };

/** Runs `measure` with a rig and a browser of its own. */
export async function withRig(measure, launch = launchChromium) {
  const rig = new Rig(await launch());
  try {
    await measure(rig);
  } finally {
    await rig.end();
    await rig.browser.close();
  }
}

/** The median, the 99th percentile and the worst of these times. */
export function spread(times) {
  const sorted = times.toSorted((one, other) => one - other);
  const [median, high, worst] = [0.5, 0.99, 1].map((share) => sorted[Math.ceil(share * sorted.length) - 1].toFixed(1));
  return `${median} ms at the median, ${high} at the 99th percentile and ${worst} at worst`;
}

/** Gets a seated player ready, and waits until their piece falls. */
export async function startRound(page) {
  await page.keyboard.press("Enter");
  await shows(page, "status", "Starting in");
  await eventually(async () => !(await page.textContent("#status")).includes("Starting in"));
}

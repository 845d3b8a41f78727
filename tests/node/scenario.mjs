// A test with a rig of its own. None may leave an error in a browser's console.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchChromium, launchFirefox } from "./browsers.mjs";
import { Rig } from "./rig.mjs";

/** Each browser starts when a test first needs it. */
const browsers = new Map();
after(() => Promise.all([...browsers.values()].map(async (browser) => (await browser).close())));

function register(name, launch, run) {
  test(name, async (context) => {
    if (!browsers.has(launch)) browsers.set(launch, launch());
    const rig = new Rig(await browsers.get(launch));
    context.after(() => rig.end());
    await run(rig);
    assert.deepEqual(rig.errors, []);
  });
}

/** It runs in Chromium, and with `inFirefox` once more in Firefox. */
export function scenario(name, run, { inFirefox = false } = {}) {
  register(name, launchChromium, run);
  if (inFirefox) register(`${name}, in Firefox`, launchFirefox, run);
}

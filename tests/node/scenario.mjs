// A test with a rig of its own. None may leave an error in a browser's console.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, Rig } from "./rig.mjs";

const browser = await launch();
after(() => browser.close());

export function scenario(name, run) {
  test(name, async (context) => {
    const rig = new Rig(browser);
    context.after(() => rig.end());
    await run(rig);
    assert.deepEqual(rig.errors, []);
  });
}

// How long a page takes to come back, once its server can be reached again.

import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium, launchFirefox } from "../browsers.mjs";
import { shows } from "../page.mjs";
import { eventually } from "../waiting.mjs";
import { UNTAPPED, withRig } from "./setting.mjs";

/** Their outages end at different points between two of the page's tries. */
const EXTRA_MS = [0, 330, 670];

export async function outage(seconds = 40) {
  for (const [name, launch] of Object.entries({ Firefox: launchFirefox, Chromium: launchChromium })) {
    await withRig(async (rig) => {
      const proxy = await rig.proxy(await rig.serve());
      const eve = await rig.open(`${proxy.address}/r/main`, UNTAPPED);
      await shows(eve, "seats-title", "0 of 8");
      const times = [];
      for (const extraMs of EXTRA_MS) {
        proxy.goDown();
        await Promise.all([shows(eve, "status", "Reconnecting"), sleep(1000 * seconds + extraMs)]);
        proxy.comeBack();
        const start = Date.now();
        await eventually(async () => (await eve.textContent("#status")) === "");
        times.push(Date.now() - start);
      }
      console.log(`${name} is back ${times.join(", ")} ms after outages of ${seconds} s`);
    }, launch);
  }
}

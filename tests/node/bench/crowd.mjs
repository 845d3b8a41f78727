// The script time of a frame, for someone who watches 99 players.

import { setTimeout as sleep } from "node:timers/promises";
import { shows } from "../page.mjs";
import { spread, UNTAPPED, withRig } from "./setting.mjs";

/** Stacks take this long to grow, and attacks to begin. */
const WARM_UP_MS = 8000;

/** Runs in the page. For each of the screen's frames, `scriptMs` gets the time of every callback since the last. */
function timeScripts() {
  let spent = 0;
  window.scriptMs = [];
  const timed = (callback) => callback && function (...parameters) {
    const start = performance.now();
    callback.apply(this, parameters);
    spent += performance.now() - start;
  };
  const request = window.requestAnimationFrame.bind(window);
  request(function endFrame() {
    window.scriptMs.push(spent);
    spent = 0;
    request(endFrame);
  });
  for (const name of ["requestAnimationFrame", "setTimeout", "setInterval"]) {
    const original = window[name];
    window[name] = (callback, ...rest) => original(timed(callback), ...rest);
  }
  for (const { prototype } of [WebSocket, Worker]) {
    const { set } = Object.getOwnPropertyDescriptor(prototype, "onmessage");
    Object.defineProperty(prototype, "onmessage", {
      set(handler) {
        set.call(this, timed(handler));
      },
    });
  }
}

/**
 * The same times by the processor's clock of the page's thread, from a trace. They leave out the moments in which the
 * machine ran the server, the bots or the browser's own compositor.
 */
async function processorTimes(page, seconds) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["devtools.timeline"] });
  await sleep(1000 * seconds);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const isEndOfFrame = ({ args }) => args.data?.functionName === "endFrame";
  const { pid, tid } = traceEvents.find(isEndOfFrame);
  const calls = traceEvents.filter((event) => event.name === "FunctionCall" && event.pid === pid && event.tid === tid);
  const times = [0];
  for (const call of calls.sort((one, other) => one.ts - other.ts)) {
    if (isEndOfFrame(call)) times.push(0);
    else times[times.length - 1] += (call.tdur ?? 0) / 1000;
  }
  return times;
}

export const crowd = (seconds = 20) => withRig(async (rig) => {
  const address = await rig.serve("--seats 99 --min-players 99");
  const eve = await rig.open(`${address}/r/main`, { ...UNTAPPED, viewport: { width: 1920, height: 1080 } }, timeScripts);
  rig.run(`bot ${address} --count 99 --pps 2`);
  await shows(eve, "ranking", "99 left");
  await sleep(WARM_UP_MS);
  await eve.evaluate(() => (window.scriptMs.length = 0));
  await sleep(1000 * seconds);
  const times = await eve.evaluate(() => window.scriptMs);
  console.log(`script for a frame of 99 players: ${spread(times)}, over ${times.length} frames in ${seconds} s,`,
    `with ${await eve.textContent("#ranking th.name")} at the end`);
  console.log(`the same by the processor's clock, in the next ${seconds} s: ${spread(await processorTimes(eve, seconds))}`);
});

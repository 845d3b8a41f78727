// A slow phone in a duel, with sound and effects: its frames a second, and the time from a touch until its move is drawn.

import { setTimeout as sleep } from "node:timers/promises";
import { phone as device, pointOf, tell } from "../fingers.mjs";
import { shows, sit } from "../page.mjs";
import { eventually } from "../waiting.mjs";
import { spread, UNTAPPED, withRig } from "./setting.mjs";

const SLOWDOWN = 4;
const FRAME_MS = 1000 / 60;
/** No move here meets a wall, so each has something to draw. */
const TAPS = ["left", "right", "right", "left", "left", "right", "right", "left", "hard_drop"];

/** Runs in the page. While the player is in a running round, `gaps` gets the time between frames, and `delays` that of each touch. */
async function record() {
  const { Stage } = await import(new URL("joined_game.js", document.querySelector("script[type=module]").src));
  const { draw } = Stage.prototype;
  let [touches, lastFrame] = [[], 0];
  Object.assign(window, { gaps: [], delays: [], isInPlay: false });
  addEventListener("pointerdown", ({ timeStamp }) => window.isInPlay && touches.push(timeStamp), true);
  // Reading the canvas back would cost a slow phone more than drawing it.
  Stage.prototype.draw = function (changes) {
    draw.call(this, changes);
    for (const [slot, { kind, drop }] of changes?.cues ?? []) {
      if (kind === "knock_out" || kind === "win") [window.isInPlay, touches] = [false, []];
      else if (kind === "start") window.isInPlay = true;
      else if (slot === 0 && (kind === "move" || drop)) window.delays.push(...touches.splice(0).map((time) => performance.now() - time));
    }
  };
  requestAnimationFrame(function count(time) {
    if (window.isInPlay) window.gaps.push(time - lastFrame);
    lastFrame = time;
    requestAnimationFrame(count);
  });
}

export const phone = (seconds = 30) => withRig(async (rig) => {
  const address = await rig.serve();
  const ada = await rig.open(`${address}/r/main`, { ...UNTAPPED, ...device(390, 720), deviceScaleFactor: 3 });
  const isInPlay = () => ada.evaluate(() => window.isInPlay);
  await sit(ada, "ada");
  rig.run(`bot ${address} --level 5 --pps 3`);
  await ada.evaluate(record);
  await tell(ada, "Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  for (let leftMs = 1000 * seconds; leftMs > 0; ) {
    await shows(ada, "ready", /^Ready$/);
    await ada.tap("#ready");
    await shows(ada, "status", "Starting in");
    const points = await Promise.all(TAPS.map((control) => pointOf(ada.locator(`.thumb [value=${control}]`))));
    await eventually(isInPlay);
    const end = Date.now() + leftMs;
    for (let taps = 0; Date.now() < end && (await isInPlay()); taps++) {
      const { x, y } = points[taps % TAPS.length];
      // The driver's plain taps take over 25 ms to reach even a bare page that animates. These take 3.
      await tell(ada, "Input.synthesizeTapGesture", { x, y, duration: 40, gestureSourceType: "touch" });
      // A touch may come at any point in a frame.
      await sleep(80 + 2 * FRAME_MS * Math.random());
    }
    leftMs = end - Date.now();
  }
  const { gaps, delays } = await ada.evaluate(() => ({ gaps: window.gaps, delays: window.delays }));
  const rate = (1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap);
  console.log(`a phone slowed ${SLOWDOWN} times: ${rate.toFixed(1)} frames a second; between frames, ${spread(gaps)}`);
  console.log(`its touches: of ${delays.length}, ${delays.filter((ms) => ms <= 2 * FRAME_MS).length} are drawn within two frames; ${spread(delays)}`);
});

// The page's size, the time from a key to its drawing, and the script time of a frame with 99 players.

import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium, onLoopback } from "./browsers.mjs";
import { shows, sit } from "./page.mjs";
import { Rig } from "./rig.mjs";

const PRESSES = 300;
const CROWD_SECONDS = 20;
const TWO_FRAMES_MS = 2000 / 60;

const percentile = (values, share) => values.sort((one, other) => one - other)[Math.floor(share * (values.length - 1))].toFixed(1);

/** Runs in the page. It notes each frame's script time, with that of the messages before it, and when a key's answer is drawn. */
function observe() {
  const seen = (window.seen = { frames: [], keys: [] });
  let [script, pressed, isAnswered] = [0, null, false];
  addEventListener("keydown", (event) => ([pressed, isAnswered] = [event.timeStamp, false]), true);
  const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
  Object.defineProperty(WebSocket.prototype, "onmessage", {
    set(handler) {
      set.call(this, handler && ((event) => {
        const start = performance.now();
        handler(event);
        script += performance.now() - start;
        // The board with the move comes in the packet that acknowledges it.
        isAnswered ||= event.data.includes('"own_board"') && event.data.includes('{"board"');
      }));
    },
  });
  const request = window.requestAnimationFrame;
  window.requestAnimationFrame = (draw) => request((time) => {
    const start = performance.now();
    draw(time);
    seen.frames.push(script + performance.now() - start);
    script = 0;
    if (pressed !== null && isAnswered) seen.keys.push(performance.now() - pressed);
    pressed = isAnswered ? null : pressed;
  });
}

const browser = await launchChromium();
const rig = new Rig(browser);
try {
  const address = await rig.serve("--seats 99");
  const ada = await rig.open(`${address}/r/main`, { isUnobserved: true }, observe);
  await sit(ada, "ada");
  rig.run(`bot ${address} --pps 0.01`);
  await ada.keyboard.press("Enter");
  await shows(ada, "status", "Starting in 1");
  await sleep(1500);
  for (let press = 0; press < PRESSES; press++) {
    await ada.keyboard.press(press % 2 ? "ArrowLeft" : "ArrowRight");
    await sleep(53);
  }
  const { keys } = await ada.evaluate(() => window.seen);
  console.log(`${keys.length} keys drawn after ${percentile(keys, 0.5)} ms at the median and ${percentile(keys, 0.99)} at the 99th percentile;`,
    `${keys.filter((time) => time <= TWO_FRAMES_MS).length} within two frames`);

  const home = await rig.open(address);
  const files = [...new Set([ada, home].flatMap((page) => page.requested))].filter((url) => /^http(?!.*\/api\/)/.test(url));
  const sizes = await Promise.all(files.map(async (url) => (await (await fetch(onLoopback(url))).arrayBuffer()).byteLength));
  console.log(`${files.length} files of ${(sizes.reduce((sum, size) => sum + size) / 1024).toFixed(1)} KiB in all`);
  await Promise.all([ada.close(), home.close()]);

  rig.run(`bot ${await rig.serve("--seats 99 --min-players 99")} --count 99 --pps 2`);
  const eve = await rig.open(`${(await rig.server.firstLine).replace("listening on ws", "http")}/r/main`, { isUnobserved: true, viewport: { width: 1920, height: 1080 } }, observe);
  await shows(eve, "ranking", "99 left");
  await sleep(8000);
  await eve.evaluate(() => (window.seen.frames.length = 0));
  await sleep(1000 * CROWD_SECONDS);
  const script = await eve.evaluate(() => window.seen.frames);
  console.log(`99 players: ${percentile(script, 0.5)} ms of script a frame at the median and ${percentile(script, 0.99)} at the 99th percentile, over ${script.length} frames`);
} finally {
  await rig.end();
  await browser.close();
}

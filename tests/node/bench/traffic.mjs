// The bytes that a browser costs, as a proxy counts them: with the headers of HTTP and of websocket frames.

import { setTimeout as sleep } from "node:timers/promises";
import { onLan } from "../browsers.mjs";
import { sit } from "../page.mjs";
import { startRound, UNTAPPED, withRig } from "./setting.mjs";

const PIECE_MS = 1500;
/** Keys that spread pieces over the well, by their names in a browser and in tmux. */
const SPREAD = [["s", "s"], ["ArrowRight", "Right"], ["f", "f"], ["ArrowLeft", "Left"]];

/** Runs in the page. Its socket never opens, so that only its files are counted. */
function withoutSocket() {
  window.WebSocket = class {
    static OPEN = 1;
    close() {}
  };
}

export const visits = () => withRig(async (rig) => {
  const proxy = await rig.proxy(await rig.serve());
  const link = `http://${onLan(proxy.address)}/r/main`;
  async function count(what, visit) {
    Object.assign(proxy.bytes, { toClient: 0, toServer: 0 });
    const page = await visit();
    await page.waitForLoadState("networkidle");
    await page.getByText("Connecting…").waitFor();
    const [down, up] = [proxy.bytes.toClient, proxy.bytes.toServer].map((bytes) => (bytes / 1024).toFixed(1));
    console.log(`${what} to a room: ${down} KiB down and ${up} KiB up`);
    return page;
  }
  const first = await count("a first visit", () => rig.open(link, UNTAPPED, withoutSocket));
  await first.close();
  await count("a second visit", async () => {
    const page = await first.context().newPage();
    await page.addInitScript(withoutSocket);
    await page.goto(link);
    return page;
  });
});

export const download = (seconds = 20) => withRig(async (rig) => {
  const address = await rig.serve();
  const proxies = [await rig.proxy(address), await rig.proxy(address)];
  const ada = await rig.open(`${proxies[0].address}/r/main`, UNTAPPED);
  await sit(ada, "ada");
  const bob = rig.terminal(`join ${proxies[1].address} --name bob --ready`);
  await startRound(ada);
  proxies.forEach(({ bytes }) => (bytes.toClient = 0));
  const start = Date.now();
  // Each is sent the other's moves, so both make the same ones.
  for (let piece = 0; Date.now() - start < 1000 * seconds && (await ada.isHidden("#result")); piece++) {
    for (const [inBrowser, inTmux] of [SPREAD[piece % SPREAD.length], ["Space", "Space"]]) {
      await ada.keyboard.press(inBrowser);
      bob.press(inTmux);
      await sleep(PIECE_MS / 2);
    }
  }
  const elapsed = (Date.now() - start) / 1000;
  const [browser, terminal] = proxies.map(({ bytes }) => Math.round(bytes.toClient / elapsed));
  console.log(`download in a duel of ${Math.round(elapsed)} s: ${browser} bytes a second for the browser, and ${terminal} for the terminal`);
});

// What the other tests take on trust from the rig. Much of it rests on how one version of a browser behaves.

import assert from "node:assert/strict";
import { last, screenshot, shows, sit } from "./page.mjs";
import { scenario } from "./scenario.mjs";
import { closeTab, freeze, hide, show, stall, thaw, unstall } from "./tabs.mjs";
import { eventually } from "./waiting.mjs";

/** Runs in the page. It joins in binary as the spectator "eve". */
function joinInBinary(binaryType) {
  const hello = [...new TextEncoder().encode("LINEFEUD"), 1, 0, 1, 0, 1, 0];
  const join = [1, 11, 0, 3, ...new TextEncoder().encode("eve"), 2, 0, 0, 0, 0, 0, 0];
  const socket = Object.assign(new WebSocket(`ws://${location.host}/ws/main`), { binaryType });
  socket.onopen = () => {
    // Both packets pass through one buffer, as they do through WebAssembly's memory.
    const memory = new Uint8Array(64);
    for (const packet of [hello, join]) {
      memory.set(packet, 8);
      socket.send(memory.subarray(8, 8 + packet.length));
    }
  };
  window.bytesHeard = 0;
  socket.onmessage = ({ data }) => (window.bytesHeard += data.byteLength ?? data.size);
  window.socket = socket;
}

/** Runs in the page. It counts frames and ticks, and notes the events of the page's life. */
function countSignsOfLife() {
  const life = (window.life = { frames: 0, ticks: 0, workerTicks: 0, events: [] });
  const draw = () => requestAnimationFrame(() => draw(life.frames++));
  draw();
  setInterval(() => life.ticks++, 10);
  new Worker(URL.createObjectURL(new Blob(["setInterval(() => postMessage(null), 10)"]))).onmessage = () => life.workerTicks++;
  for (const name of ["visibilitychange", "freeze", "resume"]) document.addEventListener(name, () => life.events.push(name));
}

/** A page of the server's that has no script. It is given an icon, or Chromium would complain of a missing one. */
function openBare(rig, address, options = {}) {
  const addIcon = () => document.head.append(Object.assign(document.createElement("link"), { rel: "icon", href: "page/icon.svg" }));
  return rig.open(`${address}/healthz`, options, `addEventListener("DOMContentLoaded", ${addIcon})`);
}

/** Starts to count, and gives a function that reads the counts even from a stalled page. */
async function watchLife(page) {
  await page.evaluate(countSignsOfLife);
  const session = await page.context().newCDPSession(page);
  return async () => (await session.send("Runtime.evaluate", { expression: "life", returnByValue: true })).result.value;
}

scenario("binary packets are read as the JSON protocol's messages, in their order", async (rig) => {
  for (const binaryType of ["arraybuffer", "blob"]) {
    const page = await openBare(rig, await rig.serve());
    await page.evaluate(joinInBinary, binaryType);
    const frames = () => page.heard.flatMap(({ frame }) => frame?.number ?? []);
    await eventually(() => frames().length >= 3);
    await page.evaluate(() => window.socket.close());
    assert.deepEqual(page.said.flatMap(Object.keys), ["hello", "join"]);
    assert.equal(page.said.at(-1).join.name, "eve");
    assert.deepEqual(page.heard.slice(0, 2).flatMap(Object.keys), ["hello", "welcome"]);
    assert.deepEqual(frames(), frames().sort((one, other) => one - other));
    assert.deepEqual(page.sockets, [`ws://${new URL(page.url()).host}/ws/main`]);
    await eventually(async () => page.bytesHeard === (await page.evaluate(() => window.bytesHeard)));
  }
}, { inFirefox: true });

scenario("a page's errors are collected, and its picture can be taken", async (rig) => {
  const page = await openBare(rig, await rig.serve());
  await page.evaluate(() => {
    console.warn("warned");
    setTimeout(() => window.missing.thrown);
  });
  await eventually(() => rig.errors.length === 2);
  assert.match(rig.errors.splice(0).join("\n"), /^warned\nTypeError.*thrown/);
  const before = await screenshot(page);
  await page.evaluate(() => (document.body.style.background = "red"));
  assert.ok(!before.equals(await screenshot(page)));
}, { inFirefox: true });

scenario("only a tab beside a page shares its storage, and a closing tab has its last word", async (rig) => {
  const address = await rig.serve();
  const first = await rig.open(address);
  const [beside, stranger] = [await rig.openBeside(first, address), await rig.open(address)];
  await first.evaluate(() => {
    // Firefox loses the write of a closing tab that has not used its storage before.
    localStorage.setItem("last word", "hello");
    addEventListener("pagehide", () => localStorage.setItem("last word", "bye"));
  });
  await closeTab(first);
  const lastWord = (page) => page.evaluate(() => localStorage.getItem("last word"));
  await eventually(async () => (await lastWord(beside)) === "bye");
  assert.equal(await lastWord(stranger), null);
}, { inFirefox: true });

scenario("a hidden tab has no frames and slow timers, and a frozen or stalled one does nothing", async (rig) => {
  const address = await rig.serve();
  const [page, clock] = [await openBare(rig, address, { bypassCSP: true }), await openBare(rig, address, { bypassCSP: true })];
  const [life, clockLife] = [await watchLife(page), await watchLife(clock)];
  const letTicksPass = async () => {
    const { ticks } = await clockLife();
    await eventually(async () => (await clockLife()).ticks > ticks + 100);
  };

  await hide(page);
  const hidden = await life();
  await eventually(async () => {
    const before = await life();
    await letTicksPass();
    const after = await life();
    return after.workerTicks - before.workerTicks > 10 * Math.max(1, after.ticks - before.ticks);
  }, "the page's timer to fall far behind its worker's");
  assert.equal((await life()).frames, hidden.frames);
  await show(page);
  await eventually(async () => (await life()).frames > hidden.frames);

  for (const [stop, resume] of [[freeze, thaw], [stall, unstall]]) {
    await stop(page);
    const stopped = await life();
    await letTicksPass();
    assert.deepEqual(await life(), stopped);
    await resume(page);
    await eventually(async () => (await life()).frames > stopped.frames);
  }
  const change = "visibilitychange";
  assert.deepEqual((await life()).events, [change, change, change, "freeze", "resume", change]);
});

scenario("a page is turned away while the proxy is down, and gets its seat back afterwards", async (rig) => {
  const proxy = await rig.proxy(await rig.serve());
  const ada = await rig.open(`${proxy.address}/r/main`);
  await sit(ada, "ada");
  const { you } = await eventually(() => last(ada, "welcome")?.seat && last(ada, "welcome"));
  proxy.goDown();
  const passed = { ...proxy.bytes };
  await eventually(() => proxy.refusals >= 2);
  await shows(ada, "status", "Reconnecting");
  assert.deepEqual(proxy.bytes, passed);
  assert.ok(passed.toClient > ada.bytesHeard && passed.toClient > passed.toServer && passed.toServer > 0);
  ada.heard.length = 0;
  proxy.comeBack();
  await eventually(() => last(ada, "welcome")?.you === you && last(ada, "welcome").seat);
  rig.forgiveLostSockets();
}, { inFirefox: true });

// What the page does and says on a slow link, in a pause, and when its storage fails.

import assert from "node:assert/strict";
import { dropUntilOver, isRunning, last, shows, sit } from "./page.mjs";
import { scenario } from "./scenario.mjs";
import { eventually } from "./waiting.mjs";

scenario("behind a round trip of 3 s a page sees a round on one socket, and gets back in after a cut", async (rig) => {
  const address = await rig.serve();
  const proxy = await rig.proxy(address, 3000);
  const eve = await rig.open(`${proxy.address}/r/main`);
  await shows(eve, "seats-title", "0 of 8");
  rig.run(`bot ${address} --count 2 --level 1 --pps 1`);
  await eventually(() => last(eve, "board")?.stats.pieces >= 4);
  assert.equal(eve.sockets.length, 1);
  proxy.cut();
  await shows(eve, "status", "Reconnecting");
  await eventually(async () => !(await eve.textContent("#status")).includes("Reconnecting"));
  assert.equal(eve.sockets.length, 2);
  rig.forgiveLostSockets();
});

scenario("a page that loaded quickly gets back in once opening a socket takes 6 s", async (rig) => {
  const proxy = await rig.proxy(await rig.serve());
  const eve = await rig.open(`${proxy.address}/r/main`);
  await shows(eve, "seats-title", "0 of 8");
  proxy.slowDown(3000);
  proxy.cut();
  await shows(eve, "status", "Reconnecting");
  await eventually(async () => (await eve.textContent("#status")) === "");
  rig.forgiveLostSockets();
});

scenario("a pause shows its newest notice, and a notice leaves the chat after the next round", async (rig) => {
  const operator = { LINEFEUD_OPERATOR_SECRET: "secret" };
  const address = await rig.serve("", operator);
  const ada = await rig.open(`${address}/r/main`);
  await sit(ada, "ada");
  await ada.click("#orders >> text=Options");
  await ada.getByLabel("Seats").fill("4");
  await ada.click("text=Apply");
  await ada.fill("#draft", "hello");
  await ada.press("#draft", "Enter");
  await shows(ada, "lines", /The options have changed.*ada: hello/);
  rig.run(`bot ${address} --name bob --pps 0.01`);
  await ada.click("#ready");
  await eventually(() => isRunning(ada));
  await ada.keyboard.press("p");
  await shows(ada, "status", /^Paused · P resumes$/);
  rig.run(`operate ${address} announce hurry`, undefined, operator);
  await shows(ada, "status", "Paused · P resumes · The operator says: hurry");
  await ada.keyboard.press("p");
  await shows(ada, "status", /^Resuming in \d$/);
  await dropUntilOver(ada);
  await shows(ada, "lines", /^ada: helloThe operator says: hurry$/);
});

scenario("a browser whose storage is full says so, and keeps the identity once there is space", async (rig) => {
  const ada = await rig.open(`${await rig.serve()}/r/main`);
  await shows(ada, "seats-title", "0 of 8");
  await ada.evaluate(() => {
    for (let size = 1 << 23, ballast = ""; size > 0; size >>= 1) {
      try {
        localStorage.setItem("ballast", ballast + "x".repeat(size));
        ballast += "x".repeat(size);
      } catch {
        // A smaller piece may still fit.
      }
    }
  });
  await sit(ada, "ada");
  await shows(ada, "advice", "storage is full");
  const { identity } = last(ada, "welcome");
  await ada.evaluate(() => localStorage.removeItem("ballast"));
  await eventually(async () => !(await ada.textContent("#advice")).includes("storage"));
  assert.ok((await ada.evaluate(() => Object.values(localStorage))).includes(JSON.stringify(identity)));
});

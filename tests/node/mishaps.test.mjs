// What befalls a page that is left open, and a thumb that slips.

import assert from "node:assert/strict";
import { buttonIn, chooseInMenu } from "./controls.mjs";
import { duel, leftmost } from "./duel.mjs";
import { Fingers, phone } from "./fingers.mjs";
import { last, shows, sit } from "./page.mjs";
import { scenario } from "./scenario.mjs";
import { eventually } from "./waiting.mjs";

scenario("a page whose server has been upgraded reloads once its draft is sent, and keeps its seat", async (rig) => {
  const proxy = await rig.proxy(await rig.serve());
  const ada = await rig.open(`${proxy.address}/r/main`);
  await sit(ada, "ada");
  const [{ you }, loads] = [last(ada, "welcome"), () => ada.requested.filter((url) => url.endsWith("/r/main")).length];
  await ada.fill("#draft", "one moment");
  // A server with another page no longer has the files of this version.
  await ada.route("**/joined_room.js", (route) => (route.request().method() === "HEAD" ? route.fulfill({ status: 404 }) : route.continue()));
  proxy.cut();
  await eventually(() => ada.heard.filter(({ welcome }) => welcome?.seat).length >= 2);
  await shows(ada, "ready", "Ready");
  assert.equal(loads(), 1);
  await ada.press("#draft", "Enter");
  await eventually(() => loads() === 2 && ada.sockets.length === 4);
  await shows(ada, "lines", "ada: one moment");
  await shows(ada, "ready", "Ready");
  assert.equal(last(ada, "welcome").you, you);
  rig.forgiveLostSockets();
  rig.forgiveStatus(404);
});

scenario("a wall that is sent away comes back by itself", async (rig) => {
  const address = await rig.serve();
  const [wall, ada] = [await rig.open(`${address}/r/main?wall`), await rig.open(`${address}/r/main`)];
  await sit(ada, "ada");
  await chooseInMenu(ada, "Players");
  await ada.locator("#sheet li", { hasText: "wall" }).getByRole("button").click();
  await buttonIn(ada, "sheet", "Kick").click();
  await shows(wall, "status", "removed you");
  await shows(wall, "wall-seats", "ada");
});

scenario("going back does not leave a round, a second finger can pause it, and then the chat is there", async (rig) => {
  const { ada, watcher, board } = await duel(rig, await rig.serve(), { device: phone(), getReady: (page) => page.tap("#ready") });
  const [fingers, sockets] = [new Fingers(ada), ada.sockets.length];
  await ada.evaluate(() => new Promise((resolve) => {
    addEventListener("popstate", resolve);
    history.back();
  }));
  await fingers.down(ada.locator(".thumb [value=left]"));
  await eventually(() => leftmost(board()) === 0);
  await fingers.tap(buttonIn(ada, "play-buttons", "Pause"), 1);
  await shows(ada, "status", "Paused");
  await fingers.lift();
  await ada.tap("#draft");
  await ada.keyboard.type("the door\n");
  await shows(watcher, "lines", "ada: the door");
  assert.deepEqual([ada.sockets.length, ada.said.filter((message) => "want_pause" in message).length], [sockets, 1]);
});

// A protected room's invite on the page: it asks for the password, and never makes a room.

import assert from "node:assert/strict";
import { onLan } from "./browsers.mjs";
import { last, shows, sit } from "./page.mjs";
import { scenario } from "./scenario.mjs";
import { stall, unstall } from "./tabs.mjs";
import { eventually } from "./waiting.mjs";

/** Makes "party" on the front page, and gives the maker's tab. */
async function makeParty(rig, address) {
  const ada = await rig.open(address);
  await shows(ada, "rooms", "main");
  await ada.fill("#new-name", "Party");
  await ada.fill("#new-password", "hunter2");
  await ada.press("#new-password", "Enter");
  await shows(ada, "lines", "You created the room party");
  return ada;
}

async function answer(page, question, text) {
  await shows(page, "password", question);
  await page.fill("#password-field", text);
  await page.press("#password-field", "Enter");
}

const rooms = async (address) => (await (await fetch(`http://${address}/api/rooms`)).json()).rooms;
const isListed = async (address) => (await rooms(address)).some(({ name }) => name === "party");
const hasDropped = (rig, times) => eventually(() => rig.server.log.split("disconnected").length > times);

scenario("a friend is asked for the password while the maker's tab is frozen, and the maker gets back in", async (rig) => {
  const address = await rig.serve();
  const ada = await makeParty(rig, address);
  assert.equal(ada.url(), `http://${onLan(address)}/r/party?locked`);
  await stall(ada);
  await hasDropped(rig, 1);

  const bob = await rig.open(ada.url());
  await answer(bob, "The room party needs a password", "hunter");
  await answer(bob, "wrong password", "hunter2");
  await sit(bob, "bob");
  await unstall(ada);
  await shows(ada, "seats", "bob");
  assert.deepEqual((await rooms(address)).map(({ name, locked }) => [name, locked]), [["main", false], ["party", true]]);
});

scenario("the maker alone can take a name, reload and reconnect, and every link shown is the invite", async (rig) => {
  const proxy = await rig.proxy(await rig.serve(), 100);
  const ada = await makeParty(rig, proxy.address);
  const invite = `http://${onLan(proxy.address)}/r/party?locked`;
  await sit(ada, "ada");
  await shows(ada, "invite", `linefeud join "${invite}"`);
  const { you } = last(ada, "welcome");
  for (const interrupt of [() => ada.reload(), proxy.cut]) {
    const sockets = ada.sockets.length;
    await interrupt();
    ada.heard.length = 0;
    await eventually(() => last(ada, "welcome")?.you === you && last(ada, "welcome").seat);
    assert.ok(ada.sockets.slice(sockets).some((url) => url.endsWith("/ws/party?locked")));
  }
  const home = await rig.open(proxy.address);
  assert.equal(await home.locator("#rooms a", { hasText: "party" }).getAttribute("href"), invite);
  assert.equal(ada.url(), invite);
  rig.forgiveLostSockets();
});

scenario("no password that is typed after a room has ended makes it anew, whichever link led there", async (rig) => {
  const address = await rig.serve();
  const maker = rig.run(`bot ${address} --room party --room-password hunter2`);
  await eventually(() => isListed(address));
  const pages = [await rig.open(`${address}/r/party?locked`), await rig.open(`${address}/r/party`)];
  for (const page of pages) await shows(page, "password", "The room party needs a password");
  maker.kill("SIGINT");
  await eventually(async () => !(await isListed(address)));
  for (const page of pages) {
    await answer(page, "The room party needs a password", "typo");
    await shows(page, "status", /^This room has ended; ask for a new invite\.$/);
    await page.reload();
    await shows(page, "status", "This room has ended");
  }
  await shows(await rig.open(`${address}/r/Party/?overlay&locked).`), "status", "This room has ended");
  assert.ok(!(await isListed(address)));
});

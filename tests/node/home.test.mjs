// The front page: passwords, making a room, and the link that the room then shows.

import assert from "node:assert/strict";
import { onLan } from "./browsers.mjs";
import { buttonIn, givePassword, pasted } from "./controls.mjs";
import { shows, sit } from "./page.mjs";
import { scanned } from "./pictures.mjs";
import { scenario } from "./scenario.mjs";
import { eventually } from "./waiting.mjs";

const listed = async (address) => (await (await fetch(`http://${address}/api/rooms`)).json()).rooms.map(({ name }) => name);

async function makeRoom(page, name, { password = "", isUnlisted = false } = {}) {
  await shows(page, "rooms", "main");
  await page.fill("#new-name", name);
  await page.fill("#new-password", password);
  await page.setChecked("#new-unlisted", isUnlisted);
  await buttonIn(page, "new-room", "Open it").click();
}

scenario("22 wrong passwords end in the prompt again, and each uses up one guess", async (rig) => {
  const eve = await rig.open(await rig.serve("--password sesame"));
  await shows(eve, "password", "This server needs a password");
  const [typed, judged] = [[], []];
  let hasRunOut = false;
  eve.on("response", (response) => {
    if (response.status() === 401) judged.push(response.request().headers()["linefeud-password"]);
    hasRunOut ||= response.status() === 429;
  });
  // Guesses come back with time, so a slow typist needs more to run out of them.
  while (typed.length < 22 || !hasRunOut) {
    typed.push(`wrong${typed.length}`);
    await eve.keyboard.type(`${typed.at(-1)}\n`);
    await eventually(() => judged.length >= typed.length);
    await shows(eve, "password", "wrong password");
  }
  await givePassword(eve, "wrong password", "sesame");
  await shows(eve, "rooms", "main");
  assert.deepEqual([judged, await eve.textContent("#problem")], [typed, ""]);
  for (const status of [401, 429]) rig.forgiveStatus(status);
});

scenario("a name that is taken is said to be, whether its room is listed, unlisted or protected", async (rig) => {
  const address = await rig.serve();
  for (const flags of ["--room porch", "--room attic --unlisted", "--room vault --unlisted --room-password hunter2"]) rig.run(`bot ${address} ${flags}`);
  await eventually(() => ["porch", "attic", "vault"].every((room) => rig.server.log.includes(room)));
  const ada = await rig.open(address);
  await shows(ada, "rooms", "porch");
  for (const [name, password] of [["Porch", ""], ["vault", ""], ["attic", "mine"], ["vault", "mine"]]) {
    await makeRoom(ada, name, { password });
    await shows(ada, "new-problem", `That name is taken: there is a room called ${name.toLowerCase()} already.`);
    assert.ok(await ada.isHidden("#password"));
  }
  // Nothing keeps anyone out of this one, so it is said inside.
  await makeRoom(ada, "attic");
  await shows(ada, "lines", "That name is taken");
});

scenario("a password of spaces is refused, and a room that is made unlisted is never listed", async (rig) => {
  const address = await rig.serve();
  const ada = await rig.open(address);
  await makeRoom(ada, "attic", { password: "   " });
  await shows(ada, "new-problem", "A password needs more than spaces");
  assert.deepEqual([ada.sockets, await listed(address)], [[], ["main"]]);

  await makeRoom(ada, "attic", { isUnlisted: true });
  await shows(ada, "lines", "You created the room attic");
  assert.deepEqual(await listed(address), ["main"]);
  // Each of these joins anew, and may make the room again.
  await sit(ada, "ada");
  assert.deepEqual(await listed(address), ["main"]);
  await ada.reload();
  await shows(ada, "seats", "ada");
  assert.deepEqual(await listed(address), ["main"]);
  const rosters = ada.heard.flatMap(({ roster }) => roster ?? []);
  assert.deepEqual([...new Set(rosters.map(({ options }) => options.unlisted))], [true]);
});

scenario("an unlisted room stays so if its maker reloads before taking a seat", async (rig) => {
  const address = await rig.serve();
  const ada = await rig.open(address);
  await makeRoom(ada, "attic", { isUnlisted: true });
  await shows(ada, "lines", "You created the room attic");
  await ada.reload();
  await sit(ada, "ada");
  assert.deepEqual(await listed(address), ["main"]);
});

scenario("a room shows its link to copy and to scan, and whether it is protected", async (rig) => {
  const address = await rig.serve();
  const ada = await rig.open(`${address}/r/main`);
  const openLink = `http://${onLan(address)}/r/main`;
  await shows(ada, "invite", "Open to anyone who has the link");
  assert.equal(await ada.getByLabel("The room's link").inputValue(), openLink);
  await buttonIn(ada, "invite", "Copy").click();
  await buttonIn(ada, "invite", "Copied").waitFor();
  assert.deepEqual([await pasted(ada), await scanned(ada, "invite")], [openLink, openLink]);

  await ada.click("header a");
  await makeRoom(ada, "Game Night", { password: "hunter2" });
  const invite = `http://${onLan(address)}/r/game-night?locked`;
  await shows(ada, "invite", "Protected: it takes the room's password");
  assert.equal(await scanned(ada, "invite"), invite);
  await buttonIn(ada, "sheets", "Invite").click();
  assert.equal(await scanned(ada, "sheet"), invite);
  await buttonIn(ada, "sheet", "Copy").click();
  await ada.keyboard.press("Escape");
  assert.equal(await pasted(ada), invite);

  const bob = await rig.open(invite);
  await givePassword(bob, "The room game-night needs a password", "hunter2");
  await shows(bob, "invite", "Protected");
}, { inFirefox: true });

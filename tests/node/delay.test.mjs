// What the page shows in a room that delays its spectators.

import assert from "node:assert/strict";
import { chooseInMenu } from "./controls.mjs";
import { downloaded, isRunning, last, shows, sit } from "./page.mjs";
import { scenario } from "./scenario.mjs";
import { eventually } from "./waiting.mjs";

/** Seats ada, who sets the delay, and bob. */
async function room(rig, seconds) {
  const link = `${await rig.serve()}/r/main`;
  const [ada, bob] = [await rig.open(link), await rig.open(link)];
  await sit(ada, "ada");
  await sit(bob, "bob");
  await ada.click("#orders >> text=Options");
  await ada.getByLabel("Spectator delay").fill(String(seconds));
  await ada.click("text=Apply");
  await shows(bob, "summary", "spectator delay");
  return { link, ada, bob };
}

async function start(...players) {
  for (const player of players) await player.click("#ready");
  await eventually(() => players.every(isRunning));
}

async function lose(player) {
  await eventually(async () => {
    await player.keyboard.press("Space");
    return !isRunning(player);
  });
}

scenario("someone who joins during a round has a seat, gets ready, and is told that it shows late", async (rig) => {
  const { link, ada, bob } = await room(rig, 10);
  const eve = await rig.open(link);
  await start(ada, bob);
  await sit(eve, "eve");
  await shows(eve, "next-step", "A round without you shows 10 s late");
  await shows(eve, "status", "You sit this round out · Enter gets you ready");
  await shows(eve, "facts", "10 s behind");
  await eve.keyboard.press("Enter");
  await shows(eve, "status", "you are ready");
  await eventually(() => last(ada, "roster").seats.find(({ name }) => name === "eve").ready);
  assert.doesNotMatch(await ada.textContent("#facts"), /behind/);
});

scenario("the replay under a late result is that round's, and its sheet does not outlast it", async (rig) => {
  const { link, ada, bob } = await room(rig, 20);
  const eve = await rig.open(link);
  await start(ada, bob);
  await lose(bob);
  await shows(ada, "orders", "ada wins");
  await start(ada, bob);
  await lose(ada);
  // The lobby between the two rounds lasts only a moment, and the menu is there during the result too.
  await shows(eve, "status", "ada wins");
  await chooseInMenu(eve, "Round 1: ada wins");
  assert.deepEqual((await downloaded(eve, () => eve.click("#sheet >> text=Download the replay"))).winners, ["ada"]);
  await shows(eve, "status", "bob wins");
  await eve.locator("#sheet").waitFor({ state: "hidden" });
});

scenario("a player who sits out sees their own last round as a spectator, and can get ready", async (rig) => {
  const { link, ada, bob } = await room(rig, 15);
  const eve = await rig.open(link);
  await sit(eve, "eve");
  await start(ada, bob, eve);
  await Promise.all([lose(bob), lose(eve)]);
  await shows(ada, "orders", "ada wins");
  for (const player of [ada, bob]) await player.click("#ready");
  await eventually(() => last(ada, "roster").seats.filter(({ ready }) => ready).length === 2);
  await ada.click("text=Start with those who are ready");
  await shows(eve, "facts", "15 s behind");
  assert.equal(last(eve, "round").entrants.length, 3);
  // Whoever gets ready during the countdown is dealt in.
  await eventually(() => isRunning(ada));
  await eve.keyboard.press("Enter");
  await shows(eve, "ready", "Cancel ready");
});

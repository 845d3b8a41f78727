// A tournament on the page and on the wall. The bots hardly move, so a match ends when a person or the referee ends it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { buttonIn, chooseInMenu } from "./controls.mjs";
import { LAPTOP, layoutFaults, longName, resize, SIDEWAYS_PHONE, SMALL_PHONE, textsInView } from "./layout.mjs";
import { madeUpPad, pad, pushButtons } from "./made_up_pad.mjs";
import { press, retype, shows, sit } from "./page.mjs";
import { paintedBoards, watchPainting } from "./painting.mjs";
import { scenario } from "./scenario.mjs";
import { eventually } from "./waiting.mjs";

const ON_A_LAPTOP = { viewport: LAPTOP, isUnobserved: true };
const ON_A_PHONE = { viewport: SMALL_PHONE, isMobile: true, hasTouch: true, isUnobserved: true };
const PHONES = [SMALL_PHONE, SIDEWAYS_PHONE];

const slowBots = (rig, link, name, count = 1) => rig.run(`bot ${link} --name ${name} --count ${count} --level 1 --pps 0.01`);
const matchIn = (page, words) => page.locator("#sheet .bracket").getByRole("button", { name: words });
const focusedLabel = (page) => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);

async function clickInSheet(page, ...labels) {
  for (const label of labels) await buttonIn(page, "sheet", label).click();
}

async function chooseFormat(page, format) {
  await chooseInMenu(page, "Options");
  assert.equal(await page.getByLabel("Seeds").count(), 0);
  await page.getByLabel("Format").selectOption(format);
  await page.getByLabel("Seeds").selectOption("leaders_order");
  await retype(page.getByLabel("Seats", { exact: true }), "16");
  await retype(page.getByLabel("Final first to"), "2");
  await retype(page.getByLabel("Time to get ready"), "600");
  await clickInSheet(page, "Apply");
  await page.locator("#sheet").waitFor({ state: "hidden" });
}

scenario("a knockout calls its players, obeys its referee, survives a restart and ends on a podium", async (rig) => {
  const home = { LINEFEUD_HOME: rig.environment().LINEFEUD_HOME };
  const address = await rig.serve("", home);
  const link = `http://${address}/r/main`;
  const [ada, bob, wall] = await Promise.all([rig.open(link, ON_A_LAPTOP), rig.open(link, ON_A_PHONE), rig.open(`${link}?wall`, ON_A_LAPTOP, watchPainting)]);
  await sit(ada, "ada");
  await chooseFormat(ada, "knockout");
  slowBots(rig, link, "cat");
  await shows(ada, "seats", "cat");
  await sit(bob, "<b>bob");
  slowBots(rig, link, "dan");
  await shows(ada, "next-step", /With 4 players it takes about \d+ minutes/);
  await buttonIn(ada, "seats", "Seed <b>bob higher").click();
  await shows(bob, "seats", /1\.ada.*2\.<b>bob.*3\.cat.*4\.dan/);
  assert.deepEqual(await layoutFaults(ada, [SMALL_PHONE, LAPTOP], "tournament, seeds"), []);
  await resize(ada, LAPTOP);

  await buttonIn(bob, "orders", "Practise").tap();
  await buttonIn(ada, "orders", "Start with all who are seated").click();
  await shows(bob, "next-match", /Semi-final: you play cat, first to 1\. Press Ready within \d+ s/);
  await bob.locator("body:not(.playing) #lobby").waitFor();
  assert.match(await bob.title(), /Your match/);
  await Promise.all([shows(wall, "wall-bracket", /ada.*dan.*<b>bob.*cat/), shows(wall, "wall-calls", /^<b>bobcalled, \d+ s$/), shows(bob, "tournament", "Waits for <b>bob")]);
  assert.deepEqual([...await layoutFaults(bob, PHONES, "tournament, called"), ...await layoutFaults(wall, [LAPTOP], "wall, a bracket")], []);
  // The other match fills the wall, which still says who is missing.
  await shows(wall, "status", /^<b>bob must get ready within \d+ s$/);
  await bob.tap("#ready");
  await shows(ada, "facts", "Semi-final, first to 1");
  await shows(wall, "glimpses", /ada0–0dan.*<b>bob0–0cat/);
  await eventually(async () => (await paintedBoards(wall, "glimpses")).some(({ texts }) => texts.includes("ada")));
  assert.deepEqual(await layoutFaults(wall, [LAPTOP], "wall, two matches"), []);

  await chooseInMenu(ada, "Concede this round");
  await shows(ada, "next-match", "Third place: you wait for the loser of <b>bob v cat.");
  await buttonIn(ada, "tournament", "Watch").click();
  await ada.locator("#lobby").waitFor({ state: "hidden" });
  await shows(ada, "next-match", "you wait for");
  await buttonIn(ada, "tournament-bar", "Stop watching").click();
  await buttonIn(ada, "tournament", "Referee").click();
  await clickInSheet(ada, "Pause the match");
  await shows(bob, "status", "Paused by the referee");
  assert.equal(await buttonIn(bob, "play-buttons", "Resume").count(), 0);

  // The wrong player has won, and the referee thinks twice before putting that right.
  await matchIn(ada, "ada 0–1 dan").click();
  for (const answer of ["No", "Yes"]) {
    await clickInSheet(ada, "Set the score", "One more for ada", "One less for dan");
    await buttonIn(ada, "sheet", "Set this score").dblclick();
    await shows(ada, "sheet", "ada 0–1 dan becomes ada 1–0 dan. Nothing else is undone.");
    await clickInSheet(ada, answer);
    await matchIn(ada, answer === "No" ? "ada 0–1 dan" : "ada 1–0 dan").click();
  }
  await clickInSheet(ada, "Replay of round 1");
  await ada.locator("#viewer").waitFor();

  rig.server.kill("SIGKILL");
  await once(rig.server, "exit");
  rmSync(join(home.LINEFEUD_HOME, "replays"), { recursive: true, force: true });
  await rig.run(`serve --bind 127.0.0.1 --port ${address.split(":")[1]}`, undefined, home).firstLine;
  await ada.reload();
  await shows(ada, "next-match", "Final: you wait for the winner of <b>bob v cat.");
  await press(ada, "b");
  await eventually(async () => (await focusedLabel(ada)).startsWith("Final"));
  await matchIn(ada, "ada 1–0 dan").click();
  await clickInSheet(ada, "Replay of round 1");
  await shows(ada, "sheet", "There is no replay: that round's file is no longer on the server.");
  await clickInSheet(ada, "Back");
  await matchIn(ada, "bob v cat").click();
  await clickInSheet(ada, "Walk-over for <b>bob");
  await shows(ada, "next-match", /you play <b>bob.*Press Enter/);
  // The call has closed the bracket.
  await ada.locator("#sheet").waitFor({ state: "hidden" });
  await press(ada, "b");
  await matchIn(ada, /^Final/).click();
  await clickInSheet(ada, "Set the score", "One more for ada", "Set this score");
  await matchIn(ada, /^Final: ada 1–0/).waitFor();
  await matchIn(ada, /Third place.*playing/).click();
  await clickInSheet(ada, "Walk-over for cat", "Yes", "Ready");
  await shows(bob, "next-match", /you play ada.*Press Ready/);
  await bob.tap("#ready");
  await shows(wall, "set-score", /ada1<b>bob0Final, match point/);
  await shows(ada, "facts", "Final");
  await chooseInMenu(bob, "Concede this round");

  await Promise.all([shows(wall, "wall-podium", /<b>bob2ndada1stcat3rd4thdan/), shows(bob, "tournament", "ada wins the tournament."), shows(ada, "standings", /Tournamentswonada1/)]);
  assert.deepEqual([...await layoutFaults(bob, PHONES, "tournament, podium"), ...await layoutFaults(wall, [LAPTOP], "wall, a podium")], []);
  assert.equal(await wall.locator("#set-score").textContent(), "");
  await ada.click("header a");
  await shows(ada, "standings", /Tournamentswonada1/);
  rig.forgiveLostSockets();
});

scenario("a latecomer is offered Ready only while they have a match to play", async (rig) => {
  const link = `http://${await rig.serve()}/r/main`;
  const [ada, eve] = await Promise.all([rig.open(link, ON_A_LAPTOP), rig.open(link, ON_A_PHONE)]);
  await sit(ada, "ada");
  await chooseFormat(ada, "knockout");
  slowBots(rig, link, "cat", 2);
  await shows(ada, "next-step", "With 3 players");
  await buttonIn(ada, "orders", "Start with all who are seated").click();
  await shows(ada, "next-match", "Final: you wait");

  await eve.fill("#name", "eve");
  await eve.press("#name", "Enter");
  await shows(eve, "next-match", "The tournament began without you.");
  assert.equal(await eve.isVisible("#ready"), false);
  await chooseInMenu(ada, "Players");
  await ada.locator("#sheet li", { hasText: "eve" }).getByRole("button").click();
  await clickInSheet(ada, "Put in an unplayed bye");
  await Promise.all([shows(eve, "next-match", "Semi-final: you play ada"), shows(eve, "ready", "Ready")]);

  // The call has closed the sheet.
  await shows(ada, "next-match", "Semi-final: you play eve");
  await ada.locator("#sheet").waitFor({ state: "hidden" });
  await press(ada, "b");
  await matchIn(ada, "ada v eve").click();
  await clickInSheet(ada, "Remove eve", "Yes");
  await shows(eve, "chat", "removed eve from the tournament");
  await eve.locator("#ready").waitFor({ state: "hidden" });
});

for (const [format, count] of [["double_knockout", 16], ["round_robin", 6]]) {
  scenario(`a ${format.replace("_", " ")} fits every screen, and is worked with the arrows and with a gamepad`, async (rig) => {
    const link = `http://${await rig.serve()}/r/main`;
    const [ada, zoe, wall] = await Promise.all([rig.open(link, ON_A_LAPTOP, madeUpPad), rig.open(link, ON_A_LAPTOP), rig.open(`${link}?wall`, ON_A_LAPTOP)]);
    await sit(ada, longName("A"));
    await chooseFormat(ada, format);
    slowBots(rig, link, longName("B").slice(0, 16), count - 2);
    await shows(ada, "next-step", `With ${count - 1} players`);
    // The first seed meets the last, who never gets ready.
    await sit(zoe, "zoe");
    await shows(ada, "next-step", `With ${count} players`);
    await buttonIn(ada, "orders", "Start with all who are seated").click();
    await shows(wall, "wall-bracket", longName("A"));
    assert.deepEqual([...await layoutFaults(wall, [LAPTOP], `wall, ${format}`), ...await layoutFaults(ada, [LAPTOP, ...PHONES], `${format}, lobby`)], []);

    await resize(ada, SMALL_PHONE);
    await buttonIn(ada, "tournament-bar", "Bracket").click();
    await eventually(async () => (await textsInView(ada.locator(".bracket .own"))).length > 0);
    assert.deepEqual(await layoutFaults(ada, [...PHONES, LAPTOP], format), []);
    if (format === "round_robin") await shows(ada, "sheet", "Ties go by");

    await press(ada, "b", "b");
    const own = await focusedLabel(ada);
    assert.ok(own.includes(longName("A")), own);
    await press(ada, "ArrowDown");
    assert.ok(!(await focusedLabel(ada)).includes(longName("A")));
    await pad(ada, "plugIn");
    await pushButtons(ada, "Up", "A");
    await ada.locator("#sheet[data-kind=match]").filter({ hasText: longName("A") }).waitFor();
    assert.deepEqual(await layoutFaults(ada, [SMALL_PHONE], `${format}, a match`), []);
    await pushButtons(ada, "B", "B");

    await buttonIn(ada, "orders", "End the tournament").click();
    await clickInSheet(ada, "Yes");
    await shows(ada, "tournament", "ended without a winner");
    await shows(wall, "wall-seats", longName("A"));
  }, { inFirefox: format === "round_robin" });
}

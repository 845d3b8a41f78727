// Leading a room on the page, being led there, and what the page says of how a round ended.

import assert from "node:assert/strict";
import { once } from "node:events";
import { buttonIn, chooseInMenu } from "./controls.mjs";
import { isRunning, last, retype, shows, sit } from "./page.mjs";
import { paintedBoards, watchPainting } from "./painting.mjs";
import { scenario } from "./scenario.mjs";
import { eventually } from "./waiting.mjs";

const LAPTOP = { viewport: { width: 1366, height: 650 } };
const PHONE = { viewport: { width: 360, height: 560 }, isMobile: true, hasTouch: true };

const lineOf = (page, name) => page.locator("#sheet li", { hasText: name });
const sheetCloses = (page) => page.locator("#sheet").waitFor({ state: "hidden" });
const namesIn = (page, list) => last(page, "roster")[list].map(({ name }) => name);

/** Seats each in turn, so that the first leads. */
async function seated(rig, address, ...names) {
  const pages = [];
  for (const name of names) {
    pages.push(await rig.open(`${address}/r/main`));
    await sit(pages.at(-1), name);
  }
  return pages;
}

async function openPerson(page, name) {
  await chooseInMenu(page, "Players");
  await lineOf(page, name).getByRole("button").click();
  await shows(page, "sheet-title", name);
}

async function order(page, name, label) {
  await openPerson(page, name);
  await buttonIn(page, "sheet", label).click();
}

/** A line stays a draft while the server is silent, as it may be on a busy machine. */
async function say(page, text) {
  await page.click("#draft");
  await page.keyboard.type(text);
  await eventually(async () => {
    await page.keyboard.press("Enter");
    return (await page.inputValue("#draft")) === "";
  });
}

/** Returns the address, and a function that kills the server and starts it again with its files and its port. */
async function restartable(rig) {
  const { LINEFEUD_HOME } = rig.environment();
  const address = await rig.serve("", { LINEFEUD_HOME });
  async function restart() {
    rig.server.kill("SIGKILL");
    await once(rig.server, "exit");
    rig.server = rig.run(`serve --bind 127.0.0.1 --port ${address.split(":")[1]}`, undefined, { LINEFEUD_HOME });
    await rig.server.firstLine;
  }
  return [address, restart];
}

/** Fails unless the headline is the first thing in the result, and nothing hides any corner of it. */
async function assertHeadlineLeads(page, text) {
  await shows(page, "result", text);
  const seen = await page.locator("#result").evaluate((panel) => {
    const headline = panel.firstElementChild;
    const { left, right, top, bottom } = headline.getBoundingClientRect();
    const corners = [left + 2, right - 2].flatMap((x) => [top + 2, bottom - 2].map((y) => document.elementFromPoint(x, y)));
    return { text: headline.textContent, isInView: corners.every((each) => each === headline), overflows: panel.scrollHeight > panel.clientHeight };
  });
  assert.deepEqual(seen, { text, isInView: true, overflows: true });
}

scenario("during a round a leader kicks and bans a spectator, who reads why and what works next", async (rig) => {
  const address = await rig.serve();
  const [ada, eve] = await seated(rig, address, "ada", "eve");
  await buttonIn(eve, "orders", "Watch instead").click();
  rig.run(`bot ${address} --name bob --pps 0.01`);
  await ada.click("#ready");
  await eventually(() => isRunning(ada));

  await order(ada, "eve", "Kick");
  await shows(eve, "farewell", "The leader has removed you from the room; you may join again.");
  await eventually(() => namesIn(ada, "watchers").length === 0);
  await buttonIn(eve, "farewell", "Join again").click();
  await shows(ada, "facts", "1 watching: eve");
  await eve.locator("#farewell").waitFor({ state: "hidden" });

  await order(ada, "eve", "Ban");
  await shows(eve, "farewell", "The leader has banned you from this room.");
  await eve.reload();
  await shows(eve, "farewell", "The leader has banned you from this room.");
  assert.equal(await eve.locator("#farewell button, #entry").filter({ visible: true }).count(), 0);
  await eve.click("#farewell >> text=All rooms");
  await shows(eve, "rooms", "in a round");
  assert.deepEqual(namesIn(ada, "watchers"), []);
});

scenario("a player who is kicked or banned no longer sees their seat, and a reload does not take it again", async (rig) => {
  const [ada, bob] = await seated(rig, await rig.serve(), "ada", "bob");
  const assertNoSeat = async () => assert.equal(await bob.locator("#lobby, #ready, #main-keys").filter({ visible: true }).count(), 0);
  await order(ada, "bob", "Kick");
  await shows(bob, "farewell", "you may join again");
  await assertNoSeat();
  await bob.reload();
  await shows(ada, "facts", "1 watching: bob");
  assert.deepEqual(namesIn(ada, "seats"), ["ada"]);

  await buttonIn(bob, "entry", "Play").click();
  await shows(ada, "seats", "bob");
  await order(ada, "bob", "Ban");
  await shows(bob, "farewell", "banned you");
  await assertNoSeat();
});

scenario("conceding keeps the seat and is called a forfeit, and the leader has the controls as the set goes on", async (rig) => {
  const address = await rig.serve();
  const [ada] = await seated(rig, address, "ada");
  await chooseInMenu(ada, "Options");
  await retype(ada.getByLabel("First to"), "2");
  await ada.keyboard.press("Enter");
  await sheetCloses(ada);
  rig.run(`bot ${address} --name bob --pps 0.01`);
  await ada.click("#ready");
  await eventually(() => isRunning(ada));
  await ada.keyboard.press("Escape");
  await buttonIn(ada, "sheet", "Concede this round").click();
  await shows(ada, "status", "bob wins · you forfeited · the set goes on");
  await shows(ada, "result", /bob1 of 2.*ada forfeited0 of 2/);
  await chooseInMenu(ada, "Players");
  await lineOf(ada, "bob").getByText("Manage").waitFor();

  // The next countdown takes the sheet away.
  await shows(ada, "status", "Starting in");
  await sheetCloses(ada);
  await eventually(() => isRunning(ada));
  assert.deepEqual(namesIn(ada, "seats"), ["ada", "bob"]);
  await order(ada, "bob", "Kick");
  await shows(ada, "result", /^ada wins.*bob forfeited/);
  assert.deepEqual(namesIn(ada, "seats"), ["ada"]);
});

scenario("a leader balances teams, is asked before starting uneven ones, and ends a round and a set without a result", async (rig) => {
  const address = await rig.serve();
  const [ada] = await seated(rig, address, "ada");
  await chooseInMenu(ada, "Options");
  await ada.getByLabel("Format").selectOption("teams");
  await retype(ada.getByLabel("First to"), "2");
  await ada.keyboard.press("Enter");
  await sheetCloses(ada);
  rig.run(`bot ${address} --name bob --count 2 --pps 0.01`);
  await eventually(() => last(ada, "roster").seats.filter(({ ready }) => ready).length === 2);
  await buttonIn(ada, "orders", "Balance the teams by rating").click();
  await shows(ada, "chat", "The leader balanced the teams by rating.");

  for (const what of ["round", "set"]) {
    await buttonIn(ada, "orders", "Start with those who are ready").click();
    await shows(ada, "sheet", /The teams are uneven: (2 against 1|1 against 2)\./);
    await buttonIn(ada, "sheet", "Yes").click();
    await eventually(() => isRunning(ada));
    await chooseInMenu(ada, `End this ${what}`, "Yes");
    await shows(ada, "chat", `The leader ended the ${what} without a result.`);
    await eventually(() => !isRunning(ada) && last(ada, "roster").seats.filter(({ ready }) => ready).length === 2);
  }
  assert.equal(last(ada, "outcome"), undefined);
});

scenario("muting hides one person's lines on one screen, until it is undone", async (rig) => {
  const [ada, bob, cyd] = await seated(rig, await rig.serve(), "ada", "bob", "cyd");
  await say(cyd, "before");
  await shows(bob, "lines", "cyd: before");
  await order(bob, "cyd", "Mute, on this screen");
  await shows(bob, "seats", /cyd.*muted/);
  await say(cyd, "after");
  await shows(ada, "lines", "cyd: after");
  await say(ada, "last");
  await shows(bob, "lines", "ada: last");
  assert.doesNotMatch(await bob.textContent("#lines"), /cyd:/);
  await order(bob, "cyd", "Unmute");
  await shows(bob, "lines", /cyd: before.*cyd: after.*ada: last/);
});

scenario("refused options stay in their sheet with the reason, and a guest reads them all", async (rig) => {
  // Otherwise the bots would start without a leader who takes her time.
  const address = await rig.serve("--min-players 4");
  const [ada] = await seated(rig, address, "ada");
  rig.run(`bot ${address} --count 2`);
  await shows(ada, "seats-title", "3 of 8");
  await buttonIn(ada, "orders", "Options").click();
  const labels = await ada.locator("#sheet .options b").allTextContents();
  await retype(ada.getByLabel("First to"), "3");
  await retype(ada.getByLabel("Seats"), "2");
  await buttonIn(ada, "sheet", "Apply").click();
  await shows(ada, "sheet", "That is fewer seats than are taken");
  assert.deepEqual([await ada.getByLabel("First to").inputValue(), await ada.getByLabel("Seats").inputValue()], ["3", "2"]);
  await retype(ada.getByLabel("Seats"), "5");
  await ada.keyboard.press("Enter");
  await sheetCloses(ada);
  await Promise.all([shows(ada, "seats-title", "3 of 5"), shows(ada, "facts", "first to 3")]);

  const eve = await rig.open(`${address}/r/main`);
  await buttonIn(eve, "orders", "Options").click();
  await shows(eve, "sheet", /Only the leader can change these.*First to3.*Seats5/);
  assert.deepEqual(await eve.locator("#sheet .options b").allTextContents(), labels);
  assert.equal(await eve.locator("#sheet .options small", { hasText: /\w.*\.$/ }).count(), labels.length);
  assert.equal(await eve.locator("#sheet-body").locator("input, select, button").count(), 0);
}, { inFirefox: true });

scenario("a room without spectators asks for a name, and offers no way to watch", async (rig) => {
  const address = await rig.serve();
  const [ada] = await seated(rig, address, "ada");
  await buttonIn(ada, "orders", "Watch instead").waitFor();
  await buttonIn(ada, "orders", "Options").click();
  await ada.getByLabel("Spectators").selectOption("false");
  await buttonIn(ada, "sheet", "Apply").click();
  await sheetCloses(ada);

  const bob = await rig.open(`${address}/r/main`);
  await shows(bob, "farewell", "type a name to play");
  await bob.keyboard.type("bob\n");
  await shows(bob, "seats", /ada.*bob/);
  await chooseInMenu(bob);
  await buttonIn(bob, "sheet", "Players").waitFor();
  for (const page of [ada, bob]) assert.equal(await page.getByText("Watch instead").count(), 0);
});

scenario("a restart closes a Manage sheet, a round that it ends is said to be lost, and an overlay tells of a stop", async (rig) => {
  const [address, restart] = await restartable(rig);
  const [ada, bob] = await seated(rig, address, "ada", "bob");
  for (const page of [ada, bob]) await page.click("#ready");
  await eventually(() => isRunning(ada));
  await openPerson(ada, "bob");
  await restart();
  await sheetCloses(ada);
  for (const page of [ada, bob]) await shows(page, "lines", "The round broke off while the link was down. The server may have restarted.");

  const overlay = await rig.open(`${address}/r/main?overlay`);
  for (const page of [ada, bob]) await page.click("#ready");
  await eventually(() => isRunning(overlay));
  rig.server.kill("SIGTERM");
  await shows(overlay, "status", "The server is stopping");
  rig.forgiveLostSockets();
});

scenario("in a round of 30 the director takes over from a picked player who goes out, and the result leads with its winner", async (rig) => {
  const address = await rig.serve("--seats 30 --min-players 30");
  const eve = await rig.open(`${address}/r/main`, LAPTOP, watchPainting);
  const bots = (name, count) => rig.run(`bot ${address} --name ${name} --count ${count} --level 1 --pps 0.01`);
  const picked = bots("picked", 1);
  await shows(eve, "seats", "picked");
  const early = bots("early", 18);
  await shows(eve, "seats-title", "19 of 30");
  const late = bots("late", 10);
  bots("winner", 1);
  const largeNames = async () => (await paintedBoards(eve)).filter(({ texts }) => texts.includes("NEXT"))
    .map(({ texts }) => texts.join(" ").match(/picked|early|late|winner/)[0]);
  await eventually(() => isRunning(eve));
  await eve.click("#ranking td >> text=picked");
  await shows(eve, "status", "You pick the focus");
  await eventually(async () => (await largeNames())[0] === "picked");

  picked.kill("SIGINT");
  await shows(eve, "ranking", "29 left");
  await eventually(async () => !(await eve.textContent("#status")).includes("You pick") && !(await largeNames()).includes("picked"));
  early.kill("SIGINT");
  await shows(eve, "ranking", "11 left");
  await eventually(async () => /^(late|winner),(late|winner)$/.test((await largeNames()).join()), "two living boards to be the large ones");

  // A laptop has room for every place, and the headline must lead also where they overflow.
  await eve.setViewportSize({ width: 780, height: 300 });
  late.kill("SIGINT");
  await assertHeadlineLeads(eve, "winner wins");
});

scenario("on a phone the result of 8 players leads with its winner", async (rig) => {
  const address = await rig.serve("--min-players 8");
  const phone = await rig.open(`${address}/r/main`, PHONE);
  rig.run(`bot ${address} --name winner --pps 0.01`);
  const others = rig.run(`bot ${address} --count 7 --pps 0.01`);
  await eventually(() => isRunning(phone));
  others.kill("SIGINT");
  await assertHeadlineLeads(phone, "winner wins");
});

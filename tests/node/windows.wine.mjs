// The Windows build under Wine, with the Linux build and a browser. `.ci/wine` prepares Wine and runs this.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { dropUntilOver, downloaded, isRunning, last, shows, sit } from "./page.mjs";
import { BINARY } from "./programs.mjs";
import { scenario } from "./scenario.mjs";
import { eventually } from "./waiting.mjs";

const WINDOWS_BINARY = process.env.LINEFEUD_WINDOWS_BINARY;
const EVENTS = { "Ctrl-C": 0, "Ctrl-Break": 1, "a closed window": 2, "a logoff": 5, "a shutdown": 6 };

const onWindows = (path) => `Z:${path.replaceAll("/", "\\")}`;
const send = (event) => execFileSync("wine", ["console_event.exe", String(EVENTS[event])], { stdio: "ignore" });
const exitCodeOf = async (child) => (await eventually(() => child.exitCode !== null && [child.exitCode], "its end"))[0];
const replaysIn = (home) => readdirSync(home, { recursive: true }).filter((file) => file.endsWith(".replay")).map((file) => join(home, file));
const report = (program, ...words) => JSON.parse(execFileSync(program, [...words, "--json"], { encoding: "utf8" }));

function newHome(rig) {
  const home = rig.environment().LINEFEUD_HOME;
  // A server that waited for a round would outlast the test.
  writeFileSync(join(home, "server.toml"), "[limits]\nstop_seconds = 3600");
  return home;
}

const runOnWindows = (rig, command, home = newHome(rig)) => rig.run([WINDOWS_BINARY, ...command.split(" ")], "wine", { LINEFEUD_HOME: onWindows(home) });

async function serveOnWindows(rig, home, port = 0) {
  const server = runOnWindows(rig, `serve --bind 127.0.0.1 --port ${port}`, home);
  return { server, address: (await server.firstLine).replace("listening on ws://", "") };
}

/** Ada, in a browser, against bob, in a Linux terminal, once their round is running. */
async function startRound(rig, address) {
  const ada = await rig.open(`${address}/r/main`);
  await sit(ada, "ada");
  const bob = rig.terminal(`join ${address} --name bob --ready`);
  await shows(ada, "seats", "bob");
  await ada.keyboard.press("Enter");
  await eventually(() => isRunning(ada));
  return { ada, bob };
}

scenario("it serves a round to a Linux terminal and a browser, and has the result after a restart", async (rig) => {
  const home = newHome(rig);
  const { server, address } = await serveOnWindows(rig, home);
  const { ada, bob } = await startRound(rig, address);
  send("Ctrl-C");
  await eventually(() => server.log.includes("stopping once the running rounds are over"));
  await dropUntilOver(ada);
  assert.equal(await exitCodeOf(server), 0);
  assert.deepEqual(replaysIn(home).map((file) => report(BINARY, "replay", file).winners), [["bob"]]);

  await serveOnWindows(rig, home, address.split(":")[1]);
  await bob.waitFor("All time: bob 1, ada 0");
  const page = await rig.open(address);
  await shows(page, "standings", /All time.*bob11.*ada01/);
  rig.forgiveLostSockets();
});

scenario("a browser downloads its replay, and a kill loses no result that was stored", async (rig) => {
  const home = newHome(rig);
  const { server, address } = await serveOnWindows(rig, home);
  const { ada, bob } = await startRound(rig, address);
  await dropUntilOver(ada);
  await Promise.all([shows(ada, "result", "bob wins"), bob.waitFor("bob wins")]);
  assert.deepEqual((await downloaded(ada, () => ada.keyboard.press("v"))).winners, ["bob"]);
  await shows(await rig.open(address), "standings", /All time.*bob11.*ada01/);
  execFileSync("wine", ["taskkill", "/f", "/im", "linefeud.exe"], { stdio: "ignore" });
  await exitCodeOf(server);
  await shows(await rig.open((await serveOnWindows(rig, home)).address), "standings", /All time.*bob11.*ada01/);
  rig.forgiveLostSockets();
});

scenario("it plays as a bot on a Linux server, and verifies that server's replay", async (rig) => {
  const home = newHome(rig);
  const address = await rig.serve("", { LINEFEUD_HOME: home });
  rig.run(`bot ${address} --name bob --level 1 --pps 0.01`);
  const bot = runOnWindows(rig, `bot ${address} --name ada --level 4 --pps 20 --rounds 1 --json`);
  const result = JSON.parse(await bot.firstLine);
  assert.deepEqual(result.winners, ["ada"]);
  assert.ok(result.players[0].attack > 0);
  assert.equal(await exitCodeOf(bot), 0);
  const replay = await eventually(() => replaysIn(home)[0]);
  assert.deepEqual(report("wine", WINDOWS_BINARY, "replay", onWindows(replay)), result);
});

scenario("it plays the pinned replays to their pinned results", async () => {
  const replays = replaysIn(fileURLToPath(new URL("../replays", import.meta.url)));
  assert.ok(replays.length > 0);
  for (const replay of replays) {
    assert.deepEqual(report("wine", WINDOWS_BINARY, "replay", onWindows(replay)), JSON.parse(readFileSync(replay.replace(/replay$/, "json"))));
  }
});

for (const events of [["a closed window"], ["a logoff"], ["a shutdown"], ["Ctrl-Break", "a closed window"]]) {
  scenario(`after ${events.join(" and ")} in a round, the server says goodbye at once and keeps its results`, async (rig) => {
    const home = newHome(rig);
    const { server, address } = await serveOnWindows(rig, home);
    const { ada, bob } = await startRound(rig, address);
    await dropUntilOver(ada);
    rig.run(`bot ${address} --room den --count 2 --pps 0.01`);
    await eventually(() => report(BINARY, "list", address).servers[0].rooms.some(({ name, playing }) => name === "den" && playing));
    events.forEach(send);
    await bob.waitFor("the server has stopped");
    assert.equal(await exitCodeOf(server), 0);
    await shows(await rig.open((await serveOnWindows(rig, home)).address), "standings", /All time.*bob11.*ada01/);
    rig.forgiveLostSockets();
  });
}

scenario("a host whose window closes says goodbye", async (rig) => {
  const probe = await serveOnWindows(rig, newHome(rig));
  send("Ctrl-C");
  await exitCodeOf(probe.server);
  const command = [WINDOWS_BINARY, ...`host --name ada --bind 127.0.0.1 --port ${probe.address.split(":")[1]}`.split(" ")];
  // Wine's console garbles the screen, so only the guest's is read.
  rig.terminal(command, { LINEFEUD_HOME: onWindows(newHome(rig)) }, "wine");
  await eventually(() => fetch(`http://${probe.address}/api/rooms`).then(async (reply) => (await reply.text()).includes("ada"), () => false));
  const bob = rig.terminal(`join ${probe.address} --name bob`);
  await bob.waitFor("2 of 8 seats");
  send("a closed window");
  await bob.waitFor("closed the server");
});

scenario("a second server cannot share the first one's port", async (rig) => {
  const port = (await serveOnWindows(rig, newHome(rig))).address.split(":")[1];
  const second = runOnWindows(rig, `serve --bind 127.0.0.1 --port ${port}`);
  assert.equal(await exitCodeOf(second), 1);
  await eventually(() => second.log.includes(`port ${port} is in use`));
});

// Like Windows under VS Code, Wine's console makes up a release for each key that its terminal sends.
scenario("a space that is held for a second drops two pieces at most, and Ctrl-C quits", async (rig) => {
  const address = await rig.serve("--min-players 1");
  const eve = await rig.open(`${address}/r/main`);
  const command = [WINDOWS_BINARY, ...`join ${address} --name ada`.split(" ")];
  const ada = rig.terminal(command, { LINEFEUD_HOME: onWindows(newHome(rig)) }, "wine");
  // Wine's console stands still for seconds at its first key, so that one must come before the round.
  await eventually(() => last(eve, "roster")?.seats.length === 1 && ada.text().includes("ada"));
  ada.press("Enter");
  await eventually(() => isRunning(eve));
  // One command to tmux keeps the gaps as short as a keyboard's.
  ada.press(...[0.5, ...Array(15).fill(0.033)].flatMap((seconds) => ["Space", ";", "run-shell", "-d", String(seconds), ";", "send-keys"]), "Space");
  ada.press("s");
  const board = await eventually(() => last(eve, "board")?.falling?.cells.some(([x]) => x === 0) && last(eve, "board"));
  assert.equal(board.stats.pieces, 2);
  ada.press("C-c");
  await eventually(() => last(eve, "roster").seats.length === 0);
});

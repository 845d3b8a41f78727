// Runs the binary, terminals in tmux, and pages in Chromium. All of it ends with the test.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const BINARY = process.env.LINEFEUD_BINARY ?? fileURLToPath(new URL("../../target/debug/linefeud", import.meta.url));
const PATIENCE_MS = 40_000;

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] });
}

export async function eventually(look, what = look.toString()) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(20)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`gave up waiting for ${what}`);
}

export class Rig {
  #undo = [];
  /** What the pages have complained of. */
  errors = [];

  constructor(browser) {
    this.browser = browser;
  }

  async end() {
    for (const undo of this.#undo.reverse()) await undo();
  }

  environment() {
    const home = mkdtempSync(join(tmpdir(), "linefeud-"));
    this.#undo.push(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
    return { ...process.env, LINEFEUD_HOME: home, LINEFEUD_NO_LAN: "1", NO_COLOR: "1", LANG: "C.UTF-8" };
  }

  run(command, program = BINARY, variables = {}) {
    const child = spawn(program, command.split(" ").filter(Boolean), { env: { ...this.environment(), ...variables }, stdio: ["ignore", "pipe", "pipe"] });
    child.log = "";
    child.stderr.on("data", (text) => (child.log += text));
    child.firstLine = once(createInterface(child.stdout), "line").then(([line]) => line);
    this.#undo.push(() => child.kill("SIGKILL"));
    return child;
  }

  async serve(flags = "", variables = {}) {
    this.server = this.run(`serve --bind 127.0.0.1 --port 0 ${flags}`, BINARY, variables);
    return (await this.server.firstLine).replace("listening on ws://", "");
  }

  terminal(command, variables = {}) {
    const env = { ...this.environment(), ...variables };
    const tmux = (...words) => execFileSync("tmux", ["-S", join(env.LINEFEUD_HOME, "tmux"), "-f", "/dev/null", ...words], { env, encoding: "utf8" });
    tmux("new-session", "-d", "-x", "80", "-y", "24", BINARY, ...command.split(" "));
    this.#undo.push(() => tmux("kill-server"));
    const text = () => tmux("capture-pane", "-p");
    return { text, press: (...keys) => tmux("send-keys", ...keys), waitFor: (words) => eventually(() => text().includes(words), words) };
  }

  /** A loopback proxy that can delay and cut. After `slowDown`, connecting takes a round trip too, as on a real link. */
  async proxy(address, roundTripMs = 0) {
    const sockets = new Set();
    let connectingMs = 0;
    const server = createServer({ noDelay: true }, (client) => {
      const far = connect({ host: "127.0.0.1", port: address.split(":")[1], noDelay: true });
      if (connectingMs) {
        client.pause();
        setTimeout(() => client.resume(), connectingMs);
      }
      for (const [from, to] of [[client, far], [far, client]]) {
        sockets.add(from);
        from.on("data", (bytes) => setTimeout(() => to.write(bytes), roundTripMs / 2));
        from.on("close", () => setTimeout(() => to.end(), roundTripMs / 2)).on("error", () => to.destroy());
      }
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const cut = () => sockets.forEach((socket) => socket.destroy());
    this.#undo.push(() => server.close() && cut());
    const slowDown = (ms) => (roundTripMs = connectingMs = ms);
    return { address: `127.0.0.1:${server.address().port}`, cut, slowDown };
  }

  /** In a browser profile of its own. `page.heard` holds the messages that its sockets got, and `page.said` those that they sent. */
  async open(link, options = {}, script = undefined) {
    const context = await this.browser.newContext({ ignoreHTTPSErrors: true, ...options });
    this.#undo.push(() => context.close());
    const page = Object.assign(await context.newPage(), { heard: [], said: [], requested: [] });
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && this.errors.push(message.text()));
    page.on("pageerror", (error) => this.errors.push(error.stack));
    page.on("request", (request) => page.requested.push(request.url()));
    if (!options.isUnobserved) {
      page.on("websocket", (socket) => {
        page.requested.push(socket.url());
        socket.on("framereceived", ({ payload }) => page.heard.push(...JSON.parse(payload)));
        socket.on("framesent", ({ payload }) => page.said.push(...JSON.parse(payload)));
      });
    }
    if (script) await page.addInitScript(script);
    await page.goto(link.includes("://") ? link : `http://${link}`);
    return page;
  }
}

export const shows = (page, id, text) => page.locator(`#${id}`).filter({ hasText: text, visible: true }).waitFor();
export const last = (page, name) => page.heard.findLast((message) => name in message)?.[name];
export const myBoard = (page) => page.heard.findLast(({ board }) => board?.player === last(page, "welcome").you)?.board;
export const leftmost = (page) => Math.min(...myBoard(page).falling.cells.map(([x]) => x));
export const isRunning = (page) => last(page, "frame")?.stage.round?.flow === "running";

export async function sit(page, name) {
  await page.fill("#name", name);
  await page.press("#name", "Enter");
  await shows(page, "ready", "Ready");
}

export async function dropUntilOver(page) {
  await eventually(async () => {
    await page.keyboard.press("Space");
    return last(page, "outcome");
  });
}

/** The report of the replay that a click downloads. */
export async function downloaded(page, click) {
  const [download] = await Promise.all([page.waitForEvent("download"), click()]);
  return JSON.parse(execFileSync(BINARY, ["replay", await download.path(), "--json"], { encoding: "utf8" }));
}

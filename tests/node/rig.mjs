// Runs the binary, terminals in tmux, proxies, and pages in a browser. All of it ends with the test.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { onLan } from "./browsers.mjs";
import { BINARY } from "./programs.mjs";
import { startProxy } from "./proxy.mjs";
import { eventually, PATIENCE_MS } from "./waiting.mjs";
import { tap } from "./wiretap.mjs";

const LOST_SOCKET = /^(WebSocket connection|Firefox can’t establish a connection to the server at wss?:|The connection to wss?:\S+ was interrupted)/;
const LOST_REQUEST = /^Failed to load resource: net::ERR_(CONNECTION_|SOCKET_NOT_CONNECTED|EMPTY_RESPONSE)/;

/** A command is a string, or a list of words if one may hold a space. */
const wordsOf = (command) => (Array.isArray(command) ? command : command.split(" ").filter(Boolean));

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

  /** A browser reports a socket or a request that was cut or refused, whatever the page does about it. */
  forgiveLostSockets() {
    this.errors = this.errors.filter((error) => !LOST_SOCKET.test(error) && !LOST_REQUEST.test(error));
  }

  /** Chromium also reports each answer with an error's status. */
  forgiveStatus(status) {
    this.errors = this.errors.filter((error) => !error.startsWith(`Failed to load resource: the server responded with a status of ${status} `));
  }

  environment() {
    const home = mkdtempSync(join(tmpdir(), "linefeud-"));
    this.#undo.push(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
    return { ...process.env, LINEFEUD_HOME: home, LINEFEUD_NO_LAN: "1", NO_COLOR: "1", LANG: "C.UTF-8" };
  }

  run(command, program = BINARY, variables = {}) {
    const child = spawn(program, wordsOf(command), { env: { ...this.environment(), ...variables }, stdio: ["ignore", "pipe", "pipe"] });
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

  terminal(command, variables = {}, program = BINARY) {
    const defaults = this.environment();
    const env = { ...defaults, ...variables };
    const tmux = (...words) => execFileSync("tmux", ["-S", join(defaults.LINEFEUD_HOME, "tmux"), "-f", "/dev/null", ...words], { env, encoding: "utf8" });
    // The tmux server stays when the program ends, so that there is always one to stop.
    tmux("set-option", "-s", "exit-empty", "off", ";", "new-session", "-d", "-x", "80", "-y", "24", program, ...wordsOf(command));
    this.#undo.push(() => tmux("kill-server"));
    const text = () => tmux("capture-pane", "-p");
    return { text, press: (...keys) => tmux("send-keys", ...keys), waitFor: (words) => eventually(() => text().includes(words), words) };
  }

  async proxy(address, roundTripMs = 0) {
    const proxy = await startProxy(address, roundTripMs);
    this.#undo.push(proxy.close);
    return proxy;
  }

  /**
   * Opens a page in a browser profile of its own, and as on a LAN unless the link is HTTPS. `page.requested` holds the
   * URLs that it asked for, and `tap` adds what its sockets carry. The other options are those of Playwright's contexts.
   */
  async open(link, { isUnobserved, ...options } = {}, script = undefined) {
    const context = await this.browser.newContext({ ignoreHTTPSErrors: true, ...options });
    this.#undo.push(() => context.close());
    return this.#openTab(context, link, isUnobserved, script);
  }

  /** Opens another tab in the page's profile. They share `localStorage`, and both count as visible. */
  openBeside(page, link, script = undefined) {
    return this.#openTab(page.context(), link, false, script);
  }

  async #openTab(context, link, isUnobserved, script) {
    const page = Object.assign(await context.newPage(), { requested: [] });
    const complain = (error) => this.errors.push(error.stack);
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && this.errors.push(message.text()));
    page.on("pageerror", complain);
    page.on("request", (request) => page.requested.push(request.url()));
    if (!isUnobserved) this.#undo.push(await tap(page, complain));
    if (script) await page.addInitScript(script);
    const isSecure = link.startsWith("https://");
    await page.goto(isSecure ? link : onLan(link.includes("://") ? link : `http://${link}`));
    assert.equal(await page.evaluate(() => isSecureContext), isSecure, "whether the page is a secure context");
    return page;
  }
}

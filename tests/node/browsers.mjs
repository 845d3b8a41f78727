// Starts Debian's Chromium and Firefox, which can then reach nothing but loopback.

import { chromium, firefox } from "playwright-core";
import { installed } from "./programs.mjs";

/** Browsers trust 127.0.0.1 as they do HTTPS. Under this name they withhold what they withhold on a LAN. */
export const LAN_HOST = "lan.test";

/** An address or a link as a browser is given it. */
export const onLan = (link) => link.replace("127.0.0.1", LAN_HOST);
/** An address or a link as any other program is given it. */
export const onLoopback = (link) => link.replace(LAN_HOST, "127.0.0.1");

/** What is behind a browser or a page. It is no part of Playwright's API, and may move when package.json names a newer one. */
export const internalsOf = (object) => object._connection.toImpl(object);

export function launchChromium() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? installed("chromium"),
    args: ["--disable-quic", "--no-proxy-server", `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`],
    // Playwright would spare a hidden tab what a player's browser does to it.
    ignoreDefaultArgs: ["--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding"],
  });
}

const FINE_AND_HOVERING = 2 | 4;

/** These add to Playwright's, which switch off updates, telemetry and safe browsing. */
const FIREFOX_PREFERENCES = {
  "network.dns.localDomains": LAN_HOST,
  // No other name resolves, whether by DNS, over HTTPS or through a proxy.
  "network.dns.disabled": true,
  "network.dns.native_https_query": false,
  "network.dns.disableIPv6": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "app.normandy.enabled": false,
  "browser.region.network.url": "",
  "browser.topsites.contile.enabled": false,
  "dom.push.connection.enabled": false,
  "extensions.blocklist.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "network.captive-portal-service.enabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "toolkit.telemetry.server": "",
  // A headless Firefox has no mouse, and the page would take it for a phone.
  "ui.allPointerCapabilities": FINE_AND_HOVERING,
  "ui.primaryPointerCapabilities": FINE_AND_HOVERING,
};

/** Playwright expects a newer Firefox than Debian's. */
function bridgeVersions({ _browserSession: session, _connection: { _transport: transport } }) {
  // It sets each context's colour scheme with a command that this one lacks.
  const send = session.send.bind(session);
  session.send = async (method, parameters) => (method === "emulation.setMediaFeaturesOverride" ? {} : send(method, parameters));
  // It ignores a download without an id, and this one gives none.
  const receive = transport.onmessage;
  transport.onmessage = (message) => {
    if (message.method?.startsWith("browsingContext.download")) message.params.download ??= message.params.url;
    receive(message);
  };
}

export async function launchFirefox() {
  const browser = await firefox.launch({
    // This channel speaks WebDriver BiDi, and so needs no patched Firefox.
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX ?? installed("firefox-esr"),
    firefoxUserPrefs: FIREFOX_PREFERENCES,
    // Firefox then stops rather than connect to the internet, and accepts another server for its settings.
    env: { ...process.env, MOZ_DISABLE_NONLOCAL_CONNECTIONS: "1" },
  });
  bridgeVersions(internalsOf(browser));
  return browser;
}

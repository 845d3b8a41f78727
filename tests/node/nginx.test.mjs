// The files in deploy/, with a real nginx on loopback.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { fileURLToPath } from "node:url";
import { dropUntilOver, isRunning, shows, sit } from "./page.mjs";
import { BINARY } from "./programs.mjs";
import { scenario } from "./scenario.mjs";
import { eventually } from "./waiting.mjs";

const deployed = (name) => fileURLToPath(new URL(`../../deploy/${name}`, import.meta.url));
const serve = (rig) => rig.serve(`--config ${deployed("server.toml")}`);

/** A certificate for 127.0.0.1, from an authority made on the spot. Returns the variable that makes a client trust it. */
function certify(folder) {
  const request = (flags) => execFileSync("openssl", `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 ${flags}`.split(" "), { cwd: folder, stdio: "ignore" });
  request("-subj /CN=authority -keyout authority.key -out authority.pem");
  request("-subj /CN=server -CA authority.pem -CAkey authority.key -keyout privkey.pem -out fullchain.pem -addext basicConstraints=CA:FALSE -addext subjectAltName=IP:127.0.0.1");
  return { SSL_CERT_FILE: `${folder}/authority.pem` };
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function nginx(rig, servers, path) {
  const [folder, port] = [rig.environment().LINEFEUD_HOME, await freePort()];
  const trust = certify(folder);
  const site = readFileSync(deployed("nginx.conf"), "utf8")
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace(/listen \[::\].*/, "")
    .replaceAll("/etc/letsencrypt/live/games.example", folder)
    .replace(/server 127.0.0.1:4410(.*)/, (_, rest) => servers.map((address) => `server ${address}${rest}`).join(" "))
    .replace("location / ", `location ${path} `);
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${folder};`).join(" ");
  writeFileSync(`${folder}/nginx.conf`, `daemon off; master_process off; pid ${folder}/pid; events {} http { access_log off; ${scratch}\n${site}}`);
  rig.run(`-e stderr -c ${folder}/nginx.conf`, "nginx", { PATH: `${process.env.PATH}:/usr/sbin` });
  const link = `https://127.0.0.1:${port}${path}`;
  const list = (variables) => {
    try {
      return execFileSync(BINARY, ["list", link], { env: { ...rig.environment(), ...variables }, encoding: "utf8", stdio: "pipe" });
    } catch (error) {
      return error.stderr;
    }
  };
  await eventually(() => list(trust).includes("dojo"));
  return { link, trust, list };
}

scenario("a browser and a terminal play a round through nginx, over TLS and under a path", async (rig) => {
  const { link, trust, list } = await nginx(rig, [await serve(rig)], "/games/blocks/");
  assert.match(list(certify(rig.environment().LINEFEUD_HOME)), /its certificate is not signed by anyone whom this machine trusts/);
  const ada = await rig.open(link);
  await ada.click("#rooms >> text=main");
  await sit(ada, "ada");
  const bob = rig.terminal(`join ${ada.url()} --name bob --ready`, trust);
  await shows(ada, "seats", "bob");
  await ada.keyboard.press("Enter");
  await eventually(() => isRunning(ada));
  await dropUntilOver(ada);
  await Promise.all([shows(ada, "result", "bob wins"), bob.waitFor("bob wins")]);
  assert.deepEqual(ada.requested.filter((url) => !url.replace("wss:", "https:").startsWith(link)), []);
  rig.server.kill("SIGKILL");
  await eventually(() => list(trust).includes("the server behind it is down"));
  rig.forgiveLostSockets();
  rig.forgiveStatus(502);
});

scenario("nginx spreads rooms over two servers, and keeps each room on one", async (rig) => {
  const servers = [await serve(rig), await serve(rig)];
  const { link, trust } = await nginx(rig, servers, "/");
  rig.run(`bot ${link} --room hall --count 60 --per-room 2 --pps 0.1`, BINARY, trust);
  const rooms = await eventually(async () => {
    const listings = await Promise.all(servers.map(async (address) => (await fetch(`http://${address}/api/rooms`)).json()));
    const halls = listings.map((listing) => listing.rooms.filter((room) => room.name.startsWith("hall")));
    return halls.flat().reduce((sum, room) => sum + room.players, 0) === 60 && halls;
  });
  assert.ok(rooms.every((halls) => halls.length > 0));
  assert.deepEqual(rooms.flat().map((room) => room.players), Array(30).fill(2));
});

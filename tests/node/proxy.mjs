// A proxy on loopback that makes a link slow, cuts it, and counts what crosses it.

import { once } from "node:events";
import { connect, createServer } from "node:net";

export async function startProxy(address, roundTripMs) {
  const sockets = new Set();
  const bytes = { toServer: 0, toClient: 0 };
  let [connectingMs, isDown] = [0, false];

  function pass(from, to, direction) {
    sockets.add(from);
    from.on("data", (chunk) => setTimeout(() => {
      if (!to.writable) return;
      bytes[direction] += chunk.length;
      to.write(chunk);
    }, roundTripMs / 2));
    from.on("error", () => to.destroy());
    from.on("close", () => setTimeout(() => {
      sockets.delete(from);
      to.end();
    }, roundTripMs / 2));
  }

  const server = createServer({ noDelay: true }, (client) => {
    // It keeps listening while it is down, so that nobody else is given its port.
    if (isDown) {
      proxy.refusals++;
      client.resetAndDestroy();
      return;
    }
    const far = connect({ host: "127.0.0.1", port: address.split(":")[1], noDelay: true });
    if (connectingMs) {
      client.pause();
      setTimeout(() => client.resume(), connectingMs);
    }
    pass(client, far, "toServer");
    pass(far, client, "toClient");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const proxy = {
    address: `127.0.0.1:${server.address().port}`,
    /** All that it has passed on, with the headers of HTTP and of websocket frames. */
    bytes,
    /** How many connections it has turned away. */
    refusals: 0,
    cut: () => sockets.forEach((socket) => socket.destroy()),
    /** From now on connecting takes a round trip too, as on a real link. */
    slowDown: (ms) => (roundTripMs = connectingMs = ms),
    /** Cuts every connection, and resets each new one until `comeBack`. */
    goDown() {
      isDown = true;
      proxy.cut();
    },
    comeBack() {
      isDown = false;
    },
    close() {
      server.close();
      proxy.cut();
    },
  };
  return proxy;
}

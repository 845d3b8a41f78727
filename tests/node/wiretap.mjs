// Notes what a page's websockets carry, be it text or binary.

import { Decoder } from "./decoder.mjs";

const MARK = "wiretap ";

/** Runs in the page, because Firefox tells its driver nothing of websockets. The console is the cheapest way out. */
function reportSockets(mark) {
  let reported = Promise.resolve();
  // A blob takes time to read, and nothing may overtake it.
  const report = (facts) => (reported = reported.then(async () => console.debug(mark + JSON.stringify(await facts))));

  async function contents(data) {
    if (typeof data === "string") return { text: data };
    if (data instanceof Blob) return contents(await data.arrayBuffer());
    // A view is read at once, since WebAssembly uses its memory again.
    const bytes = ArrayBuffer.isView(data) ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : new Uint8Array(data);
    return { base64: bytes.toBase64() };
  }

  window.WebSocket = class extends WebSocket {
    #senders = new Set();

    constructor(...parameters) {
      super(...parameters);
      report({ url: this.url });
      this.addEventListener("message", ({ data }) => this.#report("server", data));
    }

    send(data) {
      super.send(data);
      if (this.readyState === WebSocket.OPEN) this.#report("client", data);
    }

    #report(sender, data) {
      const kind = this.#senders.has(sender) ? sender : "hello";
      this.#senders.add(sender);
      report(contents(data).then((packet) => ({ sender, kind, ...packet })));
    }
  };
}

/**
 * Fills the page's `heard` and `said` with messages as the JSON protocol has them, and its `sockets` with their URLs.
 * `bytesHeard` counts the payloads. A worker's sockets are not seen. Returns the function that ends the tap.
 */
export async function tap(page, complain) {
  Object.assign(page, { heard: [], said: [], sockets: [], bytesHeard: 0 });
  const decoder = new Decoder();

  async function note({ url, sender, kind, text, base64 }) {
    if (url) {
      page.sockets.push(url);
      page.requested.push(url);
      return;
    }
    const packet = text === undefined ? Buffer.from(base64, "base64") : Buffer.from(text);
    const messages = text === undefined ? await decoder.read(kind, packet) : JSON.parse(text);
    if (sender === "server") page.bytesHeard += packet.length;
    (sender === "server" ? page.heard : page.said).push(...messages);
  }

  let noted = Promise.resolve();
  function listen(message) {
    if (!message.text().startsWith(MARK)) return;
    noted = noted.then(() => note(JSON.parse(message.text().slice(MARK.length)))).catch(complain);
  }
  page.on("console", listen);
  await page.addInitScript(reportSockets, MARK);
  return async () => {
    page.off("console", listen);
    await noted;
    decoder.end();
  };
}

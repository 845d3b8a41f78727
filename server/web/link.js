// The connection to a room. It opens again whenever it is lost, and takes the seat back.

import { becomeInvite, isInvite } from "./invite.js";
import { askForPassword, keepPassword, openSocket, password, root } from "./server.js";
import { forGood, forThisTab } from "./storage.js";

/** The least silence before a heartbeat, which goes out on the next pulse. */
const HEARTBEAT_MS = 70;
const GIVEN_UP_AFTER_MS = 1500;
/** The time that a socket has to open, and then to be answered, beyond the round trips that this takes. */
const GREETING_MS = 4000;
/** Opening takes one round trip for TCP, up to two for TLS, and one for the upgrade. */
const OPENING_TRIPS = 4;
const MAX_ROUND_TRIP_MS = 3000;
const RETRY_MS = 500;
const SLOW_RETRY_MS = 2000;
const PING_SAMPLES = 9;

/** A damaged token counts as none, since the server would close the link for it. @param {string} key */
function storedToken(key) {
  const token = forGood.get(key);
  return typeof token === "string" && /^[\da-f]{32}$/i.test(token) ? token : null;
}

function pageRoundTrip() {
  const [request] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return request ? Math.max(0, request.responseStart - request.requestStart) : 0;
}

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  #heard = 0;
  #sent = 0;
  #seen = 0;
  #attempts = 0;
  #nextAttempt = 0;
  #key;
  #receive;
  /** @type {number[]} */
  #pings = [];
  /** The round trip as last measured, first by the request for this page. */
  #roundTrip = pageRoundTrip();
  #isMeasuring = false;
  /** What a new connection asks for. @type {{ name: string, role: string, seat: string | null }} */
  #request;
  isOpen = false;
  /** Why there is no connection, if the server has said. @type {Goodbye | null} */
  goodbye = null;

  /**
   * @param {string} room
   * @param {boolean} remembers Whether a reload gets the seat back.
   * @param {(messages: ServerMessage[], isFirst: boolean) => void} receive It also hears, with no messages, of a change in the link.
   */
  constructor(room, remembers, receive) {
    this.room = room;
    this.#key = remembers ? `seat ${root.pathname} ${room}` : "";
    this.#request = forThisTab.get(this.#key) ?? { name: forGood.get("name") ?? "guest", role: "spectator", seat: null };
    this.#receive = receive;
    new Worker(new URL("pulse.js", import.meta.url)).onmessage = () => this.#pulse();
    this.#pulse();
  }

  /** The median of the last few, in milliseconds. */
  get ping() {
    return this.isOpen ? [...this.#pings].sort((one, other) => one - other)[this.#pings.length >> 1] : undefined;
  }

  /** @param {object[]} messages Without a connection they are dropped. */
  send(...messages) {
    if (!this.isOpen) return;
    this.#sent = performance.now();
    this.#socket?.send(JSON.stringify([...messages, { heartbeat: { seen: this.#seen, clock_ms: Math.floor(this.#sent) >>> 0 } }]));
  }

  /** A name is given only on joining, so this connects anew. @param {string} name */
  playAs(name) {
    forGood.set("name", name);
    // This sends no leave: the last to leave ends a room, and a private one must not be made again as an open one.
    this.#request = { name, role: "player", seat: null };
    // One that is still opening has not asked for anything yet.
    if (this.#socket?.readyState === WebSocket.CONNECTING) return;
    this.#close(null);
    this.#connect();
  }

  /** How long the socket may stay silent. A browser opens one socket at a time, so attempts cannot overlap. */
  get #patience() {
    if (this.isOpen) return GIVEN_UP_AFTER_MS;
    const trips = this.#socket?.readyState === WebSocket.CONNECTING ? OPENING_TRIPS : 1;
    return GREETING_MS + trips * Math.min(this.#roundTrip, MAX_ROUND_TRIP_MS);
  }

  /** Finds out whether an attempt ran out of time because the link has become slow. */
  async #measure() {
    if (this.#isMeasuring) return;
    this.#isMeasuring = true;
    const [started, signal] = [performance.now(), AbortSignal.timeout(GREETING_MS + OPENING_TRIPS * MAX_ROUND_TRIP_MS)];
    const reply = await fetch(new URL("healthz", root), { signal }).catch(() => null);
    if (reply?.ok && !this.isOpen) this.#roundTrip = performance.now() - started;
    this.#isMeasuring = false;
  }

  #pulse() {
    const now = performance.now();
    if (!this.#socket) {
      if (now >= this.#nextAttempt) this.#connect();
    } else if (now - this.#heard > this.#patience) {
      if (!this.isOpen) this.#measure();
      this.#close(null);
    } else if (now - this.#sent >= HEARTBEAT_MS) {
      this.send();
    }
  }

  #connect() {
    this.#heard = performance.now();
    this.#nextAttempt = this.#heard + (this.#attempts++ < 60 ? RETRY_MS : SLOW_RETRY_MS);
    const join = () => ({ join: { ...this.#request, password: password(null), room_password: password(this.room) } });
    this.#socket = openSocket(this.room, isInvite(), join, (messages) => this.#read(messages));
    this.#socket.addEventListener("open", () => (this.#heard = performance.now()));
    this.#socket.onclose = () => this.#close(this.goodbye);
  }

  /** @param {ServerMessage[]} messages */
  #read(messages) {
    const [now, isFirst] = [performance.now(), !this.isOpen];
    const [goodbye, frame] = [messages.at(-1)?.goodbye, messages.at(-1)?.frame];
    if (goodbye) return this.#close(goodbye);
    if (!frame) return;
    [this.isOpen, this.goodbye, this.#heard, this.#seen, this.#attempts] = [true, null, now, frame.number, 0];
    if (frame.echo_ms !== null) this.#pings = [...this.#pings, Math.max(0, (Math.floor(now) - frame.echo_ms) | 0)].slice(-PING_SAMPLES);
    this.#roundTrip = this.ping ?? this.#roundTrip;
    // An open room turns away whoever brings a password.
    if (isFirst && password(this.room)) becomeInvite();
    messages.forEach(({ welcome }) => welcome && this.#takeWelcome(welcome));
    this.#receive(messages, isFirst);
  }

  /** @param {Welcome} welcome */
  #takeWelcome({ server, identity, seat, wants_seat }) {
    // Under the server's id, so that it is offered to no other.
    const typed = `identity ${server} ${this.#request.name}`;
    // One that was kept under another encoding of the name's accents is still this player's.
    const key = [typed, typed.normalize("NFC"), typed.normalize("NFD")].find(storedToken) ?? typed.normalize("NFC");
    if (identity) forGood.set(key, storedToken(key) ?? identity);
    else this.send({ identify: storedToken(key) });
    this.#request = { name: this.#request.name, role: wants_seat ? "player" : "spectator", seat };
    if (this.#key) forThisTab.set(this.#key, this.#request);
  }

  /** @param {Goodbye | null} goodbye */
  #close(goodbye) {
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    [this.#socket, this.isOpen, this.goodbye] = [null, false, goodbye];
    if (goodbye && !goodbye.retry) {
      this.#nextAttempt = Infinity;
      if (goodbye.locked) {
        const room = goodbye.locked === "room" ? this.room : null;
        askForPassword(room).then(() => this.#connect());
        // The room may end meanwhile, and neither a wrong password nor the next one may make it anew.
        if (room) {
          becomeInvite();
          keepPassword(room, null);
        }
      } else {
        // A reload then starts afresh: as a spectator, and without a password that the room may not have.
        forThisTab.set(this.#key, null);
        keepPassword(this.room, null);
      }
    }
    this.#receive([], false);
  }
}

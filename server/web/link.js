// The connection to a room. It opens again whenever it is lost, and takes the seat back.

import { askForPassword, keepPassword, openSocket, password, root } from "./server.js";
import { forGood, forThisTab } from "./storage.js";

/** The least silence before a heartbeat, which goes out on the next pulse. */
const HEARTBEAT_MS = 70;
const GIVEN_UP_AFTER_MS = 1500;
const GREETING_MS = 4000;
const RETRY_MS = 500;
const SLOW_RETRY_MS = 2000;
const PING_SAMPLES = 9;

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
    this.send({ leave: null });
    this.#request = { name, role: "player", seat: null };
    // One that is still opening has not asked for anything yet.
    if (this.#socket?.readyState === WebSocket.CONNECTING) return;
    this.#close(null);
    this.#connect();
  }

  #pulse() {
    const now = performance.now();
    if (!this.#socket) {
      if (now >= this.#nextAttempt) this.#connect();
    } else if (now - this.#heard > (this.isOpen ? GIVEN_UP_AFTER_MS : GREETING_MS)) {
      this.#close(null);
    } else if (now - this.#sent >= HEARTBEAT_MS) {
      this.send();
    }
  }

  #connect() {
    this.#heard = performance.now();
    this.#nextAttempt = this.#heard + (this.#attempts++ < 60 ? RETRY_MS : SLOW_RETRY_MS);
    const join = () => ({ join: { ...this.#request, password: password(null), room_password: password(this.room) } });
    this.#socket = openSocket(this.room, join, (messages) => this.#read(messages));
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
    messages.forEach(({ welcome }) => welcome && this.#takeWelcome(welcome));
    this.#receive(messages, isFirst);
  }

  /** @param {Welcome} welcome */
  #takeWelcome({ server, identity, seat, wants_seat }) {
    // Under the server's id, so that it is offered to no other.
    const key = `identity ${server} ${this.#request.name}`;
    if (identity) forGood.set(key, forGood.get(key) ?? identity);
    else this.send({ identify: forGood.get(key) });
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
        askForPassword(goodbye.locked === "room" ? this.room : null).then(() => this.#connect());
      } else {
        // A reload then starts afresh: as a spectator, and without a password that the room may not have.
        forThisTab.set(this.#key, null);
        keepPassword(this.room, null);
      }
    }
    this.#receive([], false);
  }
}

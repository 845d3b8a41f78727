// The websocket of a room. The client says when to open and close it, and what to send.

import { isInvite, roomName } from "./address.js";
import { root } from "./server.js";

/** This is enough for the four round trips of opening a socket over TLS, on the slowest link that the page works on. */
const PATIENCE_MS = 16_000;
/** A request whose first packet was lost would not try again for seconds, so most are given up early. */
const SHORT_PATIENCE_MS = 2000;

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  #hasDialled = false;
  #hasPatientProbe = false;
  #room;
  #onChange;
  /** Whether the server has been replaced by one with another page. */
  isOutdated = false;

  /** @param {import("./client.js").Room} room @param {() => void} onChange */
  constructor(room, onChange) {
    this.#room = room;
    this.#onChange = onChange;
  }

  /** Does what the client asks for. @param {number} now */
  serve(now) {
    if (this.#socket?.readyState === WebSocket.OPEN) {
      for (let packet; (packet = this.#room.poll_transmit(now)); ) this.#socket.send(packet);
      if (!this.#room.wants_socket()) this.#drop();
    }
    if (this.#socket || !this.#room.poll_dial(now)) return;
    if (this.#hasDialled) this.#probe();
    else this.#dial();
  }

  /** Starts again for a client that joins anew. */
  reset() {
    // A socket that is still opening has asked for nothing yet, so it will do.
    if (this.#socket?.readyState === WebSocket.CONNECTING) return;
    this.#drop();
    this.#hasDialled = false;
  }

  /**
   * Dials once the server answers. After each socket that fails, Firefox holds the next one back for longer, but
   * it never holds back a plain request. This file's own address also tells of an upgrade, as it has a version.
   */
  async #probe() {
    const isPatient = !this.#hasPatientProbe;
    this.#hasPatientProbe = true;
    const signal = AbortSignal.timeout(isPatient ? PATIENCE_MS : SHORT_PATIENCE_MS);
    const reply = await fetch(import.meta.url, { method: "HEAD", cache: "no-store", signal }).catch(() => null);
    if (isPatient) this.#hasPatientProbe = false;
    if (!reply || reply.status >= 500) return;
    this.isOutdated = reply.status === 404;
    if (!this.#socket && this.#room.deadline(performance.now()) !== undefined) this.#dial();
  }

  #dial() {
    const socket = new WebSocket(new URL(`ws/${roomName}${isInvite() ? "?locked" : ""}`, root).href.replace(/^http/, "ws"));
    [this.#socket, this.#hasDialled, socket.binaryType] = [socket, true, "arraybuffer"];
    const giveUp = setTimeout(() => socket.close(), PATIENCE_MS);
    socket.onopen = () => {
      clearTimeout(giveUp);
      this.#room.connected(performance.now());
      this.#onChange();
    };
    socket.onmessage = ({ data }) => {
      this.#room.receive(new Uint8Array(data), performance.now());
      this.#onChange();
    };
    socket.onclose = () => {
      this.#drop();
      this.#room.disconnected(performance.now());
      this.#onChange();
    };
  }

  #drop() {
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }
}

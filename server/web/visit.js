// Runs the client for a room: it gets its packets and its time, and what it then shows goes to the page.

import { becomeInvite, isDisplay, isOverlay, isWall, roomName } from "./address.js";
import { followKeys, Room, storedKeys } from "./client.js";
import { followInputs, has, hasMotion, seed } from "./device.js";
import { asSpectator, firstPlace, forgetPlace, keep, renewHold, request } from "./membership.js";
import { askForPassword, keepPassword, password, root } from "./server.js";
import { Socket } from "./socket.js";
import { forThisTab } from "./storage.js";

/** @typedef {import("./client.js").RoomView} RoomView */
/** @typedef {import("./client.js").Place} Place */
/**
 * @typedef {object} Screen
 * @property {(room: Room) => void} draw
 * @property {(changes: Partial<RoomView>) => void} show
 * @property {(event: import("./client.js").RoomEvent) => void} handle
 * @property {() => boolean} isBusy Whether a reload would interrupt something.
 */

const DISPLAY_RETRY_MS = 10_000;

/** @returns {import("./client.js").Audience} */
const audience = () => (isWall ? "wall" : isOverlay ? "overlay" : has("keyboard") ? "typing" : "touching");

export class Visit {
  /** What the front page asked for, until the room is made. @type {{ unlisted: boolean } | null} */
  #making = forThisTab.get(`making ${roomName}`);
  #place = firstPlace();
  #isUnlisted = this.#making?.unlisted ?? false;
  #room = new Room(request(this.#place, this.#isUnlisted), audience(), hasMotion, seed());
  #socket = new Socket(this.#room, () => this.#step());
  #screen;
  #timer = 0;
  #isFrameDue = false;
  #hasNews = false;

  /** @param {Screen} screen */
  constructor(screen) {
    this.#screen = screen;
    forThisTab.set(`making ${roomName}`, null);
    followKeys(() => this.#room.set_keys(storedKeys()));
    followInputs(() => this.act((room) => room.set_audience(audience())));
    new Worker(new URL("pulse.js", import.meta.url)).onmessage = () => this.#pulse();
    this.#step();
  }

  /**
   * Does something with the client, and shows at once what came of it.
   * @template T @param {(room: Room, now: number) => T} action
   */
  act(action) {
    const now = performance.now();
    this.#room.update(now);
    const answer = action(this.#room, now);
    this.#step();
    this.#show();
    return answer;
  }

  /** @param {Place} place @returns {void} */
  join(place) {
    this.#place = place;
    this.#socket.reset();
    this.act((room) => room.rejoin(request(place, this.#isUnlisted)));
  }

  #pulse() {
    this.#step();
    // A hidden tab gets no frames, but must still keep its seat.
    if (document.hidden) this.#show();
    if (this.#socket.isOutdated && this.#room.wants_socket() && !this.#room.is_in_play() && !this.#screen.isBusy()) {
      this.#socket.isOutdated = false;
      location.reload();
    }
  }

  #step() {
    this.#advance();
    this.#hasNews = true;
    this.#requestFrame();
  }

  #advance() {
    if (!renewHold()) return this.join(asSpectator());
    const now = performance.now();
    this.#room.update(now);
    this.#socket.serve(now);
    for (let event; (event = this.#room.poll_event()); ) this.#screen.handle(event);
    const deadline = this.#room.deadline(now);
    clearTimeout(this.#timer);
    // A deadline that has passed belongs to a socket that is still opening.
    if (deadline !== undefined && deadline > now) this.#timer = setTimeout(() => this.#advance(), Math.ceil(deadline - now));
    if (this.#room.is_moving(now)) this.#requestFrame();
  }

  #requestFrame() {
    if (this.#isFrameDue) return;
    this.#isFrameDue = true;
    requestAnimationFrame(() => {
      this.#isFrameDue = false;
      this.#advance();
      if (this.#hasNews) this.#show();
      this.#screen.draw(this.#room);
    });
  }

  #show() {
    this.#hasNews = false;
    /** @type {Partial<RoomView>} */
    const changes = Object.assign({}, ...this.#room.view_changes());
    if (changes.membership) this.#settle(changes.membership);
    this.#screen.show(changes);
    if (changes.farewell) this.#part(changes.farewell.remedy);
  }

  /** @param {import("./client.js").Membership} membership */
  #settle(membership) {
    [this.#place, this.#isUnlisted] = [membership.place, membership.unlisted];
    keep(membership);
    // An open room turns away whoever brings a password.
    if (password(roomName)) becomeInvite();
    // Until the room knows who this is, its roster leaves them out.
    if (!membership.identity) return;
    if (this.#making && this.#room.has_company()) this.#room.alert("That name is taken, so this is someone else's room.");
    this.#making = null;
  }

  /** @param {import("./client.js").Remedy} remedy */
  async #part(remedy) {
    if (this.#making && (remedy === "room_password" || remedy === "no_password")) {
      keepPassword(roomName, null);
      forThisTab.set("taken", roomName);
      location.replace(root);
    } else if (remedy === "room_password" || remedy === "server_password") {
      // The room may end meanwhile, and neither a wrong password nor the next one may make it anew.
      if (remedy === "room_password") becomeInvite();
      await askForPassword(remedy === "room_password" ? roomName : null);
      this.join(this.#place);
    } else {
      // Nobody is there to press a button.
      if (isDisplay && remedy !== "nothing" && remedy !== "another_room") setTimeout(() => this.join(asSpectator()), DISPLAY_RETRY_MS);
      forgetPlace();
      this.#place = asSpectator();
      // The next room of this name may have no password.
      if (remedy === "no_password" || remedy === "another_room") keepPassword(roomName, null);
    }
  }
}

// Sends actions for the player's own piece. It knows no rules, only which piece is in play.

export class Pilot {
  /** @type {OwnBoard | null} */
  #known = null;
  #sequence = 0;
  /** The sequence numbers of the hard drops that `#known` does not include. @type {number[]} */
  #drops = [];
  #send;
  #canAct;
  /** When a piece last locked without a hard drop. */
  lockedItself = -Infinity;

  /** @param {(message: object) => void} send @param {() => boolean} canAct */
  constructor(send, canAct) {
    this.#send = send;
    this.#canAct = canAct;
  }

  get #piece() {
    return (this.#known?.stats.pieces ?? 0) + this.#drops.length;
  }

  /** @param {OwnBoard} own @param {boolean} isFirst Of a connection. */
  confirm(own, isFirst) {
    const [expected, epoch] = [this.#piece, this.#known?.epoch];
    const isSameEpoch = !isFirst && own.epoch.round === epoch?.round && own.epoch.count === epoch.count;
    this.#drops = isSameEpoch ? this.#drops.filter((sequence) => sequence > own.applied) : [];
    this.#sequence = isSameEpoch ? this.#sequence : own.applied;
    this.#known = own;
    if (this.#piece > expected) this.lockedItself = performance.now();
  }

  /** @param {Action[]} actions A hard drop must be the last. */
  act(actions) {
    if (!this.#known || !actions.length || !this.#canAct()) return;
    this.#send({ actions: { epoch: this.#known.epoch, sequence: ++this.#sequence, piece: this.#piece, actions } });
    if (actions.at(-1) === "hard_drop") this.#drops.push(this.#sequence);
  }
}

// The room as the server has described it.

import { endsSet, TICKS_PER_SECOND } from "./words.js";

const MAX_CHAT_LINES = 200;
/** How far the clock runs on without a frame. */
const MAX_COAST_MS = 1000;

/** @typedef {{ id: number, entrants: Entrant[], boards: Map<PlayerId, Board>, tactics: Tactic[], commentary: Commentary, isMine: boolean }} Round */

export class Scene {
  /** @type {Welcome | null} */
  welcome = null;
  /** @type {Roster | null} */
  roster = null;
  /** @type {Round | null} */
  round = null;
  /** Of the last round, until the next begins. @type {Outcome | null} */
  outcome = null;
  /** @type {ChatLine[]} */
  chat = [];
  /** The newest notice since the round was paused, while it is. @type {string | null} */
  pauseNotice = null;
  /** @type {Tables} */
  tables = { tonight: [], all_time: [], problem: null };
  /** @type {Rival[]} */
  rivals = [];
  /** The boards that this viewer has picked; none leaves that to the director. @type {PlayerId[]} */
  chosen = [];
  /** @type {Stage} */
  #stage = "lobby";
  #heard = 0;
  #lastTick = 0;
  /** The chat as it was when the round began. @type {ChatLine[]} */
  #chatBeforeRound = [];
  #newestRound = -1;

  /** @param {ServerMessage[]} messages @param {boolean} isFirst Of a connection, which tells everything anew. */
  read(messages, isFirst) {
    if (isFirst) [this.round, this.outcome, this.chat, this.#newestRound] = [null, null, [], -1];
    for (const message of messages) {
      this.welcome = message.welcome ?? this.welcome;
      this.roster = message.roster ?? this.roster;
      this.outcome = message.outcome ?? this.outcome;
      this.tables = message.tables ?? this.tables;
      this.rivals = message.rivals ?? this.rivals;
      if (message.chat) this.chat = [...this.chat.slice(1 - MAX_CHAT_LINES), message.chat];
      if (message.chat?.from === null && !isFirst) this.pauseNotice = message.chat.text;
      // The room's notices from before a finished round are no longer news.
      if (message.outcome && !isFirst) this.chat = this.chat.filter((line) => line.from || !this.#chatBeforeRound.includes(line));
      if (message.round) {
        this.round = { ...message.round, isMine: false, boards: new Map(), tactics: [], commentary: { focus: [], ranking: [], attacks: [], knock_outs: [] } };
        [this.outcome, this.chosen] = [null, []];
        // A delay shows some viewers a round again, which ages no notice.
        if (message.round.id > this.#newestRound) [this.#newestRound, this.#chatBeforeRound] = [message.round.id, this.chat];
      }
      if (message.frame) this.#readFrame(message.frame);
      if (!this.round) continue;
      // Being an entrant is not enough: a delay can show someone a round that they have already played.
      if (message.rules || message.own_board) this.round.isMine = true;
      this.round.tactics = message.tactics ?? this.round.tactics;
      this.round.commentary = message.commentary ?? this.round.commentary;
      const board = message.board ?? (message.thumbnail && enlarged(message.thumbnail));
      if (board) this.round.boards.set(board.player, board);
    }
  }

  /** @param {Frame} frame */
  #readFrame({ stage }) {
    [this.#lastTick, this.#stage, this.#heard] = [this.tick, stage, performance.now()];
    if (stage === "lobby") this.round = null;
    if (!this.pause) this.pauseNotice = null;
  }

  get #age() {
    return Math.min(performance.now() - this.#heard, MAX_COAST_MS);
  }

  get #play() {
    return typeof this.#stage === "object" && "round" in this.#stage ? this.#stage.round : null;
  }

  get isPlaying() {
    return this.#play !== null;
  }

  get isRunning() {
    return this.#play?.flow === "running";
  }

  get tick() {
    return this.#play ? this.#play.tick + (this.isRunning ? (this.#age * TICKS_PER_SECOND) / 1000 : 0) : this.#lastTick;
  }

  /** In whole seconds, or `null`. */
  get countdown() {
    const flow = this.#play?.flow;
    return typeof flow === "object" && "countdown" in flow ? Math.max(1, Math.ceil((flow.countdown.left_ms - this.#age) / 1000)) : null;
  }

  get pause() {
    const flow = this.#play?.flow;
    return typeof flow === "object" && "paused" in flow ? flow.paused.cause : null;
  }

  /** For how many more milliseconds the result stays, or `null`. */
  get resultLeft() {
    return typeof this.#stage === "object" && "result" in this.#stage ? this.#stage.result.left_ms - this.#age : null;
  }

  get mySeat() {
    return this.welcome?.seat ? this.seat(this.welcome.you) : undefined;
  }

  get myBoard() {
    return this.mySeat && this.round?.isMine ? this.round.boards.get(this.mySeat.player) : undefined;
  }

  /** By how many seconds the boards and results are known to be late. A seat is no way round that for someone who sits out. */
  get delay() {
    const isInSet = this.outcome !== null && this.outcome.first_to > 1 && !endsSet(this.outcome);
    const sitsOut = this.round !== null && !this.round.isMine && (this.isPlaying || isInSet);
    return !this.mySeat || sitsOut ? (this.roster?.options.spectator_delay_seconds ?? 0) : 0;
  }

  /** Whether this viewer has a living board in a round that is under way. */
  get isInPlay() {
    return this.isPlaying && this.myBoard?.end === null;
  }

  get isLeader() {
    return this.roster?.leader === this.welcome?.you;
  }

  get focus() {
    return this.chosen.length ? this.chosen : (this.round?.commentary.focus ?? []);
  }

  /** @param {PlayerId} player */
  seat(player) {
    return this.roster?.seats.find((seat) => seat.player === player);
  }

  /** @param {PlayerId | null | undefined} player */
  tactic(player) {
    return this.round?.tactics.find((tactic) => tactic.player === player);
  }

  /** @param {PlayerId | null | undefined} player */
  name(player) {
    return this.round?.entrants.find((entrant) => entrant.player === player)?.name ?? "";
  }
}

/** A board without colours or figures. @param {Thumbnail} thumbnail @returns {Board} */
function enlarged({ player, columns, incoming, end }) {
  const height = 32 - Math.clz32(columns.reduce((all, column) => all | column));
  const rows = Array.from({ length: height }, (_, y) => columns.map((column) => ((column >>> y) & 1 ? "#" : ".")).join(""));
  const stats = { pieces: 0, lines: 0, attack: 0, cancelled: 0, received: 0 };
  return { player, rows, falling: null, hold: null, hold_used: false, previews: [], garbage_due: incoming, garbage_waiting: 0, last_clear: null, stats, end };
}

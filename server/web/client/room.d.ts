/* tslint:disable */
/* eslint-disable */
/**
 * A place in a room, as a browser keeps it. The names in it are released.
 */
export interface Place {
    name: string;
    role: "player" | "spectator";
    seat: string | null | undefined;
}

/**
 * An attack on its way from one slot to another.
 */
export interface Flight {
    from: number;
    to: number;
    lines: number;
    is_big: boolean;
    /**
     * The percentage of the way that it has come. It stays on its target until 150.
     */
    percent: number;
}

/**
 * Only what differs from the defaults is stored. The names in it are released, so they never change.
 */
export interface StoredKeys {
    /**
     * The codes of each control's keys.
     */
    keys?: Record<string, string[]>;
    /**
     * Each timing in whole milliseconds.
     */
    timings?: Record<string, number>;
    /**
     * Each switch's choice, and each timing that is no whole number of milliseconds, as text.
     */
    handling?: Record<string, string>;
}

/**
 * The part of a `KeyboardEvent` that counts.
 */
export interface KeyEvent {
    type: string;
    code: string;
    /**
     * What the key means on this layout, with the modifiers that are held.
     */
    key: string;
    repeat: boolean;
    ctrlKey: boolean;
    metaKey: boolean;
    shiftKey: boolean;
}

/**
 * What a canvas has to draw anew. Boards are known by their slots, of which the first are the large ones.
 */
export interface BoardChanges {
    layout: Layout;
    cards: [number, Card][];
    flights: Flight[];
    /**
     * Each cue with its board's slot.
     */
    cues: [number, BoardCue][];
}

export interface Bracket {
    /**
     * A knockout's trees.
     */
    trees: Tree[];
    /**
     * A round robin's rows.
     */
    rows: Standing[];
    tie_rule: string;
    /**
     * The match that the viewer plays now or next.
     */
    own: number | undefined;
}

export interface Card {
    player: number;
    name: Text;
    frame: string;
    /**
     * The rows from the lowest, with a letter for each cell.
     */
    rows: string[];
    falling: { kind: string, cells: number[][], ghost: number[][] } | undefined;
    is_out: boolean;
    has_won: boolean;
    is_hidden: boolean;
    /**
     * The lines on the meter, and those of them that are due.
     */
    meter: [number, number];
    /**
     * The rows of a clear as bits, and the percentage of its flash that is left.
     */
    flash: [number, number] | undefined;
    fate: Text | undefined;
    /**
     * Only a large board has these. They change with every tick, and a small board is drawn only when it must be.
     */
    sides: Sides | undefined;
}

export interface Chart {
    name: Text;
    /**
     * Each sample's height, and the name of its colour.
     */
    bars: [number, string][];
}

export interface ControlRow {
    name: string;
    label: string;
    /**
     * Each key's code and label.
     */
    keys: [string, string][];
    has_room: boolean;
}

export interface Farewell {
    reason: string;
    remedy: Remedy;
}

export interface HandlingRow {
    name: string;
    label: string;
    about: string;
    value: string;
    /**
     * The value without rounding.
     */
    exact: string;
    /**
     * There are none for a timing, which is typed.
     */
    choices: string[];
}

export interface Header {
    facts: string;
    asks_for_name: boolean;
    /**
     * The label of the button that changes whether the player is ready.
     */
    ready: string | undefined;
    is_connected: boolean;
    is_seated: boolean;
    is_in_play: boolean;
    /**
     * Whether the player is at the practice board while a round goes on.
     */
    is_practising: boolean;
    is_paused: boolean;
    /**
     * The labels of the buttons for pausing, aiming and practising, which a keyboard has keys for.
     */
    buttons: string[];
    sheets: string[];
}

export interface KeysView {
    controls: ControlRow[];
    handling: HandlingRow[];
}

export interface Layout {
    slots: number;
    /**
     * How many boards would be large if there were room.
     */
    in_focus: number;
    /**
     * Whether the first board is the viewer's own.
     */
    is_own: boolean;
    /**
     * Whether the boards in focus are the last two, so that both must be large.
     */
    is_final: boolean;
}

export interface Lobby {
    title: string;
    summary: string;
    seats: Person[];
    steps: Text[];
    buttons: string[];
    has_practice: boolean;
    free_seats: number;
    /**
     * Whether the next round of a set follows by itself, so that nobody needs to be ready.
     */
    is_in_set: boolean;
}

export interface MatchCard {
    id: number;
    round: string;
    /**
     * The name and the score of each side. Either is empty while it is not known.
     */
    sides: [Text, string][];
    players: string;
    /**
     * It is empty unless the match has been called and is not decided.
     */
    state: Text;
    /**
     * Who has been called to it, and is not ready yet.
     */
    awaited: string[];
    summary: string;
    is_bye: boolean;
    is_open: boolean;
    is_called: boolean;
    can_watch: boolean;
}

export interface Membership {
    place: Place;
    unlisted: boolean;
    /**
     * The server's id, and the identity that it knows this player by.
     */
    identity: [string, string] | undefined;
}

export interface OptionField {
    key: string;
    label: string;
    explanation: string;
    value: string;
    /**
     * The value in words, with its unit.
     */
    shown: string;
    is_changed: boolean;
    /**
     * The least and the most of a number.
     */
    range: [number, number] | undefined;
    /**
     * The values and labels of any other option.
     */
    choices: [string, string][];
}

export interface OptionsView {
    fields: OptionField[];
    can_change: boolean;
    why_fixed: string;
    warning: string | undefined;
    problem: string | undefined;
}

export interface Overview {
    title: string;
    /**
     * How far it has come and who referees, or how it ended.
     */
    state: string;
    is_running: boolean;
    is_referee: boolean;
    matches: MatchCard[];
    /**
     * Each place with its name, once the last match has been played.
     */
    places: [string, string][];
}

export interface Person {
    player: number;
    name: Text;
    /**
     * Their seed, while the seats' order gives it.
     */
    seed: number | undefined;
    /**
     * For a leader, whether that seed can be made one higher, and one lower.
     */
    seed_moves: [boolean, boolean] | undefined;
    tags: Text[];
    team: Text | undefined;
    can_change_team: boolean;
    wins: number | undefined;
    state: Text;
    /**
     * The label of the button that opens their sheet, if that would offer anything.
     */
    button: string | undefined;
}

export interface PracticeView {
    status: Text;
    figures: string;
    /**
     * The name, the label and the first key of each control that practice adds.
     */
    controls: [string, string, string | undefined][];
}

export interface Ranking {
    living: number;
    rows: RankingRow[];
    /**
     * Who went out and by whom, the latest first.
     */
    knock_outs: [string, string | undefined][];
}

export interface RankingRow {
    player: number;
    name: Text;
    knock_outs: number;
    attack: number;
    is_in_focus: boolean;
    is_out: boolean;
}

export interface Request {
    place: Place;
    password: string | null;
    room_password: string | null;
    unlisted: boolean;
    /**
     * The id of each server that knows this name, and the identity that it gave.
     */
    identities: [string, string][];
}

export interface RoomView {
    membership: Membership | undefined;
    farewell: Farewell | undefined;
    header: Header;
    lobby: Lobby | undefined;
    tables: Tables;
    rivals: { name: string, wins: number, losses: number }[];
    champions: { name: string, tournaments_won: number }[];
    tournament_bar: TournamentBar | undefined;
    /**
     * The running tournament or the last one, while the lobby is shown.
     */
    tournament: Overview | undefined;
    bracket: Bracket | undefined;
    /**
     * The matches that the wall shows side by side.
     */
    glimpses: MatchCard[];
    ranking: Ranking | undefined;
    /**
     * While the room stays with a result, the labels of the buttons under it.
     */
    result: string[] | undefined;
    last_round: Scoresheet | undefined;
    set_score: SetScore | undefined;
    chat: { from?: string, text: string }[];
    status: Text;
    ping: number | undefined;
    sheet: SheetView | undefined;
    /**
     * Whether a piece is about to fall for this player, who may not know the keys yet.
     */
    shows_main_keys: boolean;
}

export interface Round {
    title: string;
    matches: MatchCard[];
    /**
     * Whether it is the match for third place, which no line leads to.
     */
    is_apart: boolean;
}

export interface ScoreRow {
    place: string;
    name: Text;
    has_forfeited: boolean;
    figures: string[];
}

export interface Scoresheet {
    /**
     * The round's id, and its number in its room.
     */
    round: [number, number];
    headline: string;
    is_crowd: boolean;
    heads: string[];
    rows: ScoreRow[];
    /**
     * The heads and the rows of the set's averages, if this round has ended one.
     */
    averages: [string[], ScoreRow[]] | undefined;
    charts: Chart[];
    /**
     * The most samples that a chart has, and the time that they cover.
     */
    samples: number;
    length: string;
}

export interface SetScore {
    /**
     * The wins that it takes, and in a tournament the name of the round.
     */
    title: string;
    /**
     * Each player or team, with its wins. They keep their order, unless only the leaders fit.
     */
    sides: [Text, number][];
}

export interface SetupField {
    label: string;
    about: string;
    value: string;
    /**
     * There are none for a field that is typed.
     */
    choices: string[];
}

export interface Sides {
    hold: string | undefined;
    is_hold_used: boolean;
    previews: string[];
    clear: Text[];
    figures: Text[];
    warnings: Text[];
    score: string;
    countdown: number | undefined;
}

export interface Standing {
    competitor: number;
    place: number;
    name: Text;
    /**
     * The matches won and lost, and the rounds won less lost.
     */
    figures: [number, number, number];
    /**
     * For each row, the match against it with its score and the name of its colour.
     */
    cells: ([id: number, score: string, tone: string] | undefined)[];
}

export interface Text {
    text: string;
    tone: string;
}

export interface TournamentBar {
    /**
     * There are none during the player's own match.
     */
    steps: Text[];
    buttons: string[];
    /**
     * Whether the player has been called to a match, and is not ready yet.
     */
    is_called: boolean;
}

export interface TournamentSheetView {
    title: string;
    /**
     * The player's next steps, or how the match stands.
     */
    lines: Text[];
    /**
     * A sheet covers the chat, so it repeats what the room has just said.
     */
    notice: Text | undefined;
    /**
     * The match at which a bracket opens.
     */
    cursor: number | undefined;
    /**
     * The name and the rounds of each side, in a score that is being set.
     */
    score: [string, number][];
    buttons: string[];
}

export interface Tree {
    title: string;
    rounds: Round[];
}

export interface ViewerView {
    /**
     * The room, the round's number there, and when it ended, in seconds since 1970.
     */
    origin: [string, number, number];
    /**
     * The position and the length, in ticks.
     */
    ticks: [number, number];
    time: string;
    is_paused: boolean;
    speed: string;
    /**
     * The name on the board that can be taken over, which is the first in focus unless it is out.
     */
    in_view: string | undefined;
    takeover: Text | undefined;
    ranking: Ranking | undefined;
    page: PageView | undefined;
    is_closed: boolean;
}

export type Audience = "typing" | "touching" | "overlay" | "wall";

export type BoardCue = { kind: "move" } | { kind: "rotate" } | { kind: "hold" } | { kind: "lock"; drop: { kind: string, cells: number[][], ghost: number[][] } | undefined } | { kind: "clear"; rows: number; lines: number; combo: number; is_spin: boolean; attack: number; is_big: boolean } | { kind: "incoming"; lines: number } | { kind: "rise"; lines: number } | { kind: "danger" } | { kind: "countdown" } | { kind: "start" } | { kind: "knock_out" } | { kind: "win" };

export type PageView = { kind: "keys"; keys: [string, string][] } | { kind: "result"; scores: Scoresheet } | { kind: "fumen"; fumen: string };

export type Remedy = "server_password" | "room_password" | "no_password" | "name" | "join_again" | "reload" | "another_room" | "nothing";

export type RoomEvent = { kind: "countdown" } | { kind: "play" } | { kind: "warned" } | { kind: "called" } | { kind: "focus_chat" } | { kind: "focus_name" } | { kind: "replay"; file: number[]; to_save: boolean; to_watch: boolean };

export type SheetView = { kind: "menu"; buttons: string[] } | { kind: "choices"; title: string; groups: [string, string[]][] } | { kind: "players"; people: Person[]; unnamed: number } | { kind: "options"; form: OptionsView } | { kind: "last_round"; scores: Scoresheet; buttons: string[] } | { kind: "help"; rules: string[]; watching: string } | { kind: "question"; text: string; buttons: string[] } | { kind: "bracket"; view: TournamentSheetView } | { kind: "match"; view: TournamentSheetView } | { kind: "score"; view: TournamentSheetView } | { kind: "standings" } | { kind: "invite" } | { kind: "keys" } | { kind: "settings" } | { kind: "replays" };


export class Room {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Adds a notice to the chat, for this page only.
     */
    alert(text: string): void;
    apply_options(now: number): void;
    board_changes(): BoardChanges | undefined;
    change_team(player: number): void;
    choose_option(key: string, text: string): void;
    click_board(slot: number | null | undefined, is_large: boolean): void;
    click(label: string): void;
    close_sheet(): void;
    connected(now: number): void;
    deadline(now: number): number | undefined;
    disconnected(now: number): void;
    /**
     * Asks for the last round's replay, which comes as an event.
     */
    fetch_replay(): void;
    /**
     * For each match that the wall shows beside others, what has changed on its boards.
     */
    glimpse_changes(): (BoardChanges | undefined)[];
    /**
     * Whether anyone else is in the room.
     */
    has_company(): boolean;
    interrupt_typing(): void;
    is_in_play(): boolean;
    is_moving(now: number): boolean;
    /**
     * Returns whether the key was taken.
     */
    key(event: KeyEvent, now: number): boolean;
    move_seed(player: number, by: number): void;
    constructor(request: Request, audience: Audience, has_motion: boolean, seed: number);
    open_match(id: number): void;
    open_person(player: number): void;
    pick(player: number): void;
    poll_dial(now: number): boolean;
    poll_event(): RoomEvent | undefined;
    poll_transmit(now: number): Uint8Array | undefined;
    /**
     * Takes a button of a touch screen or a gamepad. `id` tells it from the others that can be held with it.
     */
    push(id: string, control: string, is_down: boolean, now: number): void;
    receive(packet: Uint8Array | number[], now: number): void;
    rejoin(request: Request): void;
    release_keys(): void;
    /**
     * Returns false while the link is down.
     */
    say(text: string): boolean;
    set_audience(audience: Audience): void;
    set_keys(stored: unknown): void;
    /**
     * Returns false if that takes a new connection.
     */
    sit_as(name: string): boolean;
    step_score(is_second: boolean, by: number): void;
    toggle_ready(): void;
    update(now: number): void;
    /**
     * The parts of the view that have changed since the last call.
     */
    view_changes(): Partial<RoomView>[];
    wants_socket(): boolean;
    watch_match(id: number): void;
}

/**
 * Each control with its keys.
 */
export function control_rows(stored: unknown): ControlRow[];

/**
 * Why this cannot be a name, if it cannot.
 */
export function name_problem(text: string): string | undefined;

/**
 * The modules of a square QR code, row by row, with 1 for a dark one. A link that is too long has none.
 */
export function qr_code(link: string): Uint8Array;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_room_free: (a: number, b: number) => void;
    readonly control_rows: (a: any) => any;
    readonly name_problem: (a: number, b: number) => [number, number];
    readonly qr_code: (a: number, b: number) => [number, number];
    readonly room_alert: (a: number, b: number, c: number) => void;
    readonly room_apply_options: (a: number, b: number) => void;
    readonly room_board_changes: (a: number) => any;
    readonly room_change_team: (a: number, b: number) => void;
    readonly room_choose_option: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly room_click: (a: number, b: number, c: number) => void;
    readonly room_click_board: (a: number, b: number, c: number) => void;
    readonly room_close_sheet: (a: number) => void;
    readonly room_connected: (a: number, b: number) => void;
    readonly room_deadline: (a: number, b: number) => [number, number];
    readonly room_disconnected: (a: number, b: number) => void;
    readonly room_fetch_replay: (a: number) => void;
    readonly room_glimpse_changes: (a: number) => any;
    readonly room_has_company: (a: number) => number;
    readonly room_interrupt_typing: (a: number) => void;
    readonly room_is_in_play: (a: number) => number;
    readonly room_is_moving: (a: number, b: number) => number;
    readonly room_key: (a: number, b: any, c: number) => number;
    readonly room_move_seed: (a: number, b: number, c: number) => void;
    readonly room_new: (a: any, b: any, c: number, d: number) => number;
    readonly room_open_match: (a: number, b: number) => void;
    readonly room_open_person: (a: number, b: number) => void;
    readonly room_pick: (a: number, b: number) => void;
    readonly room_poll_dial: (a: number, b: number) => number;
    readonly room_poll_event: (a: number) => any;
    readonly room_poll_transmit: (a: number, b: number) => [number, number];
    readonly room_push: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => void;
    readonly room_receive: (a: number, b: number, c: number, d: number) => void;
    readonly room_rejoin: (a: number, b: any) => void;
    readonly room_release_keys: (a: number) => void;
    readonly room_say: (a: number, b: number, c: number) => number;
    readonly room_set_audience: (a: number, b: any) => void;
    readonly room_set_keys: (a: number, b: any) => void;
    readonly room_sit_as: (a: number, b: number, c: number) => number;
    readonly room_step_score: (a: number, b: number, c: number) => void;
    readonly room_toggle_ready: (a: number) => void;
    readonly room_update: (a: number, b: number) => void;
    readonly room_view_changes: (a: number) => any;
    readonly room_wants_socket: (a: number) => number;
    readonly room_watch_match: (a: number, b: number) => void;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_exn_store: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path?: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;

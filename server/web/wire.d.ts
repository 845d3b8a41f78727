// The messages of linefeud.json, as docs/protocol.md describes them. Only the type checker reads this.

type PlayerId = number;
type Kind = "I" | "O" | "T" | "S" | "Z" | "J" | "L";
type Team = "red" | "blue" | "green" | "gold";
type Door = "server" | "room";
type Action = "left" | "right" | "left_wall" | "right_wall" | "step_down" | "drop_to_floor" | "hard_drop"
  | "turn_clockwise" | "turn_anticlockwise" | "turn_half" | "hold";
type Aim = "random" | "even" | "attackers" | "weakest" | { player: PlayerId };
type Ending = "forfeited" | "topped_out" | "reached_goal";
type Options = Record<string, string | number | boolean> & { format: string; first_to: number; seats: number; spectator_delay_seconds: number };
type PauseCause = "agreed" | "suspended" | { absent: { player: PlayerId; left_ms: number } };
type Flow = "running" | { countdown: { left_ms: number } } | { paused: { at: number; cause: PauseCause } };
type Stage = "lobby" | { round: { tick: number; flow: Flow } } | { result: { left_ms: number } };

interface End { tick: number; how: Ending }
interface Epoch { round: number; count: number }
interface Stats { pieces: number; lines: number; attack: number; cancelled: number; received: number }
interface Clear { tick: number; rows: number; spin: "none" | "mini" | "full"; combo: number; chain: number; all_clear: boolean; attack: number }
interface Welcome { server: string; you: PlayerId; name: string; identity: string | null; seat: string | null; wants_seat: boolean }
interface Goodbye { reason: string; retry: boolean; locked: Door | null }
interface Frame { number: number; echo_ms: number | null; stage: Stage }
interface Seat {
  player: PlayerId; name: string; bot: boolean; wins: number; set_wins: number; team: Team | null; share: number; ready: boolean;
  warned: boolean; presence: "here" | "lagging" | "away"; wants_pause: boolean; place: number | null;
}
interface Roster { seats: Seat[]; leader: PlayerId | null; options: Options; min_players: number; spectators: number; watchers: { player: PlayerId; name: string }[] }
interface Entrant { player: PlayerId; name: string; team: Team | null; share: number }
interface Board {
  player: PlayerId; rows: string[]; falling: { kind: Kind; cells: number[][]; ghost: number[][] } | null; hold: Kind | null; hold_used: boolean;
  previews: Kind[]; garbage_due: number; garbage_waiting: number; last_clear: Clear | null; stats: Stats; end: End | null;
}
interface Thumbnail { player: PlayerId; columns: number[]; incoming: number; end: End | null }
interface OwnBoard { epoch: Epoch; applied: number; stats: Stats; end: End | null }
interface Tactic { player: PlayerId; aim: Aim; target: PlayerId | null; knocked_out_by: PlayerId | null }
interface Commentary {
  focus: PlayerId[];
  ranking: { player: PlayerId; knock_outs: number; attack: number }[];
  attacks: { tick: number; from: PlayerId; to: PlayerId; lines: number }[];
  knock_outs: { tick: number; player: PlayerId; by: PlayerId | null }[];
}
interface Standing {
  player: PlayerId; name: string; team: Team | null; place: number; won: boolean; set_wins: number; ending: Ending | null; played: number;
  stats: Stats; sent: number; best_combo: number; knock_outs: number; heights: number[];
}
interface Outcome { id: number; round: number; first_to: number; sample_ticks: number; standings: Standing[] }
interface ChatLine { from: string | null; text: string }
interface Ranked { name: string; wins: number; rounds: number; rating: number | null }
interface Tables { tonight: Ranked[]; all_time: Ranked[]; problem: string | null }
interface Rival { name: string; wins: number; losses: number }
interface RoomSummary { name: string; players: number; seats: number; spectators: number; playing: boolean; locked: boolean; names: string[] }
interface Listing { name: string | null; greeting: string | null; rooms: RoomSummary[] }
interface ReplayPart { length: number; offset: number; bytes: number[] }
interface ReplayEntry { file: string; round: number; ended: number; winners: string[] }

/** Exactly one is set. */
interface ServerMessage {
  welcome?: Welcome; goodbye?: Goodbye; frame?: Frame; roster?: Roster; round?: { id: number; entrants: Entrant[] }; board?: Board;
  rules?: object; own_board?: OwnBoard; outcome?: Outcome; listing?: Listing; chat?: ChatLine; tactics?: Tactic[]; tables?: Tables; rivals?: Rival[];
  commentary?: Commentary; thumbnail?: Thumbnail; replay_part?: ReplayPart;
}

// The JSON of the routes under /api/, as docs/protocol.md describes it. Only the type checker reads this.

interface Refusal { reason: string; retry: boolean; locked: "server" | "room" | null }
interface Ranked { name: string; wins: number; rounds: number; rating?: number | null }
interface Tables { tonight: Ranked[]; all_time: Ranked[]; problem?: string | null }
interface Champion { name: string; tournaments_won: number }
interface RoomSummary { name: string; players: number; seats: number; spectators: number; playing: boolean; locked: boolean; names: string[] }
interface Listing { name: string | null; greeting: string | null; rooms: RoomSummary[] }
interface ReplayEntry { file: string; round: number; ended: number; winners: string[] }

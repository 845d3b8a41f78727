//! The netcode's promises, checked from outside: from the packets, and from the cores at both ends.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use linefeud_client::Health;
use linefeud_core::private::Ruleset;
use linefeud_core::{Ending, Game, Goal, Scoring, Stats, Tick};
use linefeud_protocol::replay::{Playback, Replay, ReplayFile};
use linefeud_protocol::{
    ClientMessage, Flow, MAX_TRAIL, Message, Outcome, PauseCause, PlayerId, RoundInfo, ServerMessage, Stage,
    Team,
};
use linefeud_server::private::rounds_on_show;
use linefeud_server::{LinkId, Room};

use super::{Peer, secs};

/// Corrections that a fault has caused may arrive for this long after it.
const AFTERMATH: Duration = secs(2);

/// Of the garbage delay, what a clock that drifts by 1% and the rounding to ticks can use up.
const CLOCK_MARGIN: u32 = 3;

/// The pieces for which surge's opening lasts.
const OPENING_PIECES: u32 = 14;

#[derive(Default)]
struct Link {
    player: Option<PlayerId>,
    unacknowledged: VecDeque<(u32, Duration)>,
}

/// The lines that had been sent and received in a round, and how many of them were discarded.
#[derive(Default)]
struct Traffic {
    sent: u32,
    received: u32,
    discarded: u32,
}

#[derive(Default)]
pub(crate) struct Promises {
    links: BTreeMap<LinkId, Link>,
    /// The time until which each player's corrections may move a cell.
    excused: BTreeMap<PlayerId, Duration>,
    traffic: BTreeMap<u32, Traffic>,
    /// The stem of the replay of each round on a court.
    stems: BTreeMap<u32, String>,
    rounds_before_restart: usize,
    /// Each board's figures at the last look, and the lines that the opening had removed by then.
    openings: BTreeMap<(u32, PlayerId), (Stats, u32)>,
    /// The lines that openings removed in all rounds.
    pub(crate) removed_by_openings: u32,
    /// The ruleset of each round that has ended.
    pub(crate) rulesets: Vec<Ruleset>,
    outcomes: BTreeMap<u32, Outcome>,
    /// The snapshots that were compared with a prediction, and those that moved a cell.
    pub(crate) corrections: u64,
    pub(crate) moved: u64,
    /// The compared snapshots that promise 1 covers.
    pub(crate) covered: u64,
    /// Actions that arrived after their piece had locked.
    pub(crate) stale_actions: u64,
    pub(crate) replays: usize,
}

fn game_of(room: &Room, player: Option<PlayerId>) -> Option<&Game> {
    room.games().find(|&(each, _)| Some(each) == player).map(|(_, game)| game)
}

/// Whether two games show the same cells, once both are at the later one's tick.
fn look_alike(mut one: Game, mut other: Game) -> bool {
    let tick = one.tick().max(other.tick());
    one.advance_to(tick, &mut |_| ());
    other.advance_to(tick, &mut |_| ());
    one.state().board == other.state().board
        && one.piece() == other.piece()
        && one.state().hold == other.state().hold
}

impl Promises {
    pub(crate) fn rounds(&self) -> usize {
        self.rounds_before_restart + self.outcomes.len()
    }

    pub(super) fn stem_of(&self, round: u32) -> Option<&str> {
        self.stems.get(&round).map(String::as_str)
    }

    /// A new room numbers its links, its players and its rounds afresh.
    pub(super) fn forget_the_room(&mut self) {
        self.rounds_before_restart = self.rounds();
        (self.links, self.excused, self.traffic, self.stems, self.openings, self.outcomes) =
            Default::default();
    }

    /// Gives a packet to a client, and checks promise 1.
    pub(super) fn deliver(&mut self, peer: &mut Peer, packet: &[u8], trip: Duration, now: Duration) {
        let clock = peer.clock(now);
        let client = &mut peer.client;
        client.advance(clock);
        let is_back = matches!(client.health(), Health::Reconnecting { .. });
        let before = client.round().map(|round| round.id).zip(client.game().cloned());
        client.receive(packet, clock);
        let Some(me) = client.me() else { return };

        let most_jitter =
            Tick(client.game().map_or(MAX_TRAIL, |game| game.rules().garbage_delay.into()) - CLOCK_MARGIN)
                .time();
        if is_back || trip >= peer.delay + most_jitter {
            self.excused.insert(me, now + AFTERMATH);
        }
        let (Some((number, before)), Some(round), Some(after)) = (before, client.round(), client.game())
        else {
            return;
        };
        let has_forfeited = after.state().end.is_some_and(|end| end.how == Ending::Forfeited);
        if number != round.id || !matches!(client.stage(), Stage::Round { .. }) || has_forfeited {
            return;
        }
        let is_covered = self.excused.get(&me).is_none_or(|&until| now > until);
        let has_moved = !look_alike(before.clone(), after.clone());
        assert!(
            !(has_moved && is_covered),
            "promise 1: at {now:?} a correction moved a cell of {me:?}\n{before:?}\n{after:?}"
        );
        self.corrections += 1;
        self.moved += u64::from(has_moved);
        self.covered += u64::from(is_covered);
    }

    /// Gives a packet to the room, and checks promise 4.
    pub(super) fn receive(&mut self, room: &mut Room, link: LinkId, packet: &[u8], now: Duration) {
        let state = self.links.entry(link).or_default();
        let mut named = Vec::new();
        for message in ClientMessage::read_all(packet).unwrap() {
            match message {
                ClientMessage::Heartbeat(heartbeat) => {
                    state.unacknowledged.retain(|&(number, _)| number > heartbeat.seen)
                }
                ClientMessage::Actions(actions) => named.push((actions.piece, actions.tick)),
                _ => {}
            }
        }
        let untouched = game_of(room, state.player).filter(|game| {
            let has_locked = |&(piece, tick): &(u32, Option<Tick>)| {
                let mut game = (*game).clone();
                game.advance_to(tick.unwrap_or_default(), &mut |_| ());
                game.piece_number() > piece
            };
            !named.is_empty() && named.iter().all(has_locked)
        });
        let untouched = untouched.cloned();
        room.receive(link, ClientMessage::read_all(packet).unwrap(), now);
        if let Some((untouched, after)) =
            untouched.zip(game_of(room, state.player).filter(|game| !game.is_over()))
        {
            self.stale_actions += 1;
            assert!(
                look_alike(untouched, after.clone()),
                "promise 4: at {now:?} an action for a locked piece moved the next"
            );
        }
    }

    /// Checks promises 2 and 3, and notes who trails too far for promise 1.
    pub(super) fn after_server_call(&mut self, room: &Room, now: Duration) {
        let mut players = Vec::new();
        for (round, stage, games) in rounds_on_show(room) {
            self.check_round(room, (&round, stage, &games), now);
            for entrant in round.entrants.iter() {
                assert!(!players.contains(&entrant.player), "at {now:?} {} is in two rounds", entrant.name);
                players.push(entrant.player);
            }
        }
    }

    fn check_round(
        &mut self,
        room: &Room,
        (round, stage, games): (&RoundInfo, Stage, &[&Game]),
        now: Duration,
    ) {
        let (mut sent, mut received, mut queues, mut boards) = (0, 0, 0, 0);
        for (player, game) in round.entrants.iter().map(|entrant| entrant.player).zip(games) {
            let (stats, queued) = (game.state().stats, game.state().garbage.lines());
            self.check_lines(round.id, player, game);
            sent += stats.attack - stats.cancelled;
            received += stats.received;
            queues += u32::from(queued > 0);
            boards += 1;
            if let Stage::Round { tick, flow } = stage {
                let has_slept = matches!(flow, Flow::Paused { cause: PauseCause::Suspended, .. });
                if tick.since(game.tick()) >= MAX_TRAIL || has_slept {
                    self.excused.insert(player, now + AFTERMATH);
                }
            }
        }
        let traffic = self.traffic.entry(round.id).or_default();
        if (traffic.sent, traffic.received) != (sent, received) {
            (traffic.sent, traffic.received) = (sent, received);
            self.check_routing(room, (round, games), now);
        }
        assert!(boards != 2 || queues < 2, "promise 3: at {now:?} attacks crossed without cancelling");
    }

    /// Every line that a board has received is cancelled, risen or queued, unless the opening removed it. That
    /// takes a lock among the first pieces which cancels, and removes no more than that lock cancels.
    fn check_lines(&mut self, round: u32, player: PlayerId, game: &Game) {
        let stats = game.state().stats;
        let known = stats.cancelled + stats.risen + game.state().garbage.lines();
        let removed = stats.received.checked_sub(known).expect("promise 2: lines came from nowhere");
        let (before, removed_before) =
            self.openings.insert((round, player), (stats, removed)).unwrap_or_default();
        let is_opening = game.rules().scoring == Scoring::Surge && before.pieces < OPENING_PIECES;
        let allowed = if is_opening { stats.cancelled - before.cancelled } else { 0 };
        assert!(
            (removed_before..=removed_before + allowed).contains(&removed),
            "promise 2: the lines of {player:?}"
        );
        self.removed_by_openings += removed - removed_before;
    }

    /// What is left after cancelling and scaling reaches another side, while one is alive.
    fn check_routing(&mut self, room: &Room, (round, games): (&RoundInfo, &[&Game]), now: Duration) {
        // A deep dig has one board, and its garbage is no attack.
        if games.iter().any(|game| matches!(game.rules().goal, Goal::DeepDig(_))) {
            return;
        }
        let mut sides: BTreeMap<_, (u32, u32, bool)> = BTreeMap::new();
        for (entrant, game) in round.entrants.iter().zip(games) {
            let (sent, received, is_alive) = sides.entry(side(entrant.player, entrant.team)).or_default();
            let stats = game.state().stats;
            *sent += (stats.attack - stats.cancelled)
                * u32::from(entrant.share.0)
                * u32::from(room.options().multiplier_percent)
                / 10_000;
            *received += stats.received;
            *is_alive |= !game.is_over();
        }
        let all_sent: u32 = sides.values().map(|side| side.0).sum();
        assert!(
            sides.values().all(|&(sent, received, _)| received <= all_sent - sent),
            "promise 2: a side attacked itself"
        );
        let traffic = self.traffic.entry(round.id).or_default();
        let discarded =
            all_sent.checked_sub(traffic.received).expect("promise 2: more lines arrived than were sent");
        let living = sides.values().filter(|side| side.2).count();
        assert!(
            discarded <= traffic.discarded || living < 2,
            "promise 2: at {now:?} lines were lost on their way"
        );
        traffic.discarded = discarded;
    }

    /// Every round verifies, and plays out to the very cores that the server has.
    pub(super) fn check_replay(&mut self, room: &Room, file: &ReplayFile) {
        let mut playback =
            Replay::decode(file.bytes()).and_then(Playback::new).expect("a replay does not verify");
        playback.seek(playback.length());
        let outcome = &playback.header().outcome;
        let boards = rounds_on_show(room).find(|(round, ..)| round.id == outcome.id);
        // The boards go at once if everyone has left.
        assert!(
            room.is_empty() || boards.is_some_and(|(.., games)| playback.games().eq(games)),
            "a replay ends on other boards"
        );
        if room.round().is_none_or(|own| own.id != outcome.id) {
            self.stems.insert(outcome.id, file.stem().to_owned());
        }
        check_places(room, outcome);
        assert_eq!(
            self.outcomes.entry(outcome.id).or_insert(outcome.clone()),
            outcome,
            "a replay has another result"
        );
        self.replays += 1;
        self.rulesets.push(
            Ruleset::ALL
                .into_iter()
                .find(|ruleset| ruleset.rules().scoring == playback.header().rules.scoring)
                .unwrap(),
        );
    }

    /// Checks promises 5, 6 and 7, and that a round has one result.
    pub(super) fn transmit(&mut self, room: &Room, link: LinkId, messages: &[ServerMessage], now: Duration) {
        let state = self.links.entry(link).or_default();
        for message in messages {
            match message {
                ServerMessage::Welcome(welcome) => state.player = Some(welcome.you),
                ServerMessage::OwnBoard(own) => {
                    let truth = game_of(room, state.player).unwrap();
                    assert!(
                        own.restore(*truth.rules()).as_ref() == Ok(truth),
                        "promise 6: a snapshot is not its owner's core"
                    );
                }
                ServerMessage::Board(_) => {
                    // A stall of the server's own does not count against a viewer, and lasts a second at
                    // most.
                    let is_behind = state.unacknowledged.len() > 2 * Tick::PER_SECOND as usize;
                    assert!(
                        !is_behind,
                        "promise 7: at {now:?} views pile up for a viewer that does not read them"
                    );
                }
                ServerMessage::Frame(frame)
                    if messages.iter().any(|each| matches!(each, ServerMessage::Board(_))) =>
                {
                    state.unacknowledged.push_back((frame.number, now));
                }
                ServerMessage::Outcome(outcome) => {
                    let first = self.outcomes.entry(outcome.id).or_insert_with(|| {
                        check_places(room, outcome);
                        outcome.clone()
                    });
                    assert_eq!(first, outcome, "promise 8: a round has two results");
                }
                _ => {}
            }
        }
    }
}

/// Works the places out again from the ticks of death alone.
fn check_places(room: &Room, outcome: &Outcome) {
    let games: BTreeMap<_, _> = room.games().collect();
    // An outcome may first be sent once its boards are gone.
    if rounds_on_show(room).all(|(round, ..)| round.id != outcome.id) {
        return;
    }
    let mut sides: BTreeMap<_, ((Tick, Ending), bool)> = BTreeMap::new();
    for standing in outcome.standings.iter() {
        let game = games[&standing.player];
        let rank = game.state().end.map_or((game.tick(), Ending::ToppedOut), |end| (end.tick, end.how));
        let (best, is_alive) = sides.entry(side(standing.player, standing.team)).or_insert((rank, false));
        (*best, *is_alive) = (rank.max(*best), *is_alive || !game.is_over());
    }
    for standing in outcome.standings.iter() {
        let (rank, is_alive) = sides[&side(standing.player, standing.team)];
        let better = sides.values().filter(|other| other.0 > rank).count() as u8;
        let equal = sides.values().filter(|other| other.0 == rank).count() as u8;
        // Players who quit while the clock stands still are placed in the order in which they quit.
        let worst = if rank.1 == Ending::Forfeited { better + equal } else { better + 1 };
        assert!((better + 1..=worst).contains(&standing.place), "promise 5: the places of {outcome:#?}");
        assert!(
            !is_alive || (better, equal) == (0, 1),
            "promise 5: a living core was placed in {outcome:#?}"
        );
    }
}

fn side(player: PlayerId, team: Option<Team>) -> Result<Team, PlayerId> {
    team.ok_or(player)
}

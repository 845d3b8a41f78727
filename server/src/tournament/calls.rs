//! The matches whose players have been called. Each has a court, and a clock for getting ready.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use linefeud_protocol::Share;
use linefeud_protocol::private::{LiveMatch, Match, MatchId, MatchState, Section, Tournament};

use super::attendance::Attendance;
use super::record::TournamentRecord;
use crate::bracket::playable;
use crate::room::{CourtResult, CourtState, Room};

/// The warning comes this long before a walk-over, or half way if the time to get ready is shorter.
const WARNING: Duration = Duration::from_secs(30);
/// A round that is called off uses up no more of the time to get ready than an absence can last. The rest of
/// its time was a pause.
const LONGEST_FALSE_START: Duration = Duration::from_secs(30);
const SECOND: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Calls(BTreeMap<MatchId, Call>);

struct Call {
    /// Whether each side played the last round, and so need not get ready for the next.
    goes_on: [bool; 2],
    /// The time to get ready that is left. Only a finished round fills it again, so nobody can stall a match by
    /// coming and going.
    left: Duration,
    /// While the clock runs, the time up to which it has been counted.
    counted_to: Option<Duration>,
    /// When the round that has yet to end was dealt.
    dealt_at: Option<Duration>,
    /// Whether a round has been called off with no time left, so that no dropped link is waited for again.
    has_had_last_chance: bool,
    has_warned: bool,
    state: MatchState,
}

/// What has happened in a match, and must be stored before anything follows from it.
pub(super) enum News {
    Round(CourtResult),
    /// This side wins, because the other was not ready in time.
    WalkOver(usize),
}

impl Call {
    fn new(goes_on: [bool; 2], room: &Room) -> Self {
        Self {
            goes_on,
            left: time_to_get_ready(room),
            counted_to: None,
            dealt_at: None,
            has_had_last_chance: false,
            has_warned: false,
            state: MatchState::Playing,
        }
    }

    fn count(&mut self, is_running: bool, now: Duration) {
        self.left = self.left.saturating_sub(self.counted_to.map_or(Duration::ZERO, |counted| now - counted));
        self.counted_to = is_running.then_some(now);
    }

    /// Notes that the court is free. If its round has been called off, that time counts as waiting.
    fn count_false_start(&mut self, now: Duration) {
        if let Some(dealt_at) = self.dealt_at.take() {
            self.left = self.left.saturating_sub((now - dealt_at).min(LONGEST_FALSE_START));
            self.has_had_last_chance = self.left.is_zero();
        }
    }

    fn has_run_out(&self, now: Duration) -> bool {
        self.counted_to.is_some_and(|counted| now >= counted + self.left)
    }

    /// For each side, whether they are ready and whether they are at their seat. When the time runs out,
    /// someone whose link has only just dropped counts as there, and gets a round's allowance.
    fn readiness(&self, players: [u8; 2], attendance: &Attendance, room: &Room) -> [(bool, bool); 2] {
        let now = room.now();
        let allows_hiccup = self.has_run_out(now) && !self.has_had_last_chance;
        [0, 1].map(|side| {
            let seat = attendance.member(players[side]).and_then(|player| room.seats().of(player));
            let seat = seat.filter(|seat| seat.is_present(now) || allows_hiccup && !seat.is_gone(now));
            (seat.is_some_and(|seat| seat.is_ready() || self.goes_on[side]), seat.is_some())
        })
    }
}

impl Calls {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = MatchId> {
        self.0.keys().copied()
    }

    /// Ends a call. Any round on its court ends without a result.
    pub(super) fn cancel(&mut self, id: MatchId, room: &mut Room) {
        if self.0.remove(&id).is_some() {
            room.close_court(id);
        }
    }

    /// Ends the calls whose rounds are being played.
    pub(super) fn cancel_rounds(&mut self, room: &mut Room) {
        let playing: Vec<_> = self.ids().filter(|&id| state(id, room) == CourtState::Playing).collect();
        playing.into_iter().for_each(|id| self.cancel(id, room));
    }

    /// The rounds that have ended, and the matches whose time to get ready has run out. If neither player is
    /// ready, the one who is there wins, or else the better seed.
    pub(super) fn take_news(
        &mut self,
        tournament: &Tournament,
        attendance: &Attendance,
        room: &Room,
    ) -> Vec<(MatchId, News)> {
        let news = |(&id, call): (&MatchId, &mut Call)| {
            if let Some(result) = room.court(id)?.result() {
                *call = Call::new(result.goes_on, room);
                return Some((id, News::Round(result)));
            }
            if state(id, room) == CourtState::Free {
                call.count_false_start(room.now());
            }
            let is_late = call.has_run_out(room.now());
            let players = tournament.get(id).filter(|each| is_late && each.is_open())?.players()?;
            let readiness = call.readiness(players, attendance, room);
            let winner = (0..2).max_by_key(|&side| (readiness[side], Reverse(players[side])))?;
            readiness.iter().any(|&(is_ready, _)| !is_ready).then_some((id, News::WalkOver(winner)))
        };
        self.0.iter_mut().filter_map(news).collect()
    }

    /// Closes the courts of decided matches, calls all that can be played, and deals where both are ready.
    pub(super) fn run(
        &mut self,
        (record, tournament): (&TournamentRecord, &Tournament),
        attendance: &Attendance,
        room: &mut Room,
    ) {
        let is_done = |&id: &MatchId| {
            state(id, room) == CourtState::Free && !tournament.get(id).is_some_and(Match::is_open)
        };
        self.ids().filter(is_done).collect::<Vec<_>>().into_iter().for_each(|id| self.cancel(id, room));
        if tournament.is_running() {
            let called = playable(&tournament.matches, &self.ids().collect::<Vec<_>>());
            self.0.extend(called.into_iter().map(|id| (id, Call::new([false; 2], room))));
        }
        // Nobody loses by walk-over while the room is deserted, or the server is stopping.
        let can_play = !room.viewers().is_empty() && !room.has_stopped_dealing();
        for (&id, call) in &mut self.0 {
            let Some((each, players)) = tournament.get(id).and_then(|each| Some((each, each.players()?)))
            else {
                continue;
            };
            let seats = players
                .map(|player| attendance.member(player).filter(|&member| room.seats().of(member).is_some()));
            room.assign_court(id, seats, each.score, appeal(each));
            let (is_paused, is_free) = (record.paused.contains(&id), state(id, room) == CourtState::Free);
            let ready = call.readiness(players, attendance, room).map(|(is_ready, _)| is_ready);
            let is_waiting = is_free && !(ready == [true; 2] && can_play && !is_paused);
            call.count(is_waiting && can_play && !is_paused, room.now());
            if is_waiting {
                room.clear_court(id);
            } else if is_free {
                (call.goes_on, call.dealt_at) = ([false; 2], Some(room.now()));
                let shares = players.map(|player| record.entrants[usize::from(player)].handicap);
                room.deal_at(id, each.first_to, shares.map(|share| share.unwrap_or(Share::FULL)));
            }
            room.hold_court(id, is_paused);
            call.state = match (is_paused, is_waiting) {
                (true, _) => MatchState::Paused,
                (false, true) => MatchState::Called { ready, seconds_left: whole_seconds(call.left) },
                (false, false) => MatchState::Playing,
            };
            if is_waiting
                && call.left <= WARNING.min(time_to_get_ready(room) / 2)
                && !std::mem::replace(&mut call.has_warned, true)
            {
                let warning = format!(
                    "Get ready within {} s, or you lose this match by walk-over.",
                    whole_seconds(call.left)
                );
                let late =
                    (0..2).filter(|&side| !ready[side]).filter_map(|side| attendance.member(players[side]));
                let links: Vec<_> = late.filter_map(|member| room.viewers().link_of(member)).collect();
                links.into_iter().for_each(|link| room.tell(link, &warning));
            }
        }
    }

    /// The calls, with the one most worth watching first.
    pub(super) fn live(&self, tournament: &Tournament) -> Vec<LiveMatch> {
        let mut live: Vec<_> = self.0.iter().map(|(&id, call)| LiveMatch { id, state: call.state }).collect();
        live.sort_by_key(|each| {
            Reverse((each.state == MatchState::Playing, tournament.get(each.id).map(appeal)))
        });
        live
    }

    /// When a clock next shows another second.
    pub(super) fn deadline(&self) -> Option<Duration> {
        self.0.values().filter_map(|call| Some(call.counted_to? + to_the_next_second(call.left))).min()
    }
}

fn state(id: MatchId, room: &Room) -> CourtState {
    room.court(id).map_or(CourtState::Free, |court| court.state(room.now()))
}

/// Finals come first, then match points, and then the later rounds.
fn appeal(of: &Match) -> u16 {
    let is_final = matches!(of.section, Section::Final | Section::SecondFinal);
    u16::from_be_bytes([2 * u8::from(is_final) + u8::from(of.is_match_point()), of.round])
}

fn time_to_get_ready(room: &Room) -> Duration {
    Duration::from_secs(room.option_set().tournament.ready_seconds.into())
}

pub(super) fn whole_seconds(left: Duration) -> u16 {
    left.as_nanos().div_ceil(SECOND.as_nanos()) as u16
}

/// How long a time that is `left` still has the same [`whole_seconds`].
pub(super) fn to_the_next_second(left: Duration) -> Duration {
    left - SECOND * whole_seconds(left).saturating_sub(1).into()
}

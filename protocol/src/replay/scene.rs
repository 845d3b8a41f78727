//! A replay at one tick: its boards, and what the director makes of them.

use linefeud_core::{Board, Event, Game, State, Tick};

use super::Header;
use super::arrivals::Arrival;
use super::log::Log;
use super::track::Track;
use crate::director::Director;

#[derive(Clone)]
pub(super) struct Scene {
    pub(super) tick: Tick,
    pub(super) boards: Vec<Track>,
    pub(super) director: Director,
    /// How many of the round's arrivals are past.
    pub(super) arrived: usize,
}

impl Scene {
    /// `None` unless there are players, each with one result, and a possible board.
    pub(super) fn first(header: &Header) -> Option<Self> {
        let state = State { board: Board::from_rows(header.first_rows.iter()), ..State::default() };
        let game = Game::restore(header.rules, state).ok()?;
        let (entrants, standings) = (&header.round.entrants, &header.outcome.standings);
        let track = |player| {
            let played = standings.iter().find(|standing| standing.player == player)?.played;
            let is_single = entrants.iter().filter(|entrant| entrant.player == player).count() == 1;
            is_single.then(|| Track::new(game.clone(), played))
        };
        let players = || entrants.iter().map(|entrant| entrant.player);
        let boards = players().map(track).collect::<Option<Vec<_>>>()?;
        (!boards.is_empty() && boards.len() == standings.len()).then(|| Self {
            tick: Tick(0),
            boards,
            director: Director::new(players()),
            arrived: 0,
        })
    }

    /// Plays on to `tick`, and reports each event with its board's index. The director is called at fixed
    /// ticks, so it says the same however a tick was reached.
    pub(super) fn play_to(
        &mut self,
        tick: Tick,
        logs: &[Log],
        arrivals: &[Arrival],
        events: &mut impl FnMut(usize, Tick, Event),
    ) {
        loop {
            let review = Tick((self.tick.0 + 1).next_multiple_of(Director::REVIEW_TICKS));
            self.tick = tick.min(review);
            self.deliver(arrivals);
            for (board, (track, log)) in self.boards.iter_mut().zip(logs).enumerate() {
                track.play_to(self.tick, log, &mut |tick, event| events(board, tick, event));
            }
            self.show_to_director();
            if self.tick == review {
                self.director.review(review);
            }
            if self.tick == tick {
                return;
            }
        }
    }

    fn deliver(&mut self, arrivals: &[Arrival]) {
        while let Some(arrival) = arrivals.get(self.arrived).filter(|arrival| arrival.tick <= self.tick) {
            self.arrived += 1;
            let (from, to, lines) =
                (usize::from(arrival.from), usize::from(arrival.to), arrival.garbage.lines);
            self.boards[to].receive(arrival);
            if let Some(sender) = self.boards.get_mut(from) {
                sender.sent = sender.sent.saturating_add(lines);
                self.director.note_attack(from, to, lines, arrival.tick);
            }
        }
    }

    /// Games that end between two calls are told in the order of their ends.
    fn show_to_director(&mut self) {
        let mut ended = Vec::new();
        for (board, track) in self.boards.iter().enumerate() {
            self.director.measure(board, track.shown());
            ended.extend(track.end_is_told().map(|tick| (tick, board)));
        }
        ended.sort_unstable();
        ended.into_iter().for_each(|(_, board)| self.director.note_end(board, &self.boards[board].core));
    }
}

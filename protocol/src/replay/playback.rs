//! Plays a replay through the core, to any tick and in either direction.

use linefeud_core::{Board, Event, Game, Garbage, Kind, State, Tick};

use super::log::{Cursor, Step};
use super::{BadReplay, Header, Replay, verify};
use crate::commentary::BIG_ATTACK;
use crate::director::Director;

/// A seek plays on from the keyframe before it. A long replay has them further apart, not more of them.
const KEYFRAME_TICKS: u32 = 20 * Tick::PER_SECOND;
const MAX_KEYFRAMES: u32 = 128;

/// Something that one can jump to. Boards are counted in the order of the entrants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moment {
    Lock {
        board: u8,
    },
    /// A big attack, or a knock-out.
    Highlight,
}

/// What one board still had coming.
#[derive(Clone, Default)]
pub struct Remainder {
    /// Every piece that it was dealt in the round, and how many of them it has had.
    pub pieces: Vec<Kind>,
    pub dealt: usize,
    /// The garbage to come, each with the tick at which it was queued.
    pub garbage: Vec<(Tick, Garbage)>,
}

pub struct Playback {
    replay: Replay,
    length: Tick,
    scene: Scene,
    keyframes: Vec<Scene>,
    /// The moments, sorted by tick.
    moments: Vec<(Tick, Moment)>,
}

#[derive(Clone)]
struct Scene {
    tick: Tick,
    boards: Vec<Track>,
    director: Director,
}

#[derive(Clone)]
pub(super) struct Track {
    pub(super) game: Game,
    pub(super) cursor: Cursor,
    /// Where the board stopped, which for a survivor nothing in its log says.
    played: Tick,
    pub(super) sent: u32,
}

impl Playback {
    /// Plays the whole replay once, and refuses it unless that gives its result.
    pub fn new(replay: Replay) -> Result<Self, BadReplay> {
        let length = replay.header.length();
        let mut scene = Scene::first(&replay.header).ok_or(BadReplay::Damaged)?;
        let (mut keyframes, mut moments) = (Vec::new(), Vec::new());
        let interval = KEYFRAME_TICKS.max(length.0 / MAX_KEYFRAMES).next_multiple_of(Director::REVIEW_TICKS);
        for tick in (0..=length.0).step_by(interval as usize) {
            scene.play_to(Tick(tick), &replay, &mut |moment| moments.push(moment));
            keyframes.push(scene.clone());
        }
        scene.play_to(length, &replay, &mut |moment| moments.push(moment));
        verify::check(&replay, &scene.boards).map_err(BadReplay::Untrue)?;
        moments.sort_by_key(|&(tick, _)| tick);
        Ok(Self { scene: keyframes[0].clone(), replay, length, keyframes, moments })
    }

    pub fn header(&self) -> &Header {
        &self.replay.header
    }

    pub fn tick(&self) -> Tick {
        self.scene.tick
    }

    pub fn length(&self) -> Tick {
        self.length
    }

    /// The games, in the order of the entrants.
    pub fn games(&self) -> impl Iterator<Item = &Game> {
        self.scene.boards.iter().map(|track| &track.game)
    }

    pub fn director(&self) -> &Director {
        &self.scene.director
    }

    /// The ticks of one kind of moment, in order.
    pub fn ticks_of(&self, kind: Moment) -> impl DoubleEndedIterator<Item = Tick> {
        self.moments.iter().filter(move |(_, moment)| *moment == kind).map(|&(tick, _)| tick)
    }

    pub fn seek(&mut self, tick: Tick) {
        let tick = tick.min(self.length);
        let keyframe = &self.keyframes[self.keyframes.partition_point(|scene| scene.tick <= tick) - 1];
        if !(keyframe.tick..=tick).contains(&self.scene.tick) {
            self.scene.clone_from(keyframe);
        }
        self.scene.play_to(tick, &self.replay, &mut |_| ());
    }

    pub fn remainder(&self, board: usize) -> Remainder {
        let (log, mut remainder) = (&self.replay.logs[board], Remainder::default());
        for (tick, step) in Cursor::default().steps(log) {
            match step {
                Step::Deal(kind) => {
                    remainder.pieces.push(kind);
                    remainder.dealt += usize::from(tick <= self.tick());
                }
                Step::Garbage { garbage, .. } if tick > self.tick() => {
                    remainder.garbage.push((tick, garbage))
                }
                _ => {}
            }
        }
        remainder
    }
}

impl Scene {
    /// `None` unless there are players, each with one result, and a possible board.
    fn first(header: &Header) -> Option<Self> {
        let state = State { board: Board::from_rows(header.first_rows.iter()), ..State::default() };
        let game = Game::restore(header.rules, state).ok()?;
        let (entrants, standings) = (&header.round.entrants, &header.outcome.standings);
        let track = |player| {
            let played = standings.iter().find(|standing| standing.player == player)?.played;
            let is_single = entrants.iter().filter(|entrant| entrant.player == player).count() == 1;
            is_single.then(|| Track { game: game.clone(), cursor: Cursor::default(), played, sent: 0 })
        };
        let players = || entrants.iter().map(|entrant| entrant.player);
        let boards = players().map(track).collect::<Option<Vec<_>>>()?;
        (!boards.is_empty() && boards.len() == standings.len()).then(|| Self {
            tick: Tick(0),
            boards,
            director: Director::new(players()),
        })
    }

    /// The director is called at fixed ticks, so it says the same however a tick was reached.
    fn play_to(&mut self, tick: Tick, replay: &Replay, moments: &mut impl FnMut((Tick, Moment))) {
        loop {
            let review = Tick((self.tick.0 + 1).next_multiple_of(Director::REVIEW_TICKS));
            self.tick = tick.min(review);
            for board in 0..self.boards.len() {
                self.play_board(board, replay, moments);
            }
            self.director.observe(self.boards.iter().map(|track| &track.game));
            if self.tick == review {
                self.director.review(review);
            }
            if self.tick == tick {
                return;
            }
        }
    }

    fn play_board(&mut self, board: usize, replay: &Replay, moments: &mut impl FnMut((Tick, Moment))) {
        let until = self.tick.min(self.boards[board].played);
        loop {
            let track = &mut self.boards[board];
            let mut cursor = track.cursor;
            let next = cursor.next(&replay.logs[board]).filter(|&(tick, _)| tick <= until);
            let tick = next.map_or(until, |(tick, _)| tick);
            // A lock by gravity is followed by a deal, so `tick` is at or just after it.
            let events = &mut |event| match event {
                Event::Locked(_) => moments((tick, Moment::Lock { board: board as u8 })),
                Event::Attacked(BIG_ATTACK..) | Event::Ended(_) => moments((tick, Moment::Highlight)),
                _ => {}
            };
            track.game.advance_to(tick, events);
            let Some((_, step)) = next else { return };
            step.apply(&mut track.game, events);
            track.cursor = cursor;
            if let Step::Garbage { garbage, from } = step
                && let Some(sender) = self.boards.get_mut(usize::from(from))
            {
                sender.sent = sender.sent.saturating_add(garbage.lines);
                self.director.note_attack(from.into(), board, garbage.lines, tick);
            }
        }
    }
}

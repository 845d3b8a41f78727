//! Plays a replay through the core, to any tick and in either direction.

use linefeud_core::{Event, Game, Garbage, Kind, Tick};

use super::arrivals::{Arrival, arrivals};
use super::log::{Cursor, Step};
use super::scene::Scene;
use super::track::Track;
use super::{BadReplay, Header, Replay, verify};
use crate::commentary::BIG_ATTACK;
use crate::director::Director;
use crate::tally::{Tallies, tally_round};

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
    /// The garbage to come, each with the tick at which it arrives.
    pub garbage: Vec<(Tick, Garbage)>,
}

pub struct Playback {
    replay: Replay,
    length: Tick,
    arrivals: Vec<Arrival>,
    scene: Scene,
    keyframes: Vec<Scene>,
    /// The moments, sorted by tick.
    moments: Vec<(Tick, Moment)>,
    tallies: Tallies,
}

impl Playback {
    /// Plays the whole replay once, and refuses it unless that gives its result.
    pub fn new(replay: Replay) -> Result<Self, BadReplay> {
        let length = replay.header.length();
        let mut scene = Scene::first(&replay.header).ok_or(BadReplay::Damaged)?;
        let (arrivals, mut keyframes, mut moments) = (arrivals(&replay), Vec::new(), Vec::new());
        // The parts of a surge count together.
        let mut sent_by_lock: u32 = 0;
        let note = &mut |board, tick, event| match event {
            Event::Locked(_) => {
                sent_by_lock = 0;
                moments.push((tick, Moment::Lock { board: board as u8 }));
            }
            Event::Attacked(lines) if sent_by_lock < BIG_ATTACK => {
                sent_by_lock = sent_by_lock.saturating_add(lines);
                moments.extend((sent_by_lock >= BIG_ATTACK).then_some((tick, Moment::Highlight)));
            }
            Event::Ended(_) => moments.push((tick, Moment::Highlight)),
            _ => {}
        };
        let interval = KEYFRAME_TICKS.max(length.0 / MAX_KEYFRAMES).next_multiple_of(Director::REVIEW_TICKS);
        for tick in (0..=length.0).step_by(interval as usize) {
            scene.play_to(Tick(tick), &replay.logs, &arrivals, note);
            keyframes.push(scene.clone());
        }
        scene.play_to(length, &replay.logs, &arrivals, note);
        verify::check(&replay, &scene.boards).map_err(BadReplay::Untrue)?;
        moments.sort_by_key(|&(tick, _)| tick);
        let Header { round, first_rows, outcome, .. } = &replay.header;
        let games = round.entrants.iter().zip(&scene.boards).map(|(each, track)| (each.player, &track.core));
        let tallies = tally_round(outcome.id, first_rows, games);
        Ok(Self { scene: keyframes[0].clone(), replay, length, arrivals, keyframes, moments, tallies })
    }

    pub fn header(&self) -> &Header {
        &self.replay.header
    }

    /// The tallies of the whole round. A replay knows nothing of the other rounds of its set.
    pub fn tallies(&self) -> &Tallies {
        &self.tallies
    }

    pub fn tick(&self) -> Tick {
        self.scene.tick
    }

    pub fn length(&self) -> Tick {
        self.length
    }

    /// The games, in the order of the entrants. Garbage is in them from when the room passed it on, so never
    /// before the clear that sent it.
    pub fn games(&self) -> impl Iterator<Item = &Game> {
        self.scene.boards.iter().map(Track::shown)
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
        self.scene.play_to(tick, &self.replay.logs, &self.arrivals, &mut |_, _, _| ());
    }

    pub fn remainder(&self, board: usize) -> Remainder {
        let to_come = self.arrivals[self.scene.arrived..].iter().filter(|each| usize::from(each.to) == board);
        let garbage = to_come.map(|arrival| (arrival.tick, arrival.garbage)).collect();
        let mut remainder = Remainder { garbage, ..Remainder::default() };
        for (tick, step) in Cursor::default().steps(&self.replay.logs[board]) {
            if let Step::Deal(kind) = step {
                remainder.pieces.push(kind);
                remainder.dealt += usize::from(tick <= self.tick());
            }
        }
        remainder
    }
}

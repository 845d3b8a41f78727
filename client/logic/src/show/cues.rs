//! Notices what deserves a sound or an effect, by comparing each board with how it last looked. A board that is
//! predicted, watched or replayed thus gives the same cues, and a correction gives none twice.

use linefeud_core::{Cell, Clear, Stats, Tick};
use linefeud_protocol::{PlayerId, Shape};

use super::card::BoardCard;

/// After a longer gap, as from a seek or a hidden tab, what has changed is no longer news.
const MAX_GAP_TICKS: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Move,
    Rotate,
    Hold,
    /// A piece has locked. It comes with its last shape if that was seen to drop to where its ghost was.
    Lock(Option<Shape>),
    Clear(Clear),
    /// So many lines of garbage are on their way.
    Incoming(u32),
    Rise(u32),
    Danger,
    /// A second of a countdown has begun.
    Countdown,
    Start,
    KnockOut,
    Win,
}

#[derive(Default)]
pub struct CueFinder {
    last: Vec<Look>,
}

struct Look {
    /// A replay can show a player's board beside the viewer's own copy of it.
    board: (PlayerId, bool),
    tick: Tick,
    stats: Stats,
    falling: Option<Shape>,
    hold_used: bool,
    last_clear: Option<Clear>,
    is_in_danger: bool,
    countdown: Option<u32>,
    is_out: bool,
    has_won: bool,
}

impl CueFinder {
    /// What has happened since the last call, with the index of each cue's board. Only the first counts down.
    pub fn find(&mut self, cards: &[&BoardCard<'_>]) -> Vec<(usize, Cue)> {
        let last = std::mem::replace(&mut self.last, cards.iter().map(|card| Look::of(card)).collect());
        let mut cues = Vec::new();
        match (last.first().and_then(|look| look.countdown), cards.first()) {
            (Some(_), Some(card)) if card.countdown.is_none() && card.is_live() => cues.push((0, Cue::Start)),
            (before, Some(card)) if card.countdown != before => {
                cues.extend(card.countdown.and(Some((0, Cue::Countdown))));
            }
            _ => {}
        }
        for (index, (after, card)) in self.last.iter().zip(cards).enumerate() {
            let before = last.iter().find(|before| before.board == after.board);
            let is_recent =
                |before: &&Look| (before.tick..=before.tick + MAX_GAP_TICKS).contains(&after.tick);
            if let Some(before) = before.filter(is_recent) {
                cues.extend(after.since(before, card).map(|cue| (index, cue)));
            }
        }
        cues
    }
}

impl Look {
    fn of(card: &BoardCard<'_>) -> Self {
        let view = &card.view;
        Self {
            board: (view.player, card.is_mine),
            tick: card.tick,
            stats: view.stats,
            falling: view.falling,
            hold_used: view.hold_used,
            last_clear: view.last_clear,
            is_in_danger: card.is_in_danger(),
            countdown: card.countdown,
            is_out: card.is_out(),
            has_won: card.has_won,
        }
    }

    fn since(&self, before: &Self, card: &BoardCard<'_>) -> impl Iterator<Item = Cue> {
        // A thumbnail has no piece and no figures, so a board that was one has nothing to compare.
        let gain = |figure: fn(&Stats) -> u32| {
            before
                .falling
                .and(figure(&self.stats).checked_sub(figure(&before.stats)))
                .filter(|&gain| gain > 0)
        };
        let (has_locked, risen) = (gain(|stats| stats.pieces).is_some(), gain(|stats| stats.risen));
        let clear = self.last_clear.filter(|_| has_locked && self.last_clear != before.last_clear);
        let dropped =
            || before.falling.filter(|shape| clear.is_some() || risen.is_some() || has_landed(shape, card));
        let cues = [
            if has_locked { Some(Cue::Lock(dropped())) } else { self.handling(before) },
            clear.map(Cue::Clear),
            gain(|stats| stats.received).map(Cue::Incoming),
            risen.map(Cue::Rise),
            (self.is_in_danger && !before.is_in_danger).then_some(Cue::Danger),
            (self.is_out && !before.is_out).then_some(Cue::KnockOut),
            (self.has_won && !before.has_won).then_some(Cue::Win),
        ];
        cues.into_iter().flatten()
    }

    /// What was done to the piece in play. Falling is nothing.
    fn handling(&self, before: &Self) -> Option<Cue> {
        let (old, new) =
            before.falling.zip(self.falling).filter(|_| self.stats.pieces == before.stats.pieces)?;
        let ((old_x, old_y), (new_x, new_y)) = (old.cells[0], new.cells[0]);
        let shifted = old.cells.map(|(x, y)| {
            (x.wrapping_sub(old_x).wrapping_add(new_x), y.wrapping_sub(old_y).wrapping_add(new_y))
        });
        if self.hold_used && !before.hold_used {
            Some(Cue::Hold)
        } else if old.kind != new.kind {
            None
        } else if shifted != new.cells {
            Some(Cue::Rotate)
        } else {
            (old_x != new_x).then_some(Cue::Move)
        }
    }
}

fn has_landed(shape: &Shape, card: &BoardCard<'_>) -> bool {
    let cell = |(x, y): (i8, i8)| card.view.rows.iter().nth(y as usize)?.get(x as usize).copied();
    shape.ghost.into_iter().all(|place| cell(place) == Some(Cell::Piece(shape.kind)))
}

#[cfg(test)]
mod tests {
    use std::borrow::Cow;

    use linefeud_core::{Action, Game, Garbage, Kind, Rules};
    use linefeud_protocol::BoardView;

    use super::*;

    /// A game of I pieces, looked at after each step.
    struct Watched(Game, CueFinder);

    impl Watched {
        fn new() -> Self {
            let mut watched = Self(Game::new(Rules::MODERN), CueFinder::default());
            assert_eq!(watched.after(&[]), "");
            watched
        }

        fn after(&mut self, actions: &[Action]) -> String {
            for &action in actions {
                self.0.act(action, &mut |_| ());
            }
            self.0.deal(|| Some(Kind::I), &mut |_| ());
            let card = BoardCard::new(Cow::Owned(BoardView::of(PlayerId(1), &self.0)), "ada", self.0.tick());
            let name = |(_, cue)| match cue {
                Cue::Lock(shape) => format!("Lock({})", shape.is_some()),
                Cue::Clear(clear) => format!("Clear({})", clear.lines()),
                cue => format!("{cue:?}"),
            };
            self.1.find(&[&card]).into_iter().map(name).collect::<Vec<_>>().join(" ")
        }
    }

    #[test]
    fn each_thing_that_a_player_does_has_one_cue() {
        use Action::*;
        let mut watched = Watched::new();
        let steps =
            [Left, StepDown, TurnClockwise, Hold, LeftWall, HardDrop].map(|action| watched.after(&[action]));
        assert_eq!(steps, ["Move", "", "Rotate", "Hold", "Move", "Lock(true)"]);
        // This piece was never seen where it landed, so it leaves no trail.
        assert_eq!(watched.after(&[RightWall, HardDrop]), "Lock(false)");
        watched.after(&[TurnClockwise, HardDrop]);
        watched.after(&[TurnAnticlockwise]);
        assert_eq!([watched.after(&[HardDrop]), watched.after(&[])], ["Lock(true) Clear(1)", ""]);
    }

    #[test]
    fn garbage_is_heard_as_it_comes_and_as_it_rises_but_not_after_a_gap() {
        let mut watched = Watched::new();
        watched.0.queue_garbage(Garbage { lines: 3, hole: 0, due: Tick(0) });
        assert_eq!(
            [watched.after(&[]), watched.after(&[Action::HardDrop])],
            ["Incoming(3)", "Lock(true) Rise(3)"]
        );
        watched.0.advance_to(Tick(MAX_GAP_TICKS + 1), &mut |_| ());
        assert_eq!(watched.after(&[Action::HardDrop]), "");
    }
}

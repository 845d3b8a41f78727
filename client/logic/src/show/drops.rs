//! Remembers each board's last hard drop, which a board's view does not tell.

use linefeud_core::Tick;
use linefeud_protocol::{PlayerId, Shape};

use super::card::BoardCard;
use super::cues::{Cue, CueFinder};

#[derive(Default)]
pub struct Drops {
    cues: CueFinder,
    /// Each drop comes with its board's player, and the count of pieces that it brought that board to.
    last: Vec<((PlayerId, u32), (Shape, Tick))>,
}

impl Drops {
    pub fn follow(&mut self, cards: &[BoardCard<'_>]) {
        self.last.retain(|(after, _)| cards.iter().any(|card| moment(card) == *after));
        for (index, cue) in self.cues.find(&cards.iter().collect::<Vec<_>>()) {
            if let Cue::Lock(Some(shape)) = cue {
                self.last.push((moment(&cards[index]), (shape, cards[index].tick)));
            }
        }
    }

    pub fn marked<'a>(&self, card: BoardCard<'a>) -> BoardCard<'a> {
        let last = self.last.iter().find(|(after, (_, tick))| *after == moment(&card) && *tick <= card.tick);
        BoardCard { last_drop: last.map(|&(_, drop)| drop), ..card }
    }
}

fn moment(card: &BoardCard<'_>) -> (PlayerId, u32) {
    (card.view.player, card.view.stats.pieces)
}

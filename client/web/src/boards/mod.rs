//! Which boards a canvas shows, in which order, and what has changed on them since it last drew.

mod card;
mod cue;
mod ranking;

use linefeud_client_logic::private::{BoardCard, Cue, CueFinder};
use linefeud_core::Tick;
use linefeud_protocol::private::BIG_ATTACK;
use linefeud_protocol::{Attack, Commentary, PlayerId};
use serde::Serialize;
use tsify::Tsify;

use self::card::Card;
use self::cue::BoardCue;
pub(crate) use self::ranking::Ranking;

/// Once a crowd of over twice as many is down to so few, the others make way for them.
const FINALISTS: usize = 12;

/// The boards at one moment.
#[derive(Default)]
pub(crate) struct Shot<'a> {
    pub(crate) cards: Vec<BoardCard<'a>>,
    /// The commentary and the focus, unless the viewer's own board is the large one.
    pub(crate) watched: Option<(&'a Commentary, &'a [PlayerId])>,
    /// The tick at which attacks are shown on their way, while the round runs.
    pub(crate) tick: Option<Tick>,
}

/// What a canvas has to draw anew. Boards are known by their slots, of which the first are the large ones.
#[derive(Serialize, Tsify)]
pub(crate) struct BoardChanges {
    layout: Layout,
    cards: Vec<(u32, Card)>,
    flights: Vec<Flight>,
    /// Each cue with its board's slot.
    cues: Vec<(u32, BoardCue)>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Tsify)]
struct Layout {
    slots: u32,
    /// How many boards would be large if there were room.
    in_focus: u32,
    /// Whether the first board is the viewer's own.
    is_own: bool,
    /// Whether the boards in focus are the last two, so that both must be large.
    is_final: bool,
}

/// An attack on its way from one slot to another.
#[derive(Clone, PartialEq, Serialize, Tsify)]
struct Flight {
    from: u32,
    to: u32,
    lines: u32,
    is_big: bool,
    /// The percentage of the way that it has come. It stays on its target until 150.
    percent: u32,
}

/// What a canvas was last told.
#[derive(Default)]
pub(crate) struct Boards {
    layout: Layout,
    cards: Vec<Card>,
    flights: Vec<Flight>,
    cues: CueFinder,
}

impl Boards {
    /// Gives `None` if the canvas is up to date.
    pub(crate) fn changes(&mut self, shot: &Shot<'_>) -> Option<BoardChanges> {
        let (order, in_focus) = shot.in_order();
        let is_large = |slot| slot < in_focus || order.len() <= 2;
        let cards: Vec<_> =
            order.iter().enumerate().map(|(slot, card)| Card::of(card, is_large(slot))).collect();
        let flights = shot.flights(&cards);
        let changed = (0..).zip(&cards).filter(|&(slot, card)| self.cards.get(slot as usize) != Some(card));
        let changed: Vec<_> = changed.map(|(slot, card)| (slot, card.clone())).collect();
        let layout = Layout {
            slots: order.len() as u32,
            in_focus: in_focus as u32,
            is_own: shot.watched.is_none(),
            is_final: in_focus == 2 && order[2..].iter().all(|card| card.is_out()),
        };
        let cues = self.cues.find(&order).into_iter();
        let cues = cues.filter(|&(slot, cue)| is_large(slot) || matches!(cue, Cue::KnockOut | Cue::Win));
        let cues: Vec<_> = cues.map(|(slot, cue)| (slot as u32, cue.into())).collect();
        let is_same =
            changed.is_empty() && cues.is_empty() && layout == self.layout && flights == self.flights;
        (self.layout, self.cards, self.flights) = (layout, cards, flights.clone());
        (!is_same).then_some(BoardChanges { layout, cards: changed, flights, cues })
    }

    pub(crate) fn player_in(&self, slot: usize) -> Option<PlayerId> {
        self.cards.get(slot).map(|card| PlayerId(card.player))
    }
}

impl Shot<'_> {
    /// The boards to show with those in focus first, and how many those are.
    fn in_order(&self) -> (Vec<&BoardCard<'_>>, usize) {
        let mut order: Vec<_> = match self.watched {
            None => self.cards.iter().filter(|card| card.is_mine).collect(),
            // The two boards of a duel keep their sides.
            Some(_) if self.cards.len() <= 2 => Vec::new(),
            Some((_, focus)) => focus
                .iter()
                .filter_map(|&player| self.cards.iter().find(|card| card.view.player == player))
                .collect(),
        };
        // A round can end while the director still lingers on others.
        if let Some(winner) = self.cards.iter().find(|card| card.has_won)
            && order.len() == 2
            && !order.iter().any(|card| card.has_won)
        {
            order[1] = winner;
        }
        let (front, last_cut) = (order.clone(), self.last_cut());
        let is_in_front = |card: &BoardCard<'_>| front.iter().any(|&each| std::ptr::eq(each, card));
        let is_shown = |card: &BoardCard<'_>| card.view.end.is_none_or(|end| Some(end.tick) >= last_cut);
        order.extend(self.cards.iter().filter(|card| !is_in_front(card) && is_shown(card)));
        (order, front.len())
    }

    /// The tick before which a board must have gone out, to make way for the finalists.
    fn last_cut(&self) -> Option<Tick> {
        let ends = self.cards.iter().filter_map(|card| card.view.end).map(|end| end.tick);
        let is_last_to_go = |&tick: &Tick| {
            self.cards.iter().filter(|card| card.view.end.is_none_or(|end| end.tick > tick)).count()
                <= FINALISTS
        };
        let is_final =
            self.cards.len() > 2 * FINALISTS && self.cards.len() - ends.clone().count() <= FINALISTS;
        is_final.then(|| ends.filter(is_last_to_go).min())?
    }

    fn flights(&self, cards: &[Card]) -> Vec<Flight> {
        let Some(((commentary, _), now)) = self.watched.zip(self.tick) else { return Vec::new() };
        let slot = |player: PlayerId| Some(cards.iter().position(|card| card.player == player.0)? as u32);
        let flight = |&Attack { tick, from, to, lines }: &Attack| {
            // An attack flies for half a second, which is as long as garbage usually waits.
            let percent =
                Some(now.since(tick).saturating_mul(200) / Tick::PER_SECOND).filter(|&done| done < 150)?;
            Some(Flight { from: slot(from)?, to: slot(to)?, lines, is_big: lines >= BIG_ATTACK, percent })
        };
        commentary.attacks.iter().filter_map(flight).collect()
    }
}

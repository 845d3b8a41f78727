//! Counts a player's presses, and holds those for each piece against the fewest that would do.

use linefeud_core::private::{Way, shortest_way};
use linefeud_core::{Action, Field, Game, Piece, Rotation};

use super::bindings::{Bindings, Control};

#[derive(Default)]
pub struct Presses {
    total: u32,
    /// The moves and rotations since the piece entered.
    on_piece: usize,
    /// Whether one of them came when the piece had sunk below the top of the stack, which may have been in its way.
    was_hindered: bool,
    /// The last hard drop, until it is judged.
    dropped: Option<Dropped>,
}

struct Dropped {
    field: Field,
    place: Piece,
    rotation: Rotation,
    presses: usize,
}

/// A piece that took more presses than its place needs.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    presses: usize,
    way: Way,
}

impl Presses {
    /// All the presses that a game in play has been given, drops and holds included.
    pub fn total(&self) -> u32 {
        self.total
    }

    /// Judges the last hard drop, if that has not been done.
    pub fn take_fault(&mut self, bindings: &Bindings) -> Option<Fault> {
        let Dropped { field, place, rotation, presses } = self.dropped.take()?;
        let way = shortest_way(&field, place, rotation, !bindings.of(Control::TurnHalf).is_empty())?;
        (presses > way.len()).then_some(Fault { presses, way })
    }

    pub(super) fn start_piece(&mut self) {
        (self.on_piece, self.was_hindered) = (0, false);
    }

    /// Counts a key that was pressed before the piece entered, and has acted on it.
    pub(super) fn count_carried(&mut self) {
        self.on_piece += 1;
    }

    /// Counts a press that is about to act on `game`.
    pub(super) fn count(&mut self, action: Action, game: &Game) {
        self.total += 1;
        match action {
            Action::StepDown | Action::DropToFloor | Action::Hold => {}
            Action::HardDrop => {
                let (field, rotation) = (*game.state().board.field(), game.rules().rotation);
                self.dropped = game.ghost().filter(|_| !self.was_hindered).map(|place| Dropped {
                    field,
                    place,
                    rotation,
                    presses: self.on_piece,
                });
            }
            _ => {
                let is_below_top = |&(_, y): &(i8, i8)| (y as usize) < game.state().board.field().height();
                self.was_hindered |= game.piece().is_some_and(|piece| piece.cells().iter().any(is_below_top));
                self.on_piece += 1;
            }
        }
    }
}

impl Fault {
    /// Says what was pressed and what would have done, as in "Fault: 3 presses. Best: left wall, drop".
    pub fn advice(&self) -> String {
        let name = |action: &Action| match action {
            Action::Left => "left",
            Action::Right => "right",
            Action::LeftWall => "left wall",
            Action::RightWall => "right wall",
            Action::TurnClockwise => "rotate right",
            Action::TurnAnticlockwise => "rotate left",
            _ => "180",
        };
        let way: Vec<_> = self.way.iter().map(name).chain(["drop"]).collect();
        let plural = if self.presses == 1 { "" } else { "es" };
        format!("Fault: {} press{plural}. Best: {}", self.presses, way.join(", "))
    }
}

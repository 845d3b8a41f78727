//! The fewest presses that bring a piece over its place.

use arrayvec::ArrayVec;

use crate::field::Field;
use crate::movement::Action;
use crate::piece::Piece;
use crate::rotation::Rotation;

/// The most presses that any place on an empty board takes.
const MAX_PRESSES: usize = 4;
/// A stack up to this height never touches a piece that is on its way, so the board counts as empty.
const MAX_JUDGED_HEIGHT: usize = 16;

pub type Way = ArrayVec<Action, MAX_PRESSES>;

/// A shortest way from the spawn to where a hard drop locks the piece on the cells of `place`. Gives `None` if
/// the place needs a soft drop, or if the stack is too high to judge.
pub fn shortest_way(field: &Field, place: Piece, rotation: Rotation, has_half_turn: bool) -> Option<Way> {
    use Action::*;
    const PRESSES: [Action; 7] =
        [LeftWall, RightWall, Left, Right, TurnClockwise, TurnAnticlockwise, TurnHalf];
    let presses = &PRESSES[..PRESSES.len() - usize::from(!has_half_turn)];
    let search = Search { field, place, rotation, presses };
    let start = Some(Piece::spawned(place.kind)).filter(|_| field.height() <= MAX_JUDGED_HEIGHT)?;
    (0..=MAX_PRESSES).find_map(|length| search.way_from(start, length))
}

struct Search<'a> {
    field: &'a Field,
    place: Piece,
    rotation: Rotation,
    presses: &'a [Action],
}

impl Search<'_> {
    fn way_from(&self, piece: Piece, length: usize) -> Option<Way> {
        let Some(rest) = length.checked_sub(1) else {
            let wanted = self.place.cells();
            return self.field.dropped(piece).cells().iter().all(|cell| wanted.contains(cell)).then(Way::new);
        };
        self.presses.iter().find_map(|&press| {
            let mut way = self.way_from(self.field.try_move(piece, press, self.rotation)?.0, rest)?;
            way.insert(0, press);
            Some(way)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::piece::Facing::{self, *};
    use crate::piece::Kind::{self, *};

    /// The presses for each column, from the left.
    fn presses(kind: Kind, facing: Facing, rotation: Rotation, has_half_turn: bool) -> String {
        let field = Field::default();
        let places = (-2..10).map(|x| Piece { kind, facing, x, y: 10 }).filter(|&piece| field.fits(piece));
        let way = |place| shortest_way(&field, field.dropped(place), rotation, has_half_turn).unwrap();
        places.map(|place| way(place).len().to_string()).collect()
    }

    #[test]
    fn the_presses_are_those_of_the_table_that_players_learn() {
        let table: [(&[Kind], &[Facing], &str); 9] = [
            (&[I], &[North, South], "1210121"),
            (&[I], &[East, West], "2222112222"),
            (&[O], &[North], "122101221"),
            (&[S, Z], &[North, South], "12101221"),
            (&[S, Z], &[East, West], "222112322"),
            (&[T, J, L], &[North], "12101221"),
            (&[T, J, L], &[East], "223212332"),
            (&[T, J, L], &[South], "34323443"),
            (&[T, J, L], &[West], "232123322"),
        ];
        for (kinds, facings, expected) in table {
            for (&kind, &facing) in
                kinds.iter().flat_map(|kind| facings.iter().map(move |facing| (kind, facing)))
            {
                for rotation in [Rotation::Srs, Rotation::SrsPlus] {
                    assert_eq!(
                        presses(kind, facing, rotation, false),
                        expected,
                        "{kind:?} {facing:?} {rotation:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn a_half_turn_counts_one_where_the_player_and_the_rules_have_it() {
        assert_eq!(presses(T, South, Rotation::SrsPlus, true), "23212332");
        assert_eq!(presses(T, South, Rotation::Srs, true), "34323443");
    }

    #[test]
    fn a_place_under_a_roof_is_not_judged() {
        let mut field = Field::default();
        field.columns[0] = 0b100;
        let tucked = Piece { kind: O, facing: North, x: 0, y: 0 };
        assert_eq!(shortest_way(&field, tucked, Rotation::SrsPlus, true), None);
    }
}

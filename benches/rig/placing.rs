//! Where a player puts each piece. A bot's search takes longer than all else that a player does, so it is kept
//! for the pieces that fit nowhere on top of the stack.

use std::iter::repeat_n;

use linefeud_core::bot::{Level, choose};
use linefeud_core::{Action, Cell, Facing, Game, Piece, WIDTH};

/// The first that stacks cleanly and attacks.
const CHEAP_LEVEL: u8 = 2;

const TURNS: [(Facing, Option<Action>); 4] = [
    (Facing::North, None),
    (Facing::East, Some(Action::TurnClockwise)),
    (Facing::West, Some(Action::TurnAnticlockwise)),
    (Facing::South, Some(Action::TurnHalf)),
];

type Heights = [i32; WIDTH];

pub(super) fn presses(game: &Game) -> Vec<Action> {
    straight_drop(game).unwrap_or_else(|| choose(game, Level::new(CHEAP_LEVEL).unwrap(), &mut rand::random))
}

/// The turn, the shifts and the drop that leave the flattest stack without covering a cell.
fn straight_drop(game: &Game) -> Option<Vec<Action>> {
    let (piece, rows) = (game.piece()?, game.state().board.rows());
    let heights: Heights = std::array::from_fn(|x| {
        rows.iter().rposition(|row| row[x] != Cell::Empty).map_or(0, |y| y as i32 + 1)
    });
    let drops = TURNS.into_iter().flat_map(|(facing, turn)| {
        let cells = Piece { facing, ..piece }.cells();
        (-5..=5).filter_map(move |shift| Some((cost(heights, cells, shift)?, turn, shift)))
    });
    // The noise keeps two opponents, who get the same pieces, from playing the same game.
    let (_, turn, shift) = drops.min_by_key(|&(cost, ..)| cost + rand::random_range(0..24))?;
    let shifts = repeat_n(if shift < 0 { Action::Left } else { Action::Right }, shift.unsigned_abs().into());
    Some(turn.into_iter().chain(shifts).chain([Action::HardDrop]).collect())
}

/// `None` if the cells would be outside the well, or would cover an empty one.
fn cost(before: Heights, cells: [(i8, i8); 4], shift: i8) -> Option<i32> {
    let cells = cells.map(|(x, y)| ((x + shift) as usize, i32::from(y)));
    let fall = cells.iter().try_fold(i32::MAX, |fall, &(x, y)| Some(fall.min(y - before.get(x)?)))?;
    let mut after = before;
    cells.iter().for_each(|&(x, y)| after[x] = after[x].max(y - fall + 1));
    let growth = after.iter().sum::<i32>() - before.iter().sum::<i32>();
    (growth == 4).then(|| {
        let steps = after.windows(2).map(|pair| (pair[0] - pair[1]).abs());
        let landing: i32 = cells.iter().map(|&(_, y)| y - fall).sum();
        steps.map(|step| 18 * step + 4 * step * step).sum::<i32>() + 12 * landing
    })
}

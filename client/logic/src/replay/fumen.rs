//! A board as a fumen, the string that the community's editors open.

use fumen::{CellColor, Fumen};
use linefeud_core::{Cell, Game, Kind};

/// Encodes the lowest 23 rows, which is all that a fumen holds, and the pieces to come as its quiz.
pub(super) fn export(game: &Game) -> String {
    let mut fumen = Fumen::default();
    let page = fumen.add_page();
    for (colours, row) in page.field.iter_mut().zip(game.state().board.rows()) {
        *colours = row.map(colour);
    }
    let letters = |kinds: &[Kind]| kinds.iter().map(|kind| format!("{kind:?}")).collect::<String>();
    let (hold, next) = (letters(game.state().hold.as_slice()), letters(game.previews()));
    page.comment = game.piece().map(|piece| format!("#Q=[{hold}]({:?}){next}", piece.kind));
    fumen.encode()
}

fn colour(cell: Cell) -> CellColor {
    use CellColor::*;
    match cell {
        Cell::Empty => Empty,
        Cell::Garbage => Grey,
        Cell::Piece(kind) => [I, O, T, S, Z, J, L][kind as usize],
    }
}

//! A board as a fumen, the string that the community's editors open.

use fumen::{CellColor, Fumen};
use linefeud_core::{Board, Cell, Game, Kind, Row, WIDTH};

use super::queue::{MAX_PIECES, Queue, letters};

const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// A page has 23 rows from the top, and then one below the floor.
const PAGE_CELLS: usize = 24 * WIDTH;
/// A page's cells are written as their change from the page before, plus this.
const UNCHANGED: usize = 8;
/// The pieces that a fumen numbers from 1.
const KINDS: [Kind; 7] = [Kind::I, Kind::L, Kind::O, Kind::Z, Kind::T, Kind::J, Kind::S];
const HAS_COMMENT: usize = 8;
const DOES_NOT_LOCK: usize = 16;

/// Encodes the lowest 23 rows, which is all that a fumen holds, and the pieces to come as its quiz.
pub(crate) fn export(game: &Game) -> String {
    let mut fumen = Fumen::default();
    let page = fumen.add_page();
    for (colours, row) in page.field.iter_mut().zip(game.state().board.rows()) {
        *colours = row.map(colour);
    }
    let (hold, next) = (letters(game.state().hold.as_slice()), letters(game.previews()));
    page.comment = game.piece().map(|piece| format!("#Q=[{hold}]({}){next}", letters(&[piece.kind])));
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

/// Reads the first page's board from a fumen or a link to one. The queue is that page's quiz, or else the pieces
/// that the pages place. The `fumen` crate is no help here, as it panics on a damaged string.
pub(super) fn import(text: &str) -> Result<(Board, Queue), String> {
    let text = unescaped(text);
    let Some((_, data)) = text.split_once("115@") else {
        return Err("a fumen starts with v115@; an editor can save an older one as that".to_owned());
    };
    // Editors put a `?` into a long fumen, and a link may go on after it.
    let data = data.bytes().filter(|&byte| byte != b'?' && !byte.is_ascii_whitespace());
    let digits: Vec<_> = data.map_while(|byte| DIGITS.iter().position(|&digit| digit == byte)).collect();
    Reader { digits: &digits, unchanged_pages: 0 }
        .position()
        .ok_or_else(|| "this fumen is damaged, or cut short".to_owned())
}

/// Undoes the `%40` of links and of comments. Only ASCII matters in either.
fn unescaped(text: &str) -> String {
    let mut parts = text.split('%');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| {
        let code = part.get(..2).and_then(|hex| u8::from_str_radix(hex, 16).ok());
        code.map_or_else(
            || format!("{text}%{part}"),
            |code| format!("{text}{}{}", char::from(code), &part[2..]),
        )
    })
}

struct Reader<'a> {
    digits: &'a [usize],
    /// How many more pages leave out their cells.
    unchanged_pages: usize,
}

struct Page {
    changes: Vec<usize>,
    locked: Option<Kind>,
    comment: String,
}

impl Reader<'_> {
    fn position(mut self) -> Option<(Board, Queue)> {
        let first = self.page()?;
        let mut pieces: Vec<_> = first.locked.into_iter().collect();
        while !self.digits.is_empty() && pieces.len() < MAX_PIECES {
            pieces.extend(self.page()?.locked);
        }
        let cell = |&change: &usize| match change.checked_sub(UNCHANGED)? {
            0 => Some(Cell::Empty),
            8 => Some(Cell::Garbage),
            number => KINDS.get(number - 1).copied().map(Cell::Piece),
        };
        let cells: Vec<_> = first.changes.iter().map(cell).collect::<Option<_>>()?;
        let rows = cells.as_chunks::<WIDTH>().0.iter().rev().skip(1).copied();
        let board = Board::from_rows(rows.filter(|row: &Row| row.contains(&Cell::Empty)));
        let quiz = first.comment.strip_prefix("#Q=").and_then(|quiz| quiz.split(';').next()?.parse().ok());
        Some((board, quiz.unwrap_or(Queue { hold: None, pieces })))
    }

    fn page(&mut self) -> Option<Page> {
        let changes = self.changes()?;
        let action = self.number(3)?;
        let (kind, flags) = (action % 8, action / (8 * 4 * PAGE_CELLS));
        let locked = kind.checked_sub(1).filter(|_| flags & DOES_NOT_LOCK == 0).map(|index| KINDS[index]);
        let comment = if flags & HAS_COMMENT == 0 { String::new() } else { self.comment()? };
        Some(Page { changes, locked, comment })
    }

    fn changes(&mut self) -> Option<Vec<usize>> {
        let mut changes = Vec::new();
        if let Some(pages) = self.unchanged_pages.checked_sub(1) {
            self.unchanged_pages = pages;
            return Some(changes);
        }
        while changes.len() < PAGE_CELLS {
            let run = self.number(2)?;
            changes.extend(std::iter::repeat_n(run / PAGE_CELLS, 1 + run % PAGE_CELLS));
            if run == UNCHANGED * PAGE_CELLS + PAGE_CELLS - 1 {
                self.unchanged_pages = self.number(1)?;
            }
        }
        (changes.len() == PAGE_CELLS).then_some(changes)
    }

    /// Five digits hold four printable characters.
    fn comment(&mut self) -> Option<String> {
        let (length, mut comment) = (self.number(2)?, String::new());
        while comment.len() < length {
            let four = self.number(5)?;
            comment.extend((0..4).map(|place| char::from(b' ' + (four / 96usize.pow(place) % 96) as u8)));
        }
        Some(unescaped(&comment[..length]))
    }

    /// A number of so many digits, of which the first is the lowest.
    fn number(&mut self, digits: usize) -> Option<usize> {
        Some(self.digits.split_off(..digits)?.iter().rev().fold(0, |number, digit| 64 * number + digit))
    }
}

//! A round robin, drawn as a table with a column for each opponent.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::tournament::{self, TIE_RULE, TableCell, TableRow};
use linefeud_protocol::private::MatchId;
use ratatui_core::layout::Rect;
use ratatui_core::style::Modifier;
use ratatui_core::text::Line;

use super::scrolled;
use crate::draw::{Canvas, Tone, words};

/// The cells before the results, without the name: the place, the wins, the losses and the rounds.
const FIGURES: usize = 19;
const NAME: (usize, usize) = (10, 20);
/// A result is its score in so many cells, or else one letter in three.
const SCORE_CELL: usize = 5;
const LETTER_CELL: usize = 3;

pub(super) struct Grid(Vec<TableRow>);

/// The competitor whose row the cursor is on, if that is known, and its match.
type Cursor = (Option<u8>, MatchId);

impl Grid {
    pub(super) fn of(client: &Client) -> Self {
        Self(tournament::table(client))
    }

    /// The row's competitor and the match that a step leads to. It steps over a player's own cell.
    pub(super) fn beside(&self, cursor: Cursor, right: isize, down: isize) -> Option<(u8, MatchId)> {
        let (row, column) = self.position(cursor)?;
        [1, 2, 0].into_iter().find_map(|far| {
            let row = self.0.get(row.checked_add_signed(far * down)?)?;
            Some((row.competitor, row.cells.get(column.checked_add_signed(far * right)?)?.as_ref()?.id))
        })
    }

    /// Returns whether some of it is out of sight.
    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, cursor: Cursor) -> bool {
        let (count, width, chosen) =
            (self.0.len(), usize::from(area.width), self.position(cursor).unwrap_or_default());
        let cell = if FIGURES + NAME.0 + count * SCORE_CELL <= width { SCORE_CELL } else { LETTER_CELL };
        let name = width.saturating_sub(FIGURES + count * cell).clamp(NAME.0, NAME.1);
        let rule = canvas.wrapped(TIE_RULE, Tone::Quiet, area.width);
        let (rows, columns) = (usize::from(area.height) - 2 - rule.len(), (width - FIGURES - name) / cell);
        let (top, left) = (scrolled(chosen.0, count, rows), scrolled(chosen.1, count, columns));

        // Columns are in the order of the rows, and a narrow one has only the first letters of its name.
        let heads = self
            .0
            .iter()
            .skip(left)
            .take(columns)
            .map(|row| words::column(&words::first_cells(&row.name.0, cell - 1), cell));
        let head = format!("{} won lost rounds {}", " ".repeat(name + 2), heads.collect::<String>());
        let row = |(index, row): (usize, &TableRow)| {
            let figures = format!("{:>3}{:>5}{:>+7} ", row.won, row.lost, row.margin);
            let lead = [
                canvas.span(format!("{:>2} ", row.place), Tone::Quiet),
                canvas.span(words::column(&row.name.0, name), row.name.1),
                canvas.span(figures, Tone::Plain),
            ];
            let cells = row.cells.iter().enumerate().skip(left).take(columns).flat_map(|(column, each)| {
                let text = words::column(
                    &each.as_ref().map_or_else(String::new, |each| result(each, cell)),
                    cell - 1,
                );
                let span = canvas.span(text, each.as_ref().map_or(Tone::Quiet, |each| each.tone));
                [
                    if (index, column) == chosen { span.patch_style(Modifier::REVERSED) } else { span },
                    " ".into(),
                ]
            });
            lead.into_iter().chain(cells).collect::<Line<'_>>()
        };
        let mut lines = vec![canvas.line(head, Tone::Quiet)];
        lines.extend(self.0.iter().enumerate().skip(top).take(rows).map(row));
        canvas.lines(area, [lines, vec![Line::default()], rule].concat());
        count > rows.min(columns)
    }

    fn position(&self, (competitor, id): Cursor) -> Option<(usize, usize)> {
        let column = |row: &TableRow| {
            row.cells.iter().position(|cell| cell.as_ref().is_some_and(|cell| cell.id == id))
        };
        let both = self.0.iter().enumerate().filter_map(|(index, row)| Some((index, column(row)?)));
        both.min_by_key(|&(index, _)| Some(self.0[index].competitor) != competitor)
    }
}

fn result(cell: &TableCell, width: usize) -> String {
    let score = cell.score.map(|[own, other]| format!("{own}–{other}"));
    match (score, cell.has_won) {
        (None, _) => "·".to_owned(),
        (Some(score), _) if score.chars().count() < width => score,
        (_, Some(true)) => "W".to_owned(),
        (_, Some(false)) => "L".to_owned(),
        (_, None) => "►".to_owned(),
    }
}

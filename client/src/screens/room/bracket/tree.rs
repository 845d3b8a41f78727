//! A knockout, drawn as columns of matches. Its sections lie one below the other, and scroll together.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::tournament::{self, ChartMatch, ChartRound, ChartSection};
use linefeud_protocol::private::MatchId;
use ratatui_core::layout::Rect;
use ratatui_core::style::Modifier;
use ratatui_core::text::Line;

use super::scrolled;
use crate::draw::{Canvas, Tone, words};

/// A column's width, with its score and its lines. The narrowest leaves eight cells for a name.
const COLUMN: (usize, usize) = (13, 25);

pub(super) struct Tree(Vec<ChartSection>);

/// A section, one of its rounds, and one of that round's matches.
type Position = (usize, usize, usize);

/// One row of one column, before it is scrolled.
struct Piece {
    column: usize,
    row: usize,
    /// How far into the column it starts.
    indent: usize,
    line: Line<'static>,
}

impl Tree {
    pub(super) fn of(client: &Client) -> Self {
        Self(tournament::chart(client))
    }

    pub(super) fn has(&self, id: MatchId) -> bool {
        self.position(id).is_some()
    }

    pub(super) fn in_next_section(&self, id: MatchId) -> Option<MatchId> {
        let matches =
            self.0[(self.position(id)?.0 + 1) % self.0.len()].rounds.iter().flat_map(|round| &round.matches);
        matches.clone().find(|each| each.is_live).or(matches.clone().next()).map(|each| each.id)
    }

    /// The match that a step leads to. One off the top or the bottom of a round leads into the next section.
    pub(super) fn beside(&self, id: MatchId, right: isize, down: isize) -> Option<MatchId> {
        let (section, round, index) = self.position(id)?;
        let rounds = &self.0[section].rounds;
        let matches = &rounds.get(round.checked_add_signed(right)?)?.matches;
        let level = index * matches.len() / rounds[round].matches.len();
        let within = level.checked_add_signed(down).and_then(|index| matches.get(index));
        let beyond = || {
            let rounds = &self.0.get(section.checked_add_signed(down)?)?.rounds;
            let matches = &rounds.get(round).or(rounds.last())?.matches;
            if down > 0 { matches.first() } else { matches.last() }
        };
        within.or_else(beyond).map(|each| each.id)
    }

    /// Returns whether some of it is out of sight.
    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, cursor: MatchId) -> bool {
        let Some((own_section, own_round, own_index)) = self.position(cursor) else { return false };
        let (width, space) = (usize::from(area.width), usize::from(area.height));
        let columns = self.0.iter().map(|section| section.rounds.len()).max().unwrap_or(1);
        let column = (width / columns).clamp(COLUMN.0, COLUMN.1);
        // Matches get a blank row between them if all of it then fits.
        let pitch = if self.starts(3).last().is_some_and(|&end| end <= space + 1) { 3 } else { 2 };
        let starts = self.starts(pitch);

        let (section, start, end) = (&self.0[own_section], starts[own_section], starts[own_section + 1] - 1);
        let own_row = head_rows(section) + top_row(section, own_round, own_index, pitch);
        let is_too_tall = starts[self.0.len()] > space + 1;
        let top = if is_too_tall { start + scrolled(own_row, end - start, space) } else { 0 };
        let left = scrolled(own_round, section.rounds.len(), width / column);
        let area = Rect { y: area.y + (space + 1).saturating_sub(starts[self.0.len()]) as u16 / 3, ..area };
        let margin = width.saturating_sub(columns * column) / 2;
        for (index, (section, &start)) in self.0.iter().zip(&starts).enumerate() {
            // The heads of the cursor's section stay in sight.
            let heads = if index == own_section { start.max(top) } else { start };
            let matches = pieces(canvas, section, (column, pitch), cursor)
                .into_iter()
                .map(|piece| (start + head_rows(section), piece));
            let matches = matches.filter(|(start, piece)| start + piece.row >= heads + head_rows(section));
            let pieces: Vec<_> = matches
                .chain(head_pieces(canvas, section, column, left).into_iter().map(|piece| (heads, piece)))
                .collect();
            for (start, Piece { column: index, row, indent, line }) in pieces {
                let Some((x, y)) = index.checked_sub(left).zip((start + row).checked_sub(top)) else {
                    continue;
                };
                let x = margin + x * column + indent;
                if x < width && y < space {
                    let (x, y) = (area.x + x as u16, area.y + y as u16);
                    canvas.write(Rect { x, y, width: area.right() - x, height: 1 }, line);
                }
            }
        }
        is_too_tall || columns * column > width
    }

    fn position(&self, id: MatchId) -> Option<Position> {
        let in_round = |(round, each): (usize, &ChartRound)| {
            Some((round, each.matches.iter().position(|each| each.id == id)?))
        };
        self.0.iter().enumerate().find_map(|(section, each)| {
            each.rounds.iter().enumerate().find_map(in_round).map(|(round, index)| (section, round, index))
        })
    }

    /// The first row of each section, and of one after the last. A blank row follows each.
    fn starts(&self, pitch: usize) -> Vec<usize> {
        let mut starts = vec![0];
        for section in &self.0 {
            let rows =
                head_rows(section) + top_row(section, 0, section.rounds[0].matches.len() - 1, pitch) + 2;
            starts.push(starts[starts.len() - 1] + rows + 1);
        }
        starts
    }
}

fn head_rows(section: &ChartSection) -> usize {
    1 + usize::from(!section.title.is_empty())
}

/// The upper of a match's two rows. A match lies half way between the two that it follows.
fn top_row(section: &ChartSection, round: usize, index: usize, pitch: usize) -> usize {
    let rows = (pitch * section.rounds[0].matches.len() / section.rounds[round].matches.len()).max(pitch);
    index * rows + (rows - pitch) / 2
}

/// The section's title goes in the `left` column, which is the first in sight.
fn head_pieces(canvas: &Canvas<'_>, section: &ChartSection, width: usize, left: usize) -> Vec<Piece> {
    let title = Piece { column: left, row: 0, indent: 0, line: canvas.line(section.title, Tone::Strong) };
    let rounds = section.rounds.iter().enumerate().map(|(column, round)| {
        // The section's title says whose round it is.
        let short = round
            .title
            .split_once("' round")
            .map_or_else(|| round.title.clone(), |(_, number)| format!("Round{number}"));
        let line = canvas.line(words::shortened(&short, width - 1), Tone::Quiet);
        Piece { column, row: head_rows(section) - 1, indent: 0, line }
    });
    [title].into_iter().chain(rounds).collect()
}

fn pieces(
    canvas: &Canvas<'_>,
    section: &ChartSection,
    (width, pitch): (usize, usize),
    cursor: MatchId,
) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for (column, round) in section.rounds.iter().enumerate() {
        let next = section.rounds.get(column + 1).map(|next| next.matches.len());
        for (index, each) in round.matches.iter().enumerate() {
            let top = top_row(section, column, index, pitch);
            // The line to the next match leaves from the row that is nearer to it.
            let (next_index, next_side) =
                if next == Some(round.matches.len()) { (index, 1) } else { (index / 2, index % 2) };
            let to = next
                .filter(|&count| next_index < count)
                .map(|_| top_row(section, column + 1, next_index, pitch) + next_side);
            let (brace, from) = match to {
                None => (["┐", "┘"], top),
                Some(to) if to > top => (["┐", "┴"], top + 1),
                Some(_) => (["┬", "┘"], top),
            };
            for (side, brace) in brace.into_iter().enumerate() {
                let mut line = player_line(canvas, each, side, width, each.id == cursor);
                line.push_span(canvas.span(brace, if each.is_live { Tone::Warning } else { Tone::Frame }));
                pieces.push(Piece { column, row: top + side, indent: 0, line });
            }
            for (row, glyph) in to.into_iter().flat_map(|to| bend(from, to)) {
                pieces.push(Piece { column, row, indent: width - 1, line: canvas.line(glyph, Tone::Frame) });
            }
        }
    }
    pieces
}

/// A name and its score, in two cells less than the column's `width`.
fn player_line(
    canvas: &Canvas<'_>,
    each: &ChartMatch,
    side: usize,
    width: usize,
    is_chosen: bool,
) -> Line<'static> {
    let ((name, tone), score) = (&each.names[side], &each.scores[side]);
    let name = if name.is_empty() { "…" } else { name };
    let line = Line::from(vec![
        canvas.span(words::column(name, width - 3 - score.len().max(2)), *tone),
        canvas.span(format!(" {score:<2}"), if each.is_live { Tone::Warning } else { *tone }),
    ]);
    let spans =
        line.into_iter().map(|span| if is_chosen { span.patch_style(Modifier::REVERSED) } else { span });
    spans.collect()
}

/// The glyph in each row of a line that comes from the left in one row, and leaves to the right in another.
fn bend(from: usize, to: usize) -> impl Iterator<Item = (usize, &'static str)> {
    (from.min(to)..=from.max(to)).map(move |row| {
        let glyph = match (row == from, row == to, from < to) {
            (true, true, _) => "─",
            (true, _, true) => "╮",
            (true, _, false) => "╯",
            (_, true, true) => "╰",
            (_, true, false) => "╭",
            _ => "│",
        };
        (row, glyph)
    })
}

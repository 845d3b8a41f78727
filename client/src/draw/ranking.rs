//! The panel beside a crowd: who leads, and who has just gone out.

use linefeud_protocol::{KnockOut, PlayerId, Rank};
use ratatui_core::layout::Rect;
use ratatui_core::text::Line;

use super::Tone;
use super::canvas::Canvas;
use super::gallery::BoardAreas;
use super::watched_round::WatchedRound;
use super::words;

/// The columns for the place before a name, and for the two figures after it.
const FIGURES_WIDTH: usize = 10;

pub(super) fn width(window: u16) -> u16 {
    (window / 8).clamp(17, 30)
}

/// Draws the ranking, and returns where each name was written.
pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    area: Rect,
    round: &WatchedRound<'_>,
    in_focus: &[PlayerId],
) -> BoardAreas {
    let (commentary, columns) = (round.commentary, usize::from(area.width));
    let name = |player| round.card(player).map_or("", |card| card.name);
    let knock_out = |&KnockOut { player, by, .. }: &KnockOut| {
        let half = (columns - 3) / 2;
        Line::from(match by {
            Some(by) => vec![
                canvas.span(words::shortened(name(by), half) + " ► ", Tone::Plain),
                canvas.span(words::shortened(name(player), half), Tone::Bad),
            ],
            None => vec![
                canvas.span(words::shortened(name(player), columns - 4), Tone::Bad),
                canvas.span(" out", Tone::Quiet),
            ],
        })
    };
    let mut feed: Vec<_> =
        commentary.knock_outs.iter().rev().take(usize::from(area.height / 4)).map(knock_out).collect();
    if !feed.is_empty() {
        feed.splice(..0, [Line::default(), canvas.line("KNOCK-OUTS", Tone::Quiet)]);
    }
    let row = |(index, rank): (usize, &Rank)| {
        let tone = match round.card(rank.player) {
            Some(card) if card.is_out() => Tone::Frame,
            Some(card) if card.is_in_danger() => Tone::Bad,
            card => card.and_then(|card| card.team).map_or(Tone::Strong, Tone::from),
        };
        let mark = if in_focus.contains(&rank.player) { '►' } else { ' ' };
        Line::from(vec![
            canvas.span(format!("{:>2}{mark}", index + 1), Tone::Quiet),
            canvas.span(words::column(name(rank.player), columns - FIGURES_WIDTH), tone),
            canvas.span(format!("{:>3}{:>4}", rank.knock_outs, rank.attack.min(9999)), Tone::Plain),
        ])
    };
    let shown =
        &commentary.ranking[..commentary.ranking.len().min(usize::from(area.height) - 1 - feed.len())];
    let living = round.cards.iter().filter(|card| !card.is_out()).count();
    let heading = format!("{} KO ATK", words::column(&format!("{living} LEFT"), columns - 7));
    let lines =
        [canvas.line(heading, Tone::Quiet)].into_iter().chain(shown.iter().enumerate().map(row)).chain(feed);
    canvas.lines(area, lines.collect());
    shown.iter().zip(area.y + 1..).map(|(rank, y)| (rank.player, Rect { y, height: 1, ..area })).collect()
}

//! How a round ended: a table, and the height of each stack over time.

use linefeud_client_logic::private::scores;
use linefeud_core::{Ending, Tick};
use linefeud_protocol::{MAX_HEIGHTS, Outcome, PlayerId, Roster, Standing, Tallies};
use ratatui_core::text::Line;

use super::figures;
use super::verdict::Verdict;
use crate::draw::{Canvas, Tone, words};

const COUNT_HEADS: [&str; 5] = ["sent", "cancel", "recvd", "combo", "KOs"];
const PLACE_AND_NOTE_COLUMNS: usize = 11;
/// The rows for the line above the chart, its title and its axis.
const CHART_MARGINS: usize = 3;
const MOST_CHART_ROWS: usize = 5;
/// The height of a stack that fills its chart.
const FULL_HEIGHT: usize = 20;
const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub(super) struct Scoresheet<'a> {
    pub(super) outcome: &'a Outcome,
    /// What the round was played for, where its number in the room says nothing.
    pub(super) title: Option<String>,
    /// For how many ticks the winner has been celebrated; `None` for no confetti.
    pub(super) ticks: Option<u32>,
    pub(super) tallies: Option<&'a Tallies>,
    pub(super) me: Option<PlayerId>,
    /// The room's roster, which a replay lacks.
    pub(super) roster: Option<&'a Roster>,
}

impl Scoresheet<'_> {
    pub(super) fn draw(&self, canvas: &mut Canvas<'_>) {
        let (standings, width) = (&self.outcome.standings, usize::from(canvas.body().width.min(100)) - 4);
        let verdict = Verdict {
            title: self.title.clone().unwrap_or_else(|| format!("Round {}", self.outcome.round)),
            headline: scores::headline(self.outcome),
            tone: scores::headline_tone(self.outcome),
            ticks: self.ticks.filter(|_| self.outcome.winners().next().is_some()),
        };
        verdict.draw(canvas, 1 + CHART_MARGINS + 2 * standings.len(), |canvas, rows| {
            let rows = rows - 1 - CHART_MARGINS;
            let fitting = |rows| scores::fitting(standings.iter().collect(), rows, self.me);
            let in_table = fitting(rows - standings.len().min(rows / 2));
            let in_chart = fitting(rows - in_table.len());
            let chart_rows = ((rows - in_table.len()) / in_chart.len().max(1)).min(MOST_CHART_ROWS);
            let more = |shown: usize| {
                if shown < standings.len() {
                    format!("and {} more", standings.len() - shown)
                } else {
                    String::new()
                }
            };
            let chart_title = format!("Height of each stack{:>1$}", more(in_chart.len()), width - 20);
            let between =
                vec![canvas.line(more(in_table.len()), Tone::Quiet), canvas.line(chart_title, Tone::Quiet)];
            [self.table(canvas, &in_table, width), between, self.chart(canvas, &in_chart, width, chart_rows)]
                .concat()
        });
    }

    fn table(&self, canvas: &Canvas<'_>, standings: &[&Standing], width: usize) -> Vec<Line<'static>> {
        let seat_of = |standing: &Standing| {
            self.roster.and_then(|roster| roster.seats.iter().find(|seat| seat.player == standing.player))
        };
        let wins = |standing: &Standing| match seat_of(standing) {
            _ if self.outcome.first_to > 1 => format!("{}/{}", standing.set_wins, self.outcome.first_to),
            Some(seat) => seat.wins.to_string(),
            None => "-".to_owned(),
        };
        let note = |standing: &Standing| match seat_of(standing) {
            Some(seat) if seat.ready => "ready",
            None if self.roster.is_some() => "left",
            _ if standing.ending == Some(Ending::Forfeited) => "quit",
            _ => "",
        };
        let heads =
            [scores::rate_heads(self.tallies), &COUNT_HEADS, self.roster.and(Some("wins")).as_slice()]
                .concat();
        let rows: Vec<_> = standings
            .iter()
            .map(|each| {
                (each.name.as_str(), [scores::figures(each, self.tallies), vec![wins(each)]].concat())
            })
            .collect();
        let lines = figures::lines(&heads, &rows, width - PLACE_AND_NOTE_COLUMNS);
        let row = |(standing, line): (&&Standing, &String)| {
            let place = words::ordinal(standing.place);
            canvas.line(format!("{place:5}{line} {:5}", note(standing)), scores::tone(standing, self.me))
        };
        let heads = canvas.line(format!("{:5}{}", "", lines[0]), Tone::Quiet);
        [heads].into_iter().chain(standings.iter().zip(&lines[1..]).map(row)).collect()
    }

    fn chart(
        &self,
        canvas: &Canvas<'_>,
        standings: &[&Standing],
        width: usize,
        rows: usize,
    ) -> Vec<Line<'static>> {
        let all = self.outcome.standings.iter();
        let samples = all.clone().map(|standing| standing.heights.len()).max().unwrap_or(0);
        let columns = (width - 12).min(MAX_HEIGHTS * 3 / 2);
        let mut lines = Vec::new();
        for (standing, row) in
            standings.iter().flat_map(|standing| (0..rows).rev().map(move |row| (standing, row)))
        {
            let bar = |column: usize| {
                let height =
                    standing.heights.get(column * samples / columns).map(|&height| usize::from(height));
                // An empty board still draws a line, so that one sees how long it lasted.
                let eighths =
                    height.map_or(0, |height| (height * 8 * rows / FULL_HEIGHT).clamp(1, 8 * rows - 1));
                let tone = scores::height_tone(height.unwrap_or(0) as u8);
                canvas.span(BARS[eighths.saturating_sub(8 * row).min(8)], tone)
            };
            let name =
                words::column(if row == 0 { standing.name.as_str() } else { "" }, width - columns - 1) + " ";
            lines.push(
                [canvas.span(name, scores::tone(standing, self.me))]
                    .into_iter()
                    .chain((0..columns).map(bar))
                    .collect(),
            );
        }
        let length = words::minutes(all.map(|standing| standing.played).max().unwrap_or(Tick(0)));
        lines.push(
            canvas.line(format!("{:1$}0:00{length:>2$}", "", width - columns, columns - 4), Tone::Quiet),
        );
        lines
    }
}

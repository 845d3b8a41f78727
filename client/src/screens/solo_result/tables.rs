//! A run's figures and splits beside those of the best, and the chart of the last runs.

use linefeud_core::{Stats, Tick};
use linefeud_protocol::Tally;
use ratatui_core::text::Line;

use super::run::SoloRun;
use crate::draw::{Canvas, Tone, words};
use crate::home::Record;
use crate::solo::{Run, SoloGame};

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const COLUMNS: usize = 36;
const UNKNOWN: &str = "-";

fn row(label: &str, own: &str, other: &str) -> String {
    format!("{label:12}{own:>12}{other:>12}")
}

pub(super) fn figures(canvas: &Canvas<'_>, run: &SoloRun, record: &Record) -> Vec<Line<'static>> {
    let line = |label: &str, figure: fn(&Run) -> Option<String>| {
        let [own, best] = [Some(&run.figures), record.best.as_ref()]
            .map(|run| run.and_then(figure).unwrap_or(UNKNOWN.to_owned()));
        let is_deciding = label == if run.game.is_race() { "Time" } else { "Score" };
        canvas.line(row(label, &own, &best), if is_deciding { Tone::Strong } else { Tone::Plain })
    };
    let mut lines = vec![
        canvas.line(row("", "this run", "best"), Tone::Quiet),
        line("Time", |run| Some(words::exact_minutes(run.time))),
    ];
    if let SoloGame::Versus(_) = run.game {
        let Tally { attack, pieces, garbage_cleared, played, .. } = run.tally;
        let rows = [
            ("Attack", attack.to_string()),
            ("Attack/min", words::attack_per_minute(&Stats { attack, ..Stats::default() }, played)),
            ("Attack/piece", words::attack_per_piece(attack, pieces)),
            ("VS score", words::versus_score(attack, garbage_cleared, played)),
        ];
        lines.extend(rows.map(|(label, figure)| canvas.line(row(label, &figure, ""), Tone::Plain)));
    } else {
        lines.extend([
            line("Score", |run| Some(run.score.to_string())),
            line("Level", |run| Some(run.level.to_string())),
            line("Lines", |run| Some(run.lines.to_string())),
        ]);
    }
    lines.extend([
        line("Pieces", |run| Some(run.pieces.to_string())),
        line("Pieces/s", |run| Some(words::pieces_per_second(run.pieces, run.time))),
        line("Keys/piece", |run| Some(format!("{:.2}", f64::from(run.keys?) / f64::from(run.pieces.max(1))))),
        line("Faults", |run| Some(run.faults?.to_string())),
    ]);
    lines
}

/// Each split that the run reached, and how far it was from the best's.
pub(super) fn splits(canvas: &Canvas<'_>, run: &SoloRun, record: &Record) -> Vec<Line<'static>> {
    let best = record.best.map(|best| best.splits).unwrap_or_default();
    let mut lines = Vec::new();
    for (((_, label), own), best) in run.game.split_marks().into_iter().zip(run.figures.splits).zip(best) {
        let Some(own) = own else { break };
        let (gap, tone) = match best.map(|best| own - best) {
            None => (UNKNOWN.to_owned(), Tone::Plain),
            Some(gap) if run.game.is_race() => (
                format!("{:+.2}", gap as f64 / f64::from(Tick::PER_SECOND)),
                if gap <= 0 { Tone::Good } else { Tone::Bad },
            ),
            Some(gap) => (format!("{gap:+}"), if gap >= 0 { Tone::Good } else { Tone::Bad }),
        };
        lines.push(canvas.line(row(&format!("At {label}"), &written(own, run.game), &gap), tone));
    }
    lines
}

/// A bar for each of the last runs, as high as its time or its score.
pub(super) fn chart(canvas: &Canvas<'_>, run: &SoloRun, record: &Record) -> Vec<Line<'static>> {
    let recent = &record.recent[record.recent.len().saturating_sub(COLUMNS)..];
    let (Some(&least), Some(&most), 2..) = (recent.iter().min(), recent.iter().max(), recent.len()) else {
        return Vec::new();
    };
    let bar = |(index, &figure): (usize, &i64)| {
        let height = (figure as f64 - least as f64) / (most as f64 - least as f64).max(1.0);
        let glyph = BARS[(height * (BARS.len() - 1) as f64).round() as usize];
        let is_this_run = index + 1 == recent.len() && run.counted().is_some();
        canvas.span(
            glyph.to_string().repeat((COLUMNS / recent.len()).min(3)),
            if is_this_run { Tone::Accent } else { Tone::Frame },
        )
    };
    let caption =
        format!("Last {} runs: {} to {}", recent.len(), written(least, run.game), written(most, run.game));
    vec![
        canvas.line(words::shortened(&caption, COLUMNS), Tone::Quiet),
        recent.iter().enumerate().map(bar).collect(),
    ]
}

fn written(figure: i64, game: SoloGame) -> String {
    if game.is_race() { words::exact_minutes(Tick(figure as u32)) } else { figure.to_string() }
}

//! The figures of one run, and the log from which they come.

use linefeud_core::private::{count_garbage_rows, rows_to_dig};
use linefeud_core::{Game, Goal, Tick};

use super::game::SoloGame;

/// A run is split into quarters. The last split is the run's own figure.
const SPLITS: usize = 3;
/// A game without a goal is split on its way to so many lines.
const OPEN_ENDED_LINES: u32 = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Run {
    pub(crate) score: i64,
    pub(crate) level: u32,
    pub(crate) lines: u32,
    pub(crate) pieces: u32,
    pub(crate) time: Tick,
    /// A best from before these were counted has neither keys nor faults.
    pub(crate) keys: Option<u32>,
    pub(crate) faults: Option<u32>,
    /// The run's [`Self::figure`] at each quarter that it reached.
    pub(crate) splits: [Option<i64>; SPLITS],
}

impl Run {
    /// What the run counts by: its ticks in a race, and otherwise its score.
    pub(crate) fn figure(&self, game: SoloGame) -> i64 {
        if game.is_race() { self.time.0.into() } else { self.score }
    }

    pub(crate) fn beats(&self, best: &Self, game: SoloGame) -> bool {
        if game.is_race() { self.time < best.time } else { self.score > best.score }
    }
}

/// What must be noted while a run goes on, because its last board does not show it.
#[derive(Default)]
pub(crate) struct RunLog {
    pub(crate) keys: u32,
    pub(crate) faults: u32,
    pub(crate) splits: [Option<i64>; SPLITS],
}

impl RunLog {
    pub(crate) fn note_splits(&mut self, solo: SoloGame, game: &Game) {
        let state = game.state();
        let on_board = count_garbage_rows(&state.board);
        let progress = match (solo, rows_to_dig(game.rules().goal, &state.stats, on_board)) {
            (SoloGame::Dig { rows }, Some(left)) => u32::from(rows).saturating_sub(left),
            (SoloGame::Ultra, _) => state.tick.0 / Tick::PER_SECOND,
            _ => state.stats.lines,
        };
        let time = state.last_clear.map_or(state.tick, |clear| clear.tick);
        let figure = Run { time, score: state.stats.score.try_into().unwrap_or(i64::MAX), ..Run::default() }
            .figure(solo);
        for (split, (mark, _)) in self.splits.iter_mut().zip(solo.split_marks()) {
            *split = split.or((progress >= mark).then_some(figure));
        }
    }
}

impl SoloGame {
    /// The lines, rows or seconds at which a run is split, each with its label. A versus game has none.
    pub(crate) fn split_marks(self) -> Vec<(u32, String)> {
        let (whole, unit) = match (self, self.rules().goal) {
            (Self::Versus(_), _) => return Vec::new(),
            (_, Goal::Lines(lines)) => (lines.into(), "lines"),
            (_, Goal::Dig(rows) | Goal::DeepDig(rows)) => (rows.into(), "rows"),
            (_, Goal::Until(end)) => (end.0 / Tick::PER_SECOND, "s"),
            _ => (OPEN_ENDED_LINES, "lines"),
        };
        let marks = (1..=SPLITS as u32).map(|quarter| (whole * quarter).div_ceil(SPLITS as u32 + 1));
        marks.map(|mark| (mark, format!("{mark} {unit}"))).collect()
    }
}

#[cfg(test)]
mod tests {
    use linefeud_core::{State, Stats};

    use super::*;

    const SPRINT: SoloGame = SoloGame::Sprint { lines: 40 };

    #[test]
    fn races_go_by_time_and_the_rest_by_score() {
        let best = Run { score: 100, time: Tick(3000), ..Run::default() };
        let (quicker, richer) =
            (Run { score: 50, time: Tick(2999), ..best }, Run { score: 101, time: Tick(3001), ..best });
        assert_eq!([quicker, richer, best].map(|run| run.beats(&best, SPRINT)), [true, false, false]);
        assert_eq!(
            [quicker, richer, best].map(|run| run.beats(&best, SoloGame::Ultra)),
            [false, true, false]
        );
    }

    #[test]
    fn a_split_is_taken_once_when_its_mark_is_passed() {
        let splits = |solo: SoloGame| {
            let mut log = RunLog::default();
            for (seconds, lines) in [(10, 9), (20, 12), (30, 13), (70, 29)] {
                let stats = Stats { lines, score: 100 * u64::from(lines), ..Stats::default() };
                let state = State { tick: Tick(60 * seconds), stats, ..State::default() };
                log.note_splits(solo, &Game::restore(solo.rules(), state).unwrap());
            }
            log.splits
        };
        assert_eq!(splits(SPRINT), [Some(1200), Some(4200), None]);
        assert_eq!(splits(SoloGame::Ultra), [Some(1300), Some(2900), None]);
    }
}

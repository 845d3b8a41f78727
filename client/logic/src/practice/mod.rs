//! Boards that are this client's alone, and the place to practise that is made of one.

mod board;
pub(crate) mod fumen;
mod queue;
mod sandbox;
mod setup;
#[cfg(test)]
mod tests;
mod undoable;

use std::time::Duration;

use linefeud_core::{Game, Garbage, Tick, WIDTH};
use linefeud_protocol::PlayerId;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

pub use self::board::PracticeBoard;
pub use self::sandbox::Sandbox;
use self::setup::Coaching;
pub use self::setup::{Setup, SetupRow};
use crate::keys::{Button, Control, Fault, Handling, Hints, Keyboard, Keystroke};
use crate::show::{BoardCard, Phrase, Tone, words};

/// The controls that practice has beside those of the piece.
pub const PRACTICE_CONTROLS: [Control; 4] =
    [Control::Undo, Control::Redo, Control::Garbage, Control::Restart];

pub struct Practice {
    sandbox: Sandbox,
    setup: Setup,
    /// The seed that every board has, if the player gave one.
    fixed_seed: Option<u64>,
    /// This gives the other boards' seeds, and the holes.
    rng: Xoshiro256PlusPlus,
    faults: u32,
    /// The last fault and the number of its piece. It is shown until another piece is placed.
    fault: Option<(Fault, u32)>,
}

impl Practice {
    /// With `is_fixed`, each new start deals the same pieces.
    pub fn new(setup: Setup, seed: u64, is_fixed: bool, now: Duration) -> Self {
        let (sandbox, rng) = (Sandbox::new(setup.board(seed), now), Xoshiro256PlusPlus::seed_from_u64(!seed));
        Self { sandbox, setup, fixed_seed: is_fixed.then_some(seed), rng, faults: 0, fault: None }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// If the text will not do, this says why and changes nothing.
    pub fn set(&mut self, row: SetupRow, text: &str) -> Result<(), String> {
        self.setup.set(row, text)?;
        match row {
            SetupRow::Rules | SetupRow::Queue | SetupRow::Fumen => {
                self.restart();
                self.sandbox.forget_history();
            }
            SetupRow::Gravity => self.sandbox.set_gravity(self.setup.level),
            SetupRow::GarbageRate | SetupRow::AttackLines | SetupRow::Finesse => {}
        }
        Ok(())
    }

    /// Gives the control of a key that was pressed, unless practice has a use for it.
    pub fn play(&mut self, stroke: Keystroke, keyboard: Keyboard<'_>) -> Option<Control> {
        let (number, control) = (self.game().piece_number(), self.sandbox.play(stroke, keyboard));
        self.judge(number, keyboard);
        self.obey(control?)
    }

    /// Does the same for a button.
    pub fn push(&mut self, button: Button, keyboard: Keyboard<'_>) -> Option<Control> {
        let (number, control) = (self.game().piece_number(), self.sandbox.push(button, keyboard.handling));
        self.judge(number, keyboard);
        self.obey(control?)
    }

    /// The board on which settings are tried never stays over.
    pub fn restart_if_over(&mut self) {
        if self.game().is_over() {
            self.restart();
        }
    }

    /// Stops the board until the next move.
    pub fn pause(&mut self) {
        self.sandbox.pause();
    }

    pub fn update(&mut self, handling: &Handling, now: Duration) {
        let before = self.attacks_by_now();
        self.sandbox.update(handling, now);
        self.fault.take_if(|(_, number)| self.sandbox.game().piece_number().abs_diff(*number) > 1);
        for _ in before..self.attacks_by_now() {
            let garbage = self.garbage(self.game().tick() + self.game().rules().garbage_delay.into());
            self.sandbox.queue_garbage(garbage);
        }
    }

    /// The time at which the board next changes by itself.
    pub fn deadline(&self) -> Option<Duration> {
        self.sandbox.deadline()
    }

    pub fn card(&self, has_motion: bool) -> BoardCard<'static> {
        BoardCard { is_mine: true, has_motion, ..BoardCard::of_game(PlayerId(0), self.game(), "practice") }
    }

    pub fn fumen(&self) -> String {
        fumen::export(self.game())
    }

    /// What most needs saying.
    pub fn status(&self, hints: Hints<'_>) -> Phrase {
        match &self.fault {
            _ if self.game().is_over() => {
                let ways = hints.then(Control::Undo, "undoes") + &hints.then(Control::Restart, "starts over");
                (format!("Topped out{ways}"), Tone::Bad)
            }
            Some((fault, number)) if *number >= self.game().piece_number() => {
                (fault.advice() + " · again", Tone::Warning)
            }
            Some((fault, _)) => {
                (fault.advice() + &hints.then(Control::Undo, "takes it again"), Tone::Warning)
            }
            None if !self.sandbox.has_started() => ("Any move starts the clock".to_owned(), Tone::Quiet),
            None => (String::new(), Tone::Quiet),
        }
    }

    /// The figures that a board's card lacks.
    pub fn figures(&self) -> String {
        let stats = &self.game().state().stats;
        let faults = (self.setup.coaching != Coaching::Off).then(|| words::counted(self.faults, "fault"));
        let counts = [words::counted(stats.pieces, "piece"), words::counted(stats.lines, "line")];
        counts.into_iter().chain(faults).collect::<Vec<_>>().join(" · ")
    }

    fn game(&self) -> &Game {
        self.sandbox.game()
    }

    fn obey(&mut self, control: Control) -> Option<Control> {
        match control {
            Control::Garbage => {
                let garbage = self.garbage(Tick(0));
                self.sandbox.queue_lasting_garbage(garbage);
            }
            Control::Restart => self.restart(),
            Control::Pause => self.pause(),
            _ => return Some(control),
        }
        None
    }

    fn restart(&mut self) {
        let seed = self.fixed_seed.unwrap_or_else(|| self.rng.random());
        self.sandbox.replace(self.setup.board(seed));
        (self.faults, self.fault) = (0, None);
    }

    /// Judges the piece with this number, if a key has just placed it.
    fn judge(&mut self, number: u32, keyboard: Keyboard<'_>) {
        let fault = self.sandbox.presses().take_fault(keyboard.bindings);
        if self.game().piece_number() <= number {
            return;
        }
        self.fault = fault.filter(|_| self.setup.coaching != Coaching::Off).map(|fault| (fault, number));
        self.faults += u32::from(self.fault.is_some());
        if self.fault.is_some() && self.setup.coaching == Coaching::Retry {
            self.sandbox.obey(Control::Undo);
        }
    }

    /// How many attacks the steady rate makes from the board's first tick to its present one.
    fn attacks_by_now(&self) -> u64 {
        let lines = u64::from(self.game().tick().0) * u64::from(self.setup.lines_a_minute)
            / u64::from(60 * Tick::PER_SECOND);
        lines / u64::from(self.setup.attack_lines)
    }

    fn garbage(&mut self, due: Tick) -> Garbage {
        Garbage { lines: self.setup.attack_lines.into(), hole: self.rng.random_range(0..WIDTH as u8), due }
    }
}

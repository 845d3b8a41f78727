//! How a player has set practice up. Each row is read and written as text, so that flags, the terminal's form
//! and the page's share it.

use linefeud_core::private::Ruleset;
use linefeud_core::{Board, Game, Kind, State};
use linefeud_protocol::replay::Remainder;

use super::board::PracticeBoard;
use super::fumen;
use super::queue::Queue;

const MAX_LEVEL: u16 = 20;
const MAX_LINES_A_MINUTE: u16 = 300;
const MAX_ATTACK_LINES: u16 = 20;
const OFF: &str = "off";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SetupRow {
    Rules,
    Gravity,
    Queue,
    Fumen,
    GarbageRate,
    AttackLines,
    Finesse,
}

impl SetupRow {
    pub const ALL: [Self; 7] = [
        Self::Rules,
        Self::Gravity,
        Self::Queue,
        Self::Fumen,
        Self::GarbageRate,
        Self::AttackLines,
        Self::Finesse,
    ];
    pub const MAX_CHARS: usize = 8192;

    pub fn label(self) -> &'static str {
        ["Rules", "Gravity", "Queue", "Fumen", "Lines/min", "Attack size", "Finesse"][self as usize]
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Rules => "A change starts a new board.",
            Self::Gravity => "The level of a marathon. With none, only a hard drop locks a piece.",
            Self::Queue => "The first pieces, as in TILJ. [S]TILJ starts with S in the hold.",
            Self::Fumen => "Paste a fumen or its link, to start from its board and its pieces.",
            Self::GarbageRate => "The garbage that comes by itself.",
            Self::AttackLines => "The lines that come at once, with one hole.",
            Self::Finesse => "Show names the shorter way after a fault. Retry also takes the piece back.",
        }
    }

    /// What a screen offers. There are none for a row that is typed.
    pub fn choices(self) -> Vec<String> {
        let numbers = |most, step| (0..=most).step_by(step).map(number_or_off);
        match self {
            Self::Rules => Ruleset::ALL.map(|ruleset| ruleset.name().to_owned()).into(),
            Self::Gravity => numbers(MAX_LEVEL, 1).collect(),
            Self::Queue | Self::Fumen => Vec::new(),
            Self::GarbageRate => numbers(MAX_LINES_A_MINUTE, 10).collect(),
            Self::AttackLines => numbers(MAX_ATTACK_LINES, 1).skip(1).collect(),
            Self::Finesse => Coaching::NAMES.map(|(name, _)| name.to_owned()).into(),
        }
    }
}

/// What follows a finesse fault.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Coaching {
    Show,
    Retry,
    Off,
}

impl Coaching {
    const NAMES: [(&str, Self); 3] = [("show", Self::Show), ("retry", Self::Retry), (OFF, Self::Off)];
}

#[derive(Clone, Debug)]
pub struct Setup {
    ruleset: Ruleset,
    /// At 0 there is no gravity.
    pub(super) level: u8,
    queue: Queue,
    fumen: String,
    board: Board,
    pub(super) lines_a_minute: u16,
    pub(super) attack_lines: u16,
    pub(super) coaching: Coaching,
}

impl Default for Setup {
    fn default() -> Self {
        let (ruleset, queue, fumen, board) = Default::default();
        Self {
            ruleset,
            level: 0,
            queue,
            fumen,
            board,
            lines_a_minute: 0,
            attack_lines: 4,
            coaching: Coaching::Show,
        }
    }
}

impl Setup {
    /// The setup of the board on which settings are tried. A piece must be able to lock by itself there.
    pub fn with_gravity() -> Self {
        Self { level: 1, ..Self::default() }
    }

    pub fn get(&self, row: SetupRow) -> String {
        match row {
            SetupRow::Rules => self.ruleset.name().to_owned(),
            SetupRow::Gravity => number_or_off(self.level.into()),
            SetupRow::Queue => self.queue.to_string(),
            SetupRow::Fumen => self.fumen.clone(),
            SetupRow::GarbageRate => number_or_off(self.lines_a_minute),
            SetupRow::AttackLines => number_or_off(self.attack_lines),
            SetupRow::Finesse => Coaching::NAMES[self.coaching as usize].0.to_owned(),
        }
    }

    /// If the text will not do, this says why and changes nothing.
    pub fn set(&mut self, row: SetupRow, text: &str) -> Result<(), String> {
        let (text, word) = (text.trim_ascii(), text.trim_ascii().to_ascii_lowercase());
        let number = |least, most| {
            let number = if word == OFF { Some(0) } else { word.parse().ok() };
            let number = number.filter(|number| (least..=most).contains(number));
            number.ok_or_else(|| format!("it takes a whole number from {least} to {most}"))
        };
        let unknown = || format!("it takes one of {}", row.choices().join(", "));
        match row {
            _ if text.len() > SetupRow::MAX_CHARS => {
                return Err(format!("it takes at most {} characters", SetupRow::MAX_CHARS));
            }
            SetupRow::Rules => self.ruleset = word.parse().map_err(|_| unknown())?,
            SetupRow::Gravity => self.level = number(0, MAX_LEVEL)? as u8,
            SetupRow::Queue => self.queue = text.parse()?,
            SetupRow::Fumen => self.set_fumen(text)?,
            SetupRow::GarbageRate => self.lines_a_minute = number(0, MAX_LINES_A_MINUTE)?,
            SetupRow::AttackLines => self.attack_lines = number(1, MAX_ATTACK_LINES)?,
            SetupRow::Finesse => {
                self.coaching = Coaching::NAMES.iter().find(|(name, _)| *name == word).ok_or_else(unknown)?.1
            }
        }
        Ok(())
    }

    /// A new board. The pieces after the queue follow from `seed`.
    pub fn board(&self, seed: u64) -> PracticeBoard {
        // The held piece has come out of the same bag as the others.
        let (rules, held) = (self.ruleset.rules(), self.queue.hold.as_slice());
        let (pieces, dealt) = ([held, &self.queue.pieces].concat(), held.len());
        let state = State { board: self.board.clone(), hold: self.queue.hold, ..State::default() };
        let game = Game::restore(rules, state).expect("a fumen's full rows are left out");
        let mut board =
            PracticeBoard::continuing(game, Remainder { pieces, dealt, ..Remainder::default() }, seed);
        board.set_gravity(self.level);
        board
    }

    fn set_fumen(&mut self, text: &str) -> Result<(), String> {
        let (board, queue) = if text.is_empty() { Default::default() } else { fumen::import(text)? };
        if Kind::ALL.into_iter().all(|kind| board.field().spawn(kind).is_none()) {
            return Err("this fumen's board leaves no room for a piece to enter".to_owned());
        }
        // A typed queue stays with a fumen that has no pieces, but the last fumen's does not.
        if queue != Queue::default() || fumen::import(&self.fumen).is_ok_and(|(_, old)| old == self.queue) {
            self.queue = queue;
        }
        (self.fumen, self.board) = (text.replace(|letter: char| !letter.is_ascii_graphic(), ""), board);
        Ok(())
    }
}

fn number_or_off(number: u16) -> String {
    if number == 0 { OFF.to_owned() } else { number.to_string() }
}

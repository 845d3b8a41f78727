//! One row of the table of options, and how it reads, shows and changes its option.

use super::set::OptionSet;
use crate::key_values::Value;
use crate::support::Support;

pub struct OptionRow {
    /// The name on the wire and in `server.toml`. It never changes.
    pub key: &'static str,
    pub label: &'static str,
    pub explanation: &'static str,
    pub range: OptionRange,
    /// The [`Support::options_revision`] that brought the option.
    pub(super) since: u16,
    pub(super) field: Field,
}

/// Reads and writes an option as a number: a flag is 0 or 1, and a choice is its index.
pub(super) struct Field {
    pub(super) get: fn(&OptionSet) -> u32,
    pub(super) set: fn(&mut OptionSet, u32),
    /// Resets the options whose defaults depend on this one, after a person has chosen it.
    pub(super) reset_dependents: fn(&mut OptionSet),
}

/// The values that an option can have.
#[derive(Clone, Copy)]
pub enum OptionRange {
    /// The fields are what a screen shows for each state.
    Flag {
        off: &'static str,
        on: &'static str,
    },
    /// A screen moves the number by `step`, and `show` adds its unit.
    Number {
        least: u32,
        most: u32,
        step: u32,
        show: fn(u32) -> String,
    },
    Choice(&'static [OptionChoice]),
}

pub struct OptionChoice {
    pub key: &'static str,
    pub label: &'static str,
    /// The [`Support::options_revision`] that brought the choice.
    pub(super) since: u16,
}

/// A value that an option cannot have. The text follows the option's key in a sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadOption {
    #[error("must be true or false")]
    NoFlag,
    #[error("must be a whole number from {0} to {1}")]
    NoNumber(u32, u32),
    #[error("must be one of {}", .0.join(", "))]
    NoChoice(Vec<&'static str>),
}

impl OptionRow {
    /// Whether that peer has this option. A screen hides the options that its server lacks.
    pub(super) fn is_known_to(&self, peer: Support) -> bool {
        self.since <= peer.options_revision
    }

    pub fn value(&self, options: &OptionSet) -> Value {
        let number = (self.field.get)(options);
        match self.range {
            OptionRange::Flag { .. } => Value::Flag(number != 0),
            OptionRange::Number { .. } => Value::Number(number),
            OptionRange::Choice(choices) => Value::word(choices[number as usize].key),
        }
    }

    pub fn default_value(&self) -> Value {
        self.value(&OptionSet::default())
    }

    /// The option's value in words, as a screen shows it.
    pub fn show(&self, options: &OptionSet) -> String {
        let number = (self.field.get)(options);
        match self.range {
            OptionRange::Flag { off, on } => if number == 0 { off } else { on }.to_owned(),
            OptionRange::Number { show, .. } => show(number),
            OptionRange::Choice(choices) => choices[number as usize].label.to_owned(),
        }
    }

    /// Takes a value that a person wrote. It may reset options further down the table, as the ruleset
    /// resets the previews, so several values are chosen in the table's order.
    pub fn choose(&self, options: &mut OptionSet, value: &Value) -> Result<(), BadOption> {
        self.set(options, value).map(|()| (self.field.reset_dependents)(options))
    }

    /// Chooses the next value (1) or the one before (-1) that `server` has. Numbers stop at their ends, and
    /// flags and choices go round.
    pub fn step(&self, options: &mut OptionSet, by: i8, server: Support) {
        let number = (self.field.get)(options);
        let next = match self.range {
            OptionRange::Flag { .. } => number ^ 1,
            OptionRange::Number { least, most, step, .. } => {
                number.saturating_add_signed(step as i32 * i32::from(by)).clamp(least, most)
            }
            OptionRange::Choice(choices) => {
                let count = choices.len() as i32;
                let mut others =
                    (1..count).map(|far| (number as i32 + far * i32::from(by)).rem_euclid(count));
                let next = others.find(|&index| choices[index as usize].since <= server.options_revision);
                next.map_or(number, |index| index as u32)
            }
        };
        (self.field.set)(options, next);
        (self.field.reset_dependents)(options);
    }

    /// What is wrong with any value that is not in the range, also one of a kind that no [`Value`] can hold.
    pub fn complaint(&self) -> BadOption {
        match self.range {
            OptionRange::Flag { .. } => BadOption::NoFlag,
            OptionRange::Number { least, most, .. } => BadOption::NoNumber(least, most),
            OptionRange::Choice(choices) => {
                BadOption::NoChoice(choices.iter().map(|each| each.key).collect())
            }
        }
    }

    /// Changes this option and no other.
    pub(super) fn set(&self, options: &mut OptionSet, value: &Value) -> Result<(), BadOption> {
        let number = self.number_of(value).ok_or_else(|| self.complaint())?;
        (self.field.set)(options, number);
        Ok(())
    }

    /// `None` if the value is not in the range.
    pub(super) fn number_of(&self, value: &Value) -> Option<u32> {
        match (self.range, value) {
            (OptionRange::Flag { .. }, &Value::Flag(flag)) => Some(flag.into()),
            (OptionRange::Number { least, most, .. }, &Value::Number(number)) => {
                (least..=most).contains(&number).then_some(number)
            }
            (OptionRange::Choice(choices), Value::Word(word)) => {
                choices.iter().position(|each| each.key == word.as_str()).map(|index| index as u32)
            }
            _ => None,
        }
    }
}

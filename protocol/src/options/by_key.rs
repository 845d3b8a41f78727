//! Options as keys and values, which is how they travel between peers that support that.

use std::ops::RangeInclusive;

use super::released::Options;
use super::row::{BadOption, OptionRange, OptionRow};
use super::set::OptionSet;
use super::table::OPTIONS;
use crate::key_values::KeyValues;

impl OptionRow {
    pub fn of_key(key: &str) -> Option<&'static Self> {
        OPTIONS.iter().find(|row| row.key == key)
    }
}

impl OptionSet {
    /// Every option, as a server tells them.
    pub fn values(&self) -> KeyValues {
        OPTIONS.iter().map(|row| (row.key, row.value(self))).collect()
    }

    /// The options that differ from `before`, as a leader sends them.
    pub fn changes_from(&self, before: &Self) -> KeyValues {
        let changed = OPTIONS.iter().filter(|row| row.value(self) != row.value(before));
        changed.map(|row| (row.key, row.value(self))).collect()
    }

    /// Takes a leader's changes, and skips unknown keys. One bad value refuses them all, and names its key.
    pub fn changed_by(mut self, changes: &KeyValues) -> Result<Self, (&'static str, BadOption)> {
        for row in OPTIONS {
            if let Some(value) = changes.get(row.key) {
                row.set(&mut self, value).map_err(|why| (row.key, why))?;
            }
        }
        Ok(self)
    }

    /// Takes what a server tells, and skips unknown keys and values, which a later server may have.
    pub fn told(mut self, values: &KeyValues) -> Self {
        for row in OPTIONS {
            values.get(row.key).map(|value| row.set(&mut self, value));
        }
        self
    }
}

impl Options {
    /// The range that an option has left, if one has.
    pub fn broken_range(&self) -> Option<RangeInclusive<u16>> {
        let options = OptionSet::from(*self);
        OPTIONS.iter().find_map(|row| match row.range {
            OptionRange::Number { least, most, .. } if row.number_of(&row.value(&options)).is_none() => {
                Some(least as u16..=most as u16)
            }
            _ => None,
        })
    }
}

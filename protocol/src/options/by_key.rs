//! Options as keys and values, which is how they travel between peers that support that.

use std::ops::RangeInclusive;

use super::released::Options;
use super::row::{BadOption, OptionRange, OptionRow};
use super::set::OptionSet;
use super::table::{FOR_TOURNAMENTS, OPTIONS, SUPERSEDED};
use crate::key_values::KeyValues;
use crate::support::Support;

impl OptionRow {
    pub fn of_key(key: &str) -> Option<&'static Self> {
        OPTIONS.iter().find(|row| row.key == key)
    }

    /// The later row that says all that this one does, and more.
    pub fn successor(&self) -> Option<&'static Self> {
        SUPERSEDED.iter().find(|(old, _)| *old == self.key).and_then(|(_, new)| Self::of_key(new))
    }

    /// Whether a screen lists this option in a room of that server.
    pub fn is_shown_for(&self, server: Support) -> bool {
        self.is_known_to(server) && !self.successor().is_some_and(|row| row.is_known_to(server))
    }

    /// Whether this option has any effect beside these others.
    pub fn applies_to(&self, options: &OptionSet) -> bool {
        options.tournament.format.is_some() || !FOR_TOURNAMENTS.contains(&self.key)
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

//! The teams that players can join.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Team {
    Red,
    Blue,
    Green,
    Gold,
}

impl Team {
    pub const ALL: [Self; 4] = [Self::Red, Self::Blue, Self::Green, Self::Gold];

    pub fn name(self) -> &'static str {
        ["Red", "Blue", "Green", "Gold"][self as usize]
    }
}

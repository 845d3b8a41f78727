//! What a piece of text means. Each screen has its own colours for that.

use linefeud_protocol::Team;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Strong,
    Quiet,
    Frame,
    Accent,
    Good,
    Warning,
    Bad,
}

pub type Phrase = (String, Tone);

impl From<Team> for Tone {
    fn from(team: Team) -> Self {
        match team {
            Team::Red => Self::Bad,
            Team::Blue => Self::Accent,
            Team::Green => Self::Good,
            Team::Gold => Self::Warning,
        }
    }
}

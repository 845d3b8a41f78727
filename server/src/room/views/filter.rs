//! Which of a room's views one viewer gets.

use linefeud_protocol::PlayerId;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct ViewFilter {
    /// The board that the viewer draws from their own core.
    pub(crate) predicted: Option<PlayerId>,
    pub(crate) has_commentary: bool,
    pub(crate) has_options_by_key: bool,
    pub(crate) has_tournaments: bool,
    pub(crate) has_glimpses: bool,
    /// In a big round, the only boards that the viewer gets in colour.
    pub(crate) in_colour: Option<[Option<PlayerId>; 3]>,
}

/// All that a filter needs to know of a view.
#[derive(Clone, Copy)]
pub(super) enum Subject {
    Room,
    OptionsByKey,
    Tournament,
    Glimpses,
    Commentary,
    Board(PlayerId),
    Thumbnail(PlayerId),
}

impl ViewFilter {
    pub(super) fn passes(&self, subject: Subject) -> bool {
        let is_in_colour = |player| self.in_colour.is_none_or(|boards| boards.contains(&Some(player)));
        match subject {
            Subject::Board(player) => self.predicted != Some(player) && is_in_colour(player),
            Subject::Thumbnail(player) => self.predicted != Some(player) && !is_in_colour(player),
            Subject::Commentary => self.has_commentary,
            Subject::OptionsByKey => self.has_options_by_key,
            Subject::Tournament => self.has_tournaments,
            Subject::Glimpses => self.has_glimpses,
            Subject::Room => true,
        }
    }
}

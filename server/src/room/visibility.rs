//! What each viewer may see of a room.

use std::time::Duration;

use linefeud_protocol::{PlayerId, Stage};

use super::audience;
use super::members::{Members, Viewer};
use super::outbox::{Feed, Priority, Sight};
use super::publisher::Publisher;
use super::rounds::{Phase, Rounds};
use super::settings::Settings;
use super::views::ViewFilter;

pub(super) struct Visibility<'a> {
    phase: &'a Phase,
    /// Whether neither a round nor a set is under way.
    is_between_games: bool,
    publisher: &'a Publisher,
    allows_spectators: bool,
    has_large_audience: bool,
    now: Duration,
}

impl<'a> Visibility<'a> {
    pub(super) fn new(
        rounds: &'a Rounds,
        publisher: &'a Publisher,
        members: &Members,
        settings: &Settings,
        now: Duration,
    ) -> Self {
        let allows_spectators = settings.options().allows_spectators;
        let phase = rounds.phase();
        let is_between_games = !phase.is_playing() && !rounds.is_in_set();
        Self {
            phase,
            is_between_games,
            publisher,
            allows_spectators,
            has_large_audience: audience::is_large(members),
            now,
        }
    }

    /// `focus` is the boards that the viewer has asked to get in colour.
    pub(super) fn sight(&self, viewer: &Viewer, focus: &[PlayerId]) -> Sight<'a> {
        let (round, seat, support) = (self.phase.round(), viewer.seat(), viewer.support());
        let contestant = seat.and_then(|player| round?.contestant(player));
        // A seat is no way round the delay for someone who sits a round or a set out.
        let is_dealt_in = |player| round.is_some_and(|round| round.contestant(player).is_some());
        let takes_part = contestant.is_some()
            || viewer.player().is_some_and(|player| self.is_between_games || is_dealt_in(player));
        let (feed, views, stage) = match self.publisher.delayed(self.now) {
            _ if viewer.player().is_none() && !self.allows_spectators && !viewer.is_operator => {
                (Feed::None, self.publisher.live(), Stage::Lobby)
            }
            Some((views, stage)) if !takes_part => (Feed::Delayed, views, stage),
            _ => (Feed::Live, self.publisher.live(), self.phase.stage(self.now)),
        };
        let living = contestant.filter(|each| each.is_alive());
        let in_colour = views.has_thumbnails().then(|| {
            let focus = if focus.is_empty() { views.suggested_focus() } else { focus };
            match living.zip(round) {
                Some((me, round)) => [seat, round.target_of(me), None],
                None => [seat, focus.first().copied(), focus.get(1).copied()],
            }
        });
        let filter = ViewFilter {
            // Someone who sits out has no core, although the delayed views may still hold their last board.
            predicted: seat.filter(|_| viewer.clocked && contestant.is_some()),
            has_commentary: living.is_none(),
            has_options_by_key: support.has_options_by_key(),
            in_colour,
        };
        let priority = match seat {
            Some(_) => Priority::Player,
            None if self.has_large_audience => Priority::Crowd,
            None => Priority::Spectator,
        };
        Sight {
            feed,
            views,
            filter,
            stage,
            rules: contestant.and(round).map(|round| round.rules()).filter(|rules| support.knows(rules)),
            snapshot_due: contestant.and_then(|each| each.snapshot_due()),
            priority,
            now: self.now,
        }
    }
}

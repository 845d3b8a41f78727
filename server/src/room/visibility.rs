//! What each viewer may see of a room.

use std::time::Duration;

use linefeud_protocol::private::Watch;
use linefeud_protocol::{PlayerId, Stage};

use super::audience;
use super::members::{Members, Viewer};
use super::outbox::{Feed, Priority, Sight};
use super::publisher::{Broadcast, Publisher};
use super::rounds::{Arena, Court, Phase};
use super::settings::Settings;
use super::views::ViewFilter;

pub(super) struct Visibility<'a> {
    arena: &'a Arena,
    /// Whether neither a round nor a set of the room's own is under way.
    is_between_games: bool,
    publisher: &'a Publisher,
    allows_spectators: bool,
    has_large_audience: bool,
    now: Duration,
}

impl<'a> Visibility<'a> {
    pub(super) fn new(
        arena: &'a Arena,
        publisher: &'a Publisher,
        members: &Members,
        settings: &Settings,
        now: Duration,
    ) -> Self {
        Self {
            arena,
            is_between_games: !arena.own.phase().is_playing() && !arena.own.is_in_set(),
            publisher,
            allows_spectators: settings.options().allows_spectators,
            has_large_audience: audience::is_large(members),
            now,
        }
    }

    /// The place that a viewer sees, and whether their seat lets them see it without the delay.
    fn place(&self, viewer: &Viewer) -> (&'a Broadcast, &'a Phase, bool) {
        let own_court = self.arena.court_of(viewer.player()).map(|(id, _)| id);
        let court = own_court.or_else(|| match viewer.watch() {
            Watch::Lobby | Watch::Several => None,
            Watch::Featured => self.publisher.featured(),
            Watch::Match(id) => Some(id),
        });
        if let Some((id, broadcast)) = court.and_then(|id| Some((id, self.publisher.of_court(id)?))) {
            return (
                broadcast,
                self.arena.courts.get(&id).map_or(&Phase::Lobby, Court::phase),
                own_court.is_some(),
            );
        }
        // A seat is no way round the delay for someone who sits a round or a set out, or watches the courts.
        let phase = self.arena.own.phase();
        let is_dealt_in = |player| phase.round().is_some_and(|round| round.contestant(player).is_some());
        let waits_in_the_lobby = self.is_between_games && viewer.watch() != Watch::Several;
        let takes_part = viewer.player().is_some_and(|player| waits_in_the_lobby || is_dealt_in(player));
        (self.publisher.own(), phase, takes_part)
    }

    /// `focus` is the boards that the viewer has asked to get in colour.
    pub(super) fn sight(&self, viewer: &Viewer, focus: &[PlayerId]) -> Sight<'a> {
        let (broadcast, phase, takes_part) = self.place(viewer);
        let (round, seat, support) = (phase.round(), viewer.seat(), viewer.support());
        let contestant = seat.filter(|_| takes_part).and_then(|player| round?.contestant(player));
        let delayed = broadcast.delayed(self.now);
        let (feed, views, stage) = match delayed {
            _ if viewer.player().is_none() && !self.allows_spectators && !viewer.is_operator => {
                (Feed::None, &broadcast.live, Stage::Lobby)
            }
            Some((views, stage)) if !takes_part => (Feed::Delayed, views, stage),
            _ => (Feed::Live, &broadcast.live, phase.stage(self.now)),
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
            has_tournaments: support.has_tournaments(),
            has_glimpses: viewer.watch() == Watch::Several && (delayed.is_none() || feed == Feed::Delayed),
            in_colour,
        };
        let priority = match seat {
            Some(_) => Priority::Player,
            None if self.has_large_audience => Priority::Crowd,
            None => Priority::Spectator,
        };
        Sight {
            feed,
            broadcast: broadcast.number,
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

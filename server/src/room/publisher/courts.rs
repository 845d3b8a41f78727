//! The broadcasts of a room's courts, and which of them spectators are shown.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use linefeud_protocol::private::{Glimpse, Glimpses, MAX_GLIMPSES, MatchId};
use linefeud_protocol::{BoardView, Feats, Roster, Stage};

use super::broadcast::Broadcast;
use crate::room::rounds::{Arena, Court, Phase};
use crate::room::views::Views;

#[derive(Default)]
pub(super) struct CourtBroadcasts {
    by_court: BTreeMap<MatchId, CourtBroadcast>,
    last_number: u32,
    /// The court that is featured, with the round that it was showing when it was picked.
    featured: Option<(MatchId, Arc<[u8]>)>,
}

struct CourtBroadcast {
    broadcast: Broadcast,
    appeal: u16,
    /// A court's broadcast outlasts it by the spectators' delay.
    closed_at: Option<Duration>,
}

impl CourtBroadcasts {
    pub(super) fn of(&self, id: MatchId) -> Option<&Broadcast> {
        self.by_court.get(&id).map(|each| &each.broadcast)
    }

    pub(super) fn of_mut(&mut self, id: MatchId) -> Option<&mut Broadcast> {
        self.by_court.get_mut(&id).map(|each| &mut each.broadcast)
    }

    pub(super) fn featured(&self) -> Option<MatchId> {
        self.featured.as_ref().map(|&(id, _)| id)
    }

    /// Posts each court's round beside what `room` says of the room. The `roster` is for a delay, and this
    /// returns when that next has work.
    pub(super) fn publish(
        &mut self,
        arena: &Arena,
        (room, roster): (&Views, Option<&Roster>),
        delay: Duration,
        now: Duration,
    ) -> Option<Duration> {
        for &id in arena.courts.keys() {
            self.by_court.entry(id).or_insert_with(|| {
                self.last_number += 1;
                let mut broadcast = Broadcast::numbered(self.last_number);
                // The first copy is on show at once, so it must be of the empty court.
                broadcast.copy_for_later(&Phase::Lobby, delay, now);
                CourtBroadcast { broadcast, appeal: 0, closed_at: None }
            });
        }
        let mut alarms = Vec::new();
        self.by_court.retain(|id, CourtBroadcast { broadcast, appeal, closed_at }| {
            let court = arena.courts.get(id);
            *closed_at = court.is_none().then(|| closed_at.unwrap_or(now));
            *appeal = court.map_or(*appeal, |court| court.appeal);
            let (phase, result) =
                (court.map_or(&Phase::Lobby, Court::phase), court.and_then(Court::shown_result));
            if let Some((_, replay)) = result.filter(|((outcome, _), _)| broadcast.is_new(outcome)) {
                broadcast.post_replay(replay.cloned());
            }
            broadcast.post_round(phase, result.map(|(outcome, _)| outcome), now);
            broadcast.live.share_room(room);
            roster.into_iter().for_each(|roster| broadcast.follow_roster(roster));
            let end = closed_at.map(|closed| closed + delay);
            alarms.extend(broadcast.copy_for_later(phase, delay, now).into_iter().chain(end));
            end.is_none_or(|end| now < end)
        });
        self.pick_featured(now);
        alarms.into_iter().filter(|&time| time > now).min()
    }

    /// The camera stays with a round to its end, and then with its match unless another has more appeal.
    fn pick_featured(&mut self, now: Duration) {
        let on_show = self
            .by_court
            .iter()
            .filter_map(|(&id, each)| Some((id, each.broadcast.watched_round(now)?, each.appeal)));
        let merit = |&(id, round, appeal): &(MatchId, &Arc<[u8]>, u16)| {
            let before = self.featured.as_ref().filter(|(featured, _)| *featured == id);
            (
                before.is_some_and(|(_, shown)| Arc::ptr_eq(shown, round)),
                appeal,
                before.is_some(),
                Reverse(id),
            )
        };
        self.featured = on_show.max_by_key(merit).map(|(id, round, _)| (id, round.clone()));
    }
}

/// The boards of the courts with the most appeal. They come in the courts' order, so that they keep their
/// places on a screen.
pub(super) fn glimpses(arena: &Arena, now: Duration) -> Glimpses {
    let mut courts: Vec<_> = arena
        .courts
        .iter()
        .filter_map(|(&id, court)| Some((id, court.appeal, court.phase().round()?)))
        .collect();
    courts.sort_by_key(|&(_, appeal, _)| Reverse(appeal));
    courts.truncate(MAX_GLIMPSES);
    courts.sort_by_key(|&(id, ..)| id);
    let glimpses = courts.into_iter().map(|(id, _, round)| {
        let sides = [0, 1].map(|side| &round.contestants()[side]);
        let tick = match arena.courts[&id].phase().stage(now) {
            Stage::Round { tick, .. } => tick,
            _ => sides[0].game().tick().max(sides[1].game().tick()),
        };
        Glimpse {
            id,
            tick,
            boards: sides
                .map(|each| (BoardView::of(each.participant.player, each.game()), Feats::of(each.game()))),
        }
    });
    glimpses.collect()
}

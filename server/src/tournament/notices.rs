//! Tells by chat what a released client cannot show: whom its player plays next, and how matches end.

use std::collections::BTreeMap;

use linefeud_protocol::private::{MatchState, Prospect, Schedule, Tournament};

use crate::room::{LinkId, Room, Viewer};

/// What each competitor with such a client was last told, and on which link. The seconds are left out, so that
/// their passing is no news.
#[derive(Default)]
pub(super) struct Notices(BTreeMap<u8, (LinkId, String, &'static str)>);

fn needs_notices(viewer: &Viewer) -> bool {
    viewer.has_shown_support() && !viewer.support().has_tournaments()
}

impl Notices {
    pub(super) fn follow(&mut self, tournament: &Tournament, schedule: &Schedule, room: &mut Room) {
        let mut news = Vec::new();
        for (link, viewer) in room.viewers().iter().filter(|(_, viewer)| needs_notices(viewer)) {
            let Some(competitor) = schedule.competitor(viewer.id) else { continue };
            let prospect = tournament.prospect(schedule, competitor);
            let step = match prospect {
                // After a round, the same call is news again.
                Prospect::Live(_, MatchState::Playing) => {
                    self.0.remove(&competitor);
                    continue;
                }
                Prospect::Live(_, MatchState::Paused) => " The referee has paused the match.",
                Prospect::Live(..) if viewer.seat().is_none() => " Take a seat and get ready within {} s.",
                Prospect::Live(id, MatchState::Called { ready, .. })
                    if tournament
                        .get(id)
                        .and_then(|each| each.side_of(competitor))
                        .is_some_and(|side| ready[side]) =>
                {
                    " They have {} s to get ready."
                }
                Prospect::Live(..) => " Get ready within {} s.",
                Prospect::Waiting(_) | Prospect::Done => "",
            };
            let notice = (link, tournament.prospect_sentence(prospect, competitor), step);
            if self.0.get(&competitor) != Some(&notice) {
                news.push((
                    link,
                    notice.1.clone() + &step.replace("{}", &seconds_left(prospect).to_string()),
                ));
                self.0.insert(competitor, notice);
            }
        }
        news.into_iter().for_each(|(link, text)| room.tell(link, &text));
    }
}

fn seconds_left(prospect: Prospect) -> u16 {
    if let Prospect::Live(_, MatchState::Called { seconds_left, .. }) = prospect { seconds_left } else { 0 }
}

/// Tells of a match's result. Those who are in a round are left in peace.
pub(super) fn tell_result(text: &str, room: &mut Room) {
    for link in room.viewers().links(|_, viewer| needs_notices(viewer) && !room.has_playing(viewer.id)) {
        room.tell(link, text);
    }
}

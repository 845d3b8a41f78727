//! Tells by chat what a released client cannot show: whom its player plays next, and how matches end.

use std::collections::BTreeMap;

use linefeud_protocol::private::{MatchState, Prospect, Schedule, Tournament};

use super::calls::time_to_get_ready;
use crate::room::{LinkId, Room, Viewer};

/// What each competitor with such a client was last told, and on which link.
#[derive(Default)]
pub(super) struct Notices(BTreeMap<u8, (LinkId, String)>);

fn needs_notices(viewer: &Viewer) -> bool {
    viewer.has_shown_support() && !viewer.support().has_tournaments()
}

impl Notices {
    pub(super) fn follow(&mut self, tournament: &Tournament, schedule: &Schedule, room: &mut Room) {
        let notice = |(link, viewer): (LinkId, &Viewer)| {
            let competitor = schedule.competitor(viewer.id)?;
            let prospect = tournament.prospect(schedule, competitor);
            let step = match prospect {
                Prospect::Live(_, MatchState::Playing) => return None,
                Prospect::Live(_, MatchState::Paused) => " The referee has paused the match.".to_owned(),
                Prospect::Live(..) => {
                    let seat = if viewer.seat().is_none() { "Take a seat and get" } else { "Get" };
                    format!(" {seat} ready within {} s.", time_to_get_ready(room).as_secs())
                }
                Prospect::Waiting(_) | Prospect::Done => String::new(),
            };
            Some((competitor, (link, tournament.prospect_sentence(prospect, competitor) + &step)))
        };
        let notices: Vec<_> =
            room.viewers().iter().filter(|(_, viewer)| needs_notices(viewer)).filter_map(notice).collect();
        for (competitor, notice) in notices {
            if self.0.insert(competitor, notice.clone()).as_ref() != Some(&notice) {
                room.tell(notice.0, &notice.1);
            }
        }
    }
}

/// Tells of a match's result. Those who are in a round are left in peace.
pub(super) fn tell_result(text: &str, room: &mut Room) {
    for link in room.viewers().links(|_, viewer| needs_notices(viewer) && !room.has_playing(viewer.id)) {
        room.tell(link, text);
    }
}

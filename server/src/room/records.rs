//! A room's dealings with the standings, which are kept elsewhere.

use std::time::Duration;

use linefeud_protocol::{Message, Outcome, PlayerId, ServerMessage, Share};

use super::viewer::Viewer;
use super::{LinkId, Room};

use crate::round::Round;
use crate::standings::{Answer, Finisher, Inquiry, Person, RoundRecord};

/// Of inquiries that nobody fetches, as in a room that runs without a shell.
const MAX_INQUIRIES: usize = 64;

impl Room {
    pub(crate) fn poll_inquiry(&mut self) -> Option<Inquiry> {
        self.inquiries.pop_front()
    }

    pub(crate) fn show_standings(&mut self, Answer { tables, rivals }: Answer, time: Duration) {
        let now = self.wake(time);
        if tables != self.tables {
            self.mail_all(&ServerMessage::Tables(tables.clone()));
            self.tables = tables;
        }
        for (player, rivals) in rivals {
            if let Some(viewer) = self.viewers.values_mut().find(|viewer| viewer.id == player) {
                viewer.mail(&ServerMessage::Rivals(rivals).to_packet());
            }
        }
        self.schedule_all(now);
    }

    pub(super) fn look_up(&mut self, link: LinkId) {
        if let Some(asker) = self.viewers.get(&link).and_then(asker) {
            self.inquire(None, vec![asker]);
        }
    }

    pub(super) fn record(&mut self, round: &Round, outcome: &Outcome) {
        let entries = || round.contestants().iter().map(|each| &each.entry);
        let finisher = |standing: &linefeud_protocol::Standing| {
            let entry = &round.contestant(standing.player)?.entry;
            Some(Finisher {
                person: entry.person.clone()?,
                side: entry.side(),
                place: standing.place,
                won: standing.won,
            })
        };
        let finishers: Vec<_> = outcome.standings.iter().filter_map(finisher).collect();
        if outcome.standings.len() > 1 && !finishers.is_empty() {
            let is_even = entries().all(|entry| entry.person.is_some() && entry.share == Share::FULL);
            let askers = self
                .viewers
                .values()
                .filter(|viewer| round.contestant(viewer.id).is_some())
                .filter_map(asker)
                .collect();
            self.inquire(Some(RoundRecord { finishers, is_even }), askers);
        }
    }

    fn inquire(&mut self, record: Option<RoundRecord>, askers: Vec<(PlayerId, Person)>) {
        if self.inquiries.len() < MAX_INQUIRIES {
            self.inquiries.push_back(Inquiry { circle: self.circle(), record, askers });
        }
    }
}

fn asker(viewer: &Viewer) -> Option<(PlayerId, Person)> {
    let identity = viewer.identity.filter(|_| !viewer.is_bot)?;
    Some((viewer.id, Person::new(identity, &viewer.asked_name)))
}

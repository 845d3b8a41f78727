//! What outlasts a round: its record in the standings, its replay, and the set that it may decide. The shell
//! stores them, and the room keeps only what it shows.

use std::sync::Arc;

use linefeud_protocol::replay::ReplayFile;
use linefeud_protocol::{Message, Outcome, PlayerId, ServerMessage, Share, Standing, Tables};

use super::event::{DecidedSet, Event, FinishedRound, SetPlayer};
use super::link_id::LinkId;
use super::members::{Viewer, Viewers};
use super::outbox::Outbox;
use super::rounds::EndedRound;
use super::settings::Settings;
use crate::inquiry::{Answer, Finisher, Inquiry, RoundRecord};
use crate::player::Person;
use crate::round::{Contestant, Round};

/// The standings as the room last heard them.
#[derive(Default)]
pub(super) struct Results {
    tables: Tables,
}

impl Results {
    pub(super) fn send_tables(&self, link: LinkId, outbox: &mut Outbox) {
        outbox.send(link, &ServerMessage::Tables(self.tables.clone()));
    }

    /// Passes on what the standings have answered.
    pub(super) fn show(&mut self, Answer { tables, rivals }: Answer, viewers: &Viewers, outbox: &mut Outbox) {
        if tables != self.tables {
            outbox.broadcast(&ServerMessage::Tables(tables.clone()).to_packet(), |_| true);
            self.tables = tables;
        }
        for (player, rivals) in rivals {
            if let Some(link) = viewers.link_of(player) {
                outbox.send(link, &ServerMessage::Rivals(rivals));
            }
        }
    }
}

/// Tells the shell of a round that has `ended` at that date. Returns its replay, unless it was too long to
/// record.
pub(super) fn report(
    EndedRound { round, outcome, decided_set, .. }: EndedRound<'_>,
    ended: u64,
    viewers: &Viewers,
    settings: &Settings,
    outbox: &mut Outbox,
) -> Option<ReplayFile> {
    if let Some(record) = record_of(round, outcome) {
        let players = viewers.iter().filter(|(_, viewer)| round.contestant(viewer.id).is_some());
        let askers = players.filter_map(|(_, viewer)| asker(viewer)).collect();
        outbox.emit(Event::Inquire(Inquiry {
            scope: settings.standings_scope(),
            record: Some(record),
            askers,
        }));
    }
    let replay = round.take_replay(outcome, settings.name(), ended).and_then(|replay| replay.encode());
    let finished = |file| FinishedRound {
        room: settings.name().clone(),
        number: outcome.round,
        ended,
        winners: outcome.winners().map(|winner| winner.name.clone()).collect(),
        file,
        spectator_delay: settings.spectator_delay(),
        is_public: settings.options().allows_spectators,
    };
    outbox.emit(Event::RoundOver(replay.clone().map(finished).map(Arc::new)));
    decided_set.into_iter().for_each(|players| report_set(players, settings, outbox));
    replay
}

/// Asks the standings for the tables and for a viewer's own record, if the viewer is a known person.
pub(super) fn look_up(viewer: &Viewer, settings: &Settings, outbox: &mut Outbox) {
    if let Some(asker) = asker(viewer) {
        outbox.emit(Event::Inquire(Inquiry {
            scope: settings.standings_scope(),
            record: None,
            askers: vec![asker],
        }));
    }
}

fn asker(viewer: &Viewer) -> Option<(PlayerId, Person)> {
    Some((viewer.id, viewer.holder()?.person()?.clone()))
}

/// `None` for a solo game, and for a round that is on nobody's record.
fn record_of(round: &Round, outcome: &Outcome) -> Option<RoundRecord> {
    let finisher = |standing: &Standing| {
        let contestant = round.contestant(standing.player)?;
        let (person, side) = (on_record(contestant)?.clone(), contestant.participant.side());
        Some(Finisher { person, side, place: standing.place, won: standing.won })
    };
    let finishers: Vec<_> = outcome.standings.iter().filter_map(finisher).collect();
    let is_even = |each: &Contestant| on_record(each).is_some() && each.participant.share == Share::FULL;
    (outcome.standings.len() > 1 && !finishers.is_empty())
        .then(|| RoundRecord { finishers, is_even: round.contestants().iter().all(is_even) })
}

/// The person on whose record the round goes. Someone who was sent out of it did not lose by playing.
fn on_record(contestant: &Contestant) -> Option<&Person> {
    contestant.participant.holder.person().filter(|_| !contestant.was_expelled())
}

pub(super) fn report_set(players: Vec<SetPlayer>, settings: &Settings, outbox: &mut Outbox) {
    outbox.emit(Event::SetDecided(DecidedSet { room: settings.name().clone(), players }));
}

//! What outlasts a round: its record in the standings, its replay, and the set that it may decide. The shell
//! stores them, and the room keeps only what it shows.

use std::collections::BTreeMap;
use std::sync::Arc;

use linefeud_core::bot::Level;
use linefeud_protocol::private::Champions;
use linefeud_protocol::replay::ReplayFile;
use linefeud_protocol::{Message, Outcome, PlayerId, ServerMessage, Share, Standing, Tables};

use super::event::{DecidedSet, Event, FinishedRound, SetPlayer};
use super::link_id::LinkId;
use super::members::{Members, Viewer, Viewers};
use super::outbox::Outbox;
use super::rounds::EndedRound;
use super::settings::Settings;
use crate::inquiry::{Answer, Finisher, Inquiry, RoundRecord};
use crate::player::Person;
use crate::round::{Contestant, Round};

const FIRST_RATING: i32 = 1000;
const RATING_PER_LEVEL: i32 = 150;

/// The standings as the room last heard them.
#[derive(Default)]
pub(super) struct Results {
    tables: Tables,
    champions: Champions,
    ratings: BTreeMap<PlayerId, i32>,
}

impl Results {
    pub(super) fn send_tables(&self, link: LinkId, outbox: &mut Outbox) {
        outbox.send(link, &ServerMessage::Tables(self.tables.clone()));
        if !self.champions.is_empty() {
            outbox.send(link, &ServerMessage::Champions(self.champions.clone()));
        }
    }

    /// Bots have no record. A seated one of the middle level counts as much as a newcomer does.
    pub(super) fn rating(&self, player: PlayerId, level: Option<Level>) -> i32 {
        let of_a_bot = level.map(|level| FIRST_RATING + RATING_PER_LEVEL * (i32::from(level.number()) - 3));
        of_a_bot.or(self.ratings.get(&player).copied()).unwrap_or(FIRST_RATING)
    }

    /// Passes on what the standings have answered.
    pub(super) fn show(&mut self, answer: Answer, members: &Members, outbox: &mut Outbox) {
        let (Answer { tables, champions, rivals, ratings }, viewers) = (answer, members.viewers());
        if !ratings.is_empty() {
            let present = members
                .seats()
                .iter()
                .map(|seat| seat.player)
                .chain(viewers.iter().map(|(_, viewer)| viewer.id));
            self.ratings.extend(ratings);
            self.ratings = present.filter_map(|player| Some((player, *self.ratings.get(&player)?))).collect();
        }
        if champions != self.champions {
            outbox.broadcast(&ServerMessage::Champions(champions.clone()).to_packet(), |_| true);
            self.champions = champions;
        }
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
            record: Some(record),
            askers,
            ..Inquiry::new(settings.standings_scope())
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
            askers: vec![asker],
            ..Inquiry::new(settings.standings_scope())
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

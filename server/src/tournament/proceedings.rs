//! One tournament in one room, from its start until the next replaces it.

use std::sync::Arc;
use std::time::Duration;

use linefeud_core::bot::Level;
use linefeud_protocol::private::{Match, MatchId, Question, Ruling, Schedule, Tournament};
use linefeud_protocol::{Name, ServerMessage};

use super::attendance::Attendance;
use super::calls::{Calls, News};
use super::notices::{self, Notices};
use super::record::{TournamentRecord, Who};
use super::rulings::Case;
use crate::bracket::{PlayedRound, playable};
use crate::room::{LinkId, Reservation, Room};

/// Two bots that play alike, or not at all, would draw for ever.
const MAX_DRAWS_IN_A_ROW: usize = 10;

pub(super) struct Proceedings {
    pub(super) record: Arc<TournamentRecord>,
    /// The record's view.
    tournament: Tournament,
    attendance: Attendance,
    calls: Calls,
    notices: Notices,
    /// What may be shown only once the record is stored.
    withheld: Vec<Revelation>,
    champion: Option<u8>,
    was_running: bool,
    /// Whether the room has stood empty, and has not got its seated bots back since.
    was_deserted: bool,
}

enum Revelation {
    Announcement(String),
    RoundResult(MatchId),
}

impl Proceedings {
    pub(super) fn start(record: TournamentRecord, attendance: Attendance, room: &mut Room) -> Self {
        let mut proceedings = Self { attendance, ..Self::of(Arc::new(record)) };
        let Tournament { competitors, referee, matches, .. } = &proceedings.tournament;
        let referee = referee.as_ref().map_or("The operator", Name::as_str);
        let notice =
            format!("The tournament begins, with {} players. {referee} referees.", competitors.len());
        proceedings.withheld.push(Revelation::Announcement(notice));
        // Someone with a bye got ready for now, and may have walked away by the time of their first match.
        let first_matches = playable(matches, &[]);
        let has_bye = |&competitor: &u8| {
            first_matches.iter().all(|id| matches[usize::from(id.0)].side_of(competitor).is_none())
        };
        let resting: Vec<_> = (0..competitors.len() as u8)
            .filter(has_bye)
            .filter_map(|each| proceedings.attendance.member(each))
            .collect();
        room.set_ready(&resting, false);
        proceedings
    }

    /// Takes up a tournament that was stored.
    pub(super) fn resume(record: Arc<TournamentRecord>) -> Self {
        let mut proceedings = Self { was_deserted: true, ..Self::of(record) };
        if proceedings.was_running {
            let notice = "The tournament goes on from its last finished rounds.".to_owned();
            proceedings.withheld.push(Revelation::Announcement(notice));
        }
        proceedings
    }

    fn of(record: Arc<TournamentRecord>) -> Self {
        let (tournament, (attendance, calls, notices, withheld)) = (record.view(), Default::default());
        Self {
            was_running: tournament.is_running(),
            record,
            tournament,
            attendance,
            calls,
            notices,
            withheld,
            champion: None,
            was_deserted: false,
        }
    }

    /// Whether the room is still needed for it, which it is until the last result has been shown.
    pub(super) fn is_under_way(&self) -> bool {
        self.tournament.is_running() || !self.calls.is_empty()
    }

    pub(super) fn reservation(&self) -> Option<Reservation> {
        let guests =
            (0..).zip(&self.record.entrants).filter(|&(number, _)| !self.record.bracket.is_removed(number));
        self.is_under_way().then(|| Reservation {
            leader: self.record.referee.as_ref().map(|&(_, identity)| identity),
            guests: guests.filter_map(|(_, entrant)| entrant.who.identity()).collect(),
        })
    }

    /// A room that empties unseats its bots. So their rounds are called off, and they are seated again when
    /// somebody comes.
    pub(super) fn follow_desertion(&mut self, room: &mut Room) {
        if room.is_empty() {
            self.was_deserted = true;
            self.calls.cancel_rounds(room);
        } else if self.tournament.is_running() && std::mem::take(&mut self.was_deserted) {
            for entrant in &self.record.entrants {
                if let Who::SeatedBot(level) = entrant.who {
                    room.restore_bot(&entrant.name, Level::new(level).unwrap_or_default());
                }
            }
        }
    }

    /// Records the rounds that have ended, and the walk-overs that are due.
    pub(super) fn take_results(&mut self, room: &Room) {
        self.attendance.follow(&self.record.entrants, room);
        let news = self.calls.take_news(&self.tournament, &self.attendance, room);
        if news.is_empty() {
            return;
        }
        let mut record = TournamentRecord::clone(&self.record);
        for (id, news) in news {
            match news {
                News::Round(result) => {
                    record
                        .bracket
                        .count_round(id, PlayedRound { winner: result.winning_side, replay: result.replay });
                    self.withheld.push(Revelation::RoundResult(id));
                    self.end_endless_draws(id, &mut record);
                }
                News::WalkOver(side) => {
                    record.bracket.give_walk_over(id, side);
                    let sides = self.tournament.matches[usize::from(id.0)].sides;
                    let [winner, loser] = [side, 1 - side].map(|side| self.tournament.side_name(sides[side]));
                    let notice = format!("{loser} was not ready in time, so {winner} wins by walk-over.");
                    self.withheld.push(Revelation::Announcement(notice));
                }
            }
        }
        let matches = record.bracket.matches();
        record.paused.retain(|id| matches.get(usize::from(id.0)).is_some_and(Match::is_open));
        self.change(record);
    }

    fn end_endless_draws(&mut self, id: MatchId, record: &mut TournamentRecord) {
        let players = self.tournament.get(id).and_then(Match::players);
        if let Some([one, other]) =
            players.filter(|_| record.bracket.draws_in_a_row(id) >= MAX_DRAWS_IN_A_ROW)
        {
            record.bracket.give_walk_over(id, usize::from(other < one));
            let [winner, loser] = [one.min(other), one.max(other)].map(|each| self.tournament.name(each));
            self.withheld.push(Revelation::Announcement(format!(
                "After {MAX_DRAWS_IN_A_ROW} draws in a row with {loser}, {winner} wins as the better seed."
            )));
        }
    }

    /// Carries out a ruling, unless the referee has yet to agree to what it would undo.
    pub(super) fn rule(
        &mut self,
        (link, referee): (LinkId, &Name),
        Ruling { act, consent }: Ruling,
        room: &mut Room,
    ) {
        let Self { record, tournament, calls, attendance, .. } = &*self;
        let verdict = match (Case { record, tournament, calls, attendance, room }).judge(act) {
            Ok(verdict) => verdict,
            Err(why) => return room.tell(link, &why),
        };
        if let Some(text) = verdict.question {
            // A yes is to these very words, and so to nothing that has been played since.
            let ruling = Ruling { act, consent: crc32fast::hash(text.as_str().as_bytes()).max(1) };
            if consent != ruling.consent {
                return room.send(link, &ServerMessage::Question(Question { text, ruling }));
            }
        }
        verdict.cancelled.into_iter().for_each(|id| self.calls.cancel(id, room));
        self.withheld.push(Revelation::Announcement(format!("{referee}, as referee, {}.", verdict.deed)));
        self.change(verdict.record);
        self.attendance.follow(&self.record.entrants, room);
    }

    pub(super) fn abandon(&mut self) {
        self.record.abandoned().into_iter().for_each(|record| self.change(record));
    }

    /// Shows all that has followed from the record, now that it is stored.
    pub(super) fn reveal(&mut self, room: &mut Room) {
        room.post(ServerMessage::Tournament(Some(self.tournament.clone())));
        for revelation in std::mem::take(&mut self.withheld) {
            match revelation {
                Revelation::Announcement(text) => room.tell_everyone(&text),
                Revelation::RoundResult(id) => {
                    room.show_result(id);
                    if let Some(each) = self.tournament.get(id).filter(|each| each.winner.is_some()) {
                        let result = format!(
                            "{}: {}",
                            self.tournament.round_title(each),
                            self.tournament.score_line(each)
                        );
                        notices::tell_result(&result, room);
                    }
                }
            }
        }
        let (is_running, champion) = (self.tournament.is_running(), self.tournament.champion());
        let has_new_champion = std::mem::replace(&mut self.champion, champion) != champion;
        if has_new_champion {
            room.record_title(self.record.title(champion));
        }
        if (std::mem::replace(&mut self.was_running, is_running) || has_new_champion) && !is_running {
            room.tell_everyone(&self.tournament.headline());
        }
    }

    /// Runs the matches, and adds them and their players to the `schedule`.
    pub(super) fn run(&mut self, schedule: &mut Schedule, room: &mut Room) {
        self.calls.run((&self.record, &self.tournament), &self.attendance, room);
        schedule.players = self.attendance.members().iter().copied().collect();
        schedule.matches = self.calls.live(&self.tournament).into_iter().collect();
        self.notices.follow(&self.tournament, schedule, room);
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        self.calls.deadline()
    }

    fn change(&mut self, record: TournamentRecord) {
        (self.tournament, self.record) = (record.view(), Arc::new(record));
    }
}

//! Works out what a referee's act would do to a tournament, and says that in words.

use linefeud_protocol::private::{Act, Match, MatchId, Tournament, distinct_name};
use linefeud_protocol::{PlayerId, Sentence};

use super::attendance::Attendance;
use super::calls::Calls;
use super::record::{Entrant, TournamentRecord};
use crate::room::{CourtState, Room};

const NOT_KNOWN_YET: &str = "The players of that match are not known yet.";
const NOTHING_ELSE: &str = "Nothing else is undone.";
/// A question keeps this many characters for saying how much it leaves out, and for its last sentence.
const SPACE_FOR_THE_REST: usize = 21 + NOTHING_ELSE.len();

pub(super) struct Verdict {
    pub(super) record: TournamentRecord,
    /// What everyone is told, after the referee's name.
    pub(super) deed: String,
    /// The calls that end, with any round that is under way.
    pub(super) cancelled: Vec<MatchId>,
    /// What the referee has to agree to first.
    pub(super) question: Option<Sentence>,
}

/// A tournament as it stands.
pub(super) struct Case<'a> {
    pub(super) record: &'a TournamentRecord,
    pub(super) tournament: &'a Tournament,
    pub(super) calls: &'a Calls,
    pub(super) attendance: &'a Attendance,
    pub(super) room: &'a Room,
}

impl Case<'_> {
    /// An error is a sentence for the referee.
    pub(super) fn judge(&self, act: Act) -> Result<Verdict, String> {
        let (mut record, before) = (self.record.clone(), self.tournament);
        // These are the match that starts afresh, and what the referee is warned of in any case.
        let (mut restarted, mut warning) = (None, None);
        let deed = match act {
            _ if record.is_abandoned => Err("This tournament has been ended.")?,
            Act::Pause(id) | Act::Resume(id) => {
                let pairing = before.pairing(self.played(id)?);
                match act {
                    _ if !self.is_live(id) => Err("That match is not being played.")?,
                    Act::Pause(_) if record.paused.insert(id) => format!("paused {pairing}"),
                    Act::Resume(_) if record.paused.remove(&id) => format!("let {pairing} go on"),
                    _ => Err("That has been done already.")?,
                }
            }
            Act::PlayAgain(id) if self.has_round(id) => {
                restarted = Some(id);
                format!("called off the round of {}, which is played again", before.pairing(self.played(id)?))
            }
            Act::PlayAgain(id) | Act::SetScore(id, _) | Act::WalkOver(id, _) => {
                let (old, deed) = (self.played(id)?, self.change_result(act, id, &mut record)?);
                let new = before.score_line(&record.bracket.matches()[usize::from(id.0)]);
                if new == before.score_line(old) {
                    Err(format!("It stands at {new} already."))?;
                }
                warning = old.winner.map(|_| format!("{} becomes {new}.", before.score_line(old)));
                format!("{deed}: {new}")
            }
            Act::Remove(competitor) | Act::Readmit(competitor) => {
                let (name, removes) = (before.name(competitor), matches!(act, Act::Remove(_)));
                if before
                    .competitors
                    .get(usize::from(competitor))
                    .is_none_or(|each| each.is_removed == removes)
                {
                    Err("That has been done already.")?;
                }
                record.bracket.set_removed(competitor, removes);
                warning =
                    removes.then(|| format!("{name} loses every match that they have left, by walk-over."));
                if removes {
                    format!("removed {name} from the tournament")
                } else {
                    format!("took {name} back in")
                }
            }
            Act::Enter(_) | Act::End if !before.is_running() => Err("The tournament is over.")?,
            Act::Enter(player) => {
                record = self.with_latecomer(player)?;
                format!("put {} in a bye", record.view().name(before.competitors.len() as u8))
            }
            Act::End => {
                record.is_abandoned = true;
                warning = Some("The tournament ends here, without a winner.".to_owned());
                "ended the tournament".to_owned()
            }
        };
        let after = record.view();
        let cancelled: Vec<_> =
            self.calls.ids().filter(|&id| Some(id) == restarted || self.is_overtaken(id, &after)).collect();
        record.paused.retain(|&id| {
            after
                .get(id)
                .is_some_and(|each| each.is_open() && each.sides == before.matches[usize::from(id.0)].sides)
        });
        let undone = record.bracket.undone_since(&self.record.bracket);
        let rounds = cancelled
            .iter()
            .filter(|&&id| Some(id) != restarted && self.has_round(id) && !record.is_abandoned);
        let losses = rounds.map(|&id| {
            format!("the round that {} are playing", before.pairing(&before.matches[usize::from(id.0)]))
        });
        let losses = losses.chain(undone.iter().filter_map(|&id| Some(before.score_line(before.get(id)?))));
        let question = question(act, warning, &losses.collect::<Vec<_>>());
        Ok(Verdict { question, record, deed, cancelled })
    }

    /// Returns what was done.
    fn change_result(
        &self,
        act: Act,
        id: MatchId,
        record: &mut TournamentRecord,
    ) -> Result<&'static str, String> {
        let first_to = self.played(id)?.first_to;
        Ok(match act {
            Act::SetScore(_, [one, other]) if one.max(other) > first_to || one.min(other) == first_to => {
                Err(format!("That match is first to {first_to}, so it cannot stand at {one}–{other}."))?
            }
            Act::SetScore(_, score) => {
                record.bracket.set_score(id, score);
                "set the score"
            }
            Act::WalkOver(_, side) => {
                record.bracket.give_walk_over(id, side.min(1).into());
                "gave a walk-over"
            }
            _ if record.bracket.take_back_round(id) => "took back the last round, which is played again",
            _ => Err("That match has no round to play again; set its score instead.")?,
        })
    }

    /// Gives a member the first bye that nothing has been played on from.
    fn with_latecomer(&self, player: PlayerId) -> Result<TournamentRecord, &'static str> {
        if self.attendance.members().contains(&Some(player)) {
            return Err("They are in the tournament already.");
        }
        let seat = self.room.seats().of(player).map(|seat| (&seat.name, seat.holder.clone()));
        let watcher = || {
            self.room
                .viewers()
                .iter()
                .find(|(_, viewer)| viewer.id == player)
                .and_then(|(_, viewer)| Some((&viewer.name, viewer.holder()?)))
        };
        let (name, holder) = seat.or_else(watcher).ok_or("They have left the room.")?;
        let mut record = self.record.clone();
        let name = distinct_name(name, record.entrants.iter().map(|entrant| &entrant.name));
        record.entrants.push(Entrant::of(player, name, &holder, self.room));
        let mut records = self
            .record
            .bracket
            .with_a_latecomer()
            .map(|bracket| TournamentRecord { bracket, ..record.clone() });
        let is_harmless = |record: &TournamentRecord| {
            let after = record.view();
            record.bracket.undone_since(&self.record.bracket).is_empty()
                && !self.calls.ids().any(|id| self.has_round(id) && self.is_overtaken(id, &after))
        };
        records.find(is_harmless).ok_or("No bye is left unplayed.")
    }

    fn played(&self, id: MatchId) -> Result<&Match, &'static str> {
        self.tournament.get(id).filter(|each| each.players().is_some()).ok_or(NOT_KNOWN_YET)
    }

    fn is_live(&self, id: MatchId) -> bool {
        self.calls.ids().any(|each| each == id) && self.tournament.get(id).is_some_and(Match::is_open)
    }

    fn has_round(&self, id: MatchId) -> bool {
        self.room.court(id).is_some_and(|court| court.state(self.room.now()) == CourtState::Playing)
    }

    /// Whether a match that has been called is another one `after` the act.
    fn is_overtaken(&self, id: MatchId, after: &Tournament) -> bool {
        after.get(id) != self.tournament.get(id) || !after.is_running() && self.is_live(id)
    }
}

/// Names as many of the `losses` as fit.
fn question(act: Act, warning: Option<String>, losses: &[String]) -> Option<Sentence> {
    if losses.is_empty() {
        return Some(Sentence::new(&match act {
            Act::Remove(_) | Act::End => warning?,
            _ => format!("{} {NOTHING_ELSE}", warning?),
        }));
    }
    let mut text = format!("{} This undoes", warning.unwrap_or_default());
    for (named, loss) in losses.iter().enumerate() {
        let and = if named > 0 { " and" } else { "" };
        if text.chars().count() + loss.chars().count() + SPACE_FOR_THE_REST > Sentence::MAX_CHARS {
            text += &format!("{and} {} more", losses.len() - named);
            break;
        }
        text += &format!("{}{and} {loss}", if named > 0 { "," } else { "" });
    }
    Some(Sentence::new(&format!("{}. {NOTHING_ELSE}", text.trim_start())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_question_counts_what_it_leaves_out_and_keeps_its_end() {
        for length in 1..=20 {
            let result = format!("{0} 1–0 {0} (walk-over)", "w".repeat(length));
            let (warning, losses) = (format!("{result} becomes {result}."), vec![result.clone(); 125]);
            let text = question(Act::SetScore(MatchId(0), [0, 1]), Some(warning), &losses).unwrap();
            let named = text.as_str().matches(&result).count() - 2;
            let end = format!(" {} more. Nothing else is undone.", losses.len() - named);
            assert!(text.as_str().ends_with(&end), "{text}");
        }
    }
}

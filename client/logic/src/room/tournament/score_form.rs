//! A score that a referee is setting. It goes out whole, so that no score on the way to it counts.

use linefeud_protocol::private::{Act, MatchId};

use super::choices::ruling;
use crate::client::{Client, TournamentExt};
use crate::room::Wish;

#[derive(Clone, Debug, PartialEq)]
pub struct ScoreForm {
    pub id: MatchId,
    pub names: [String; 2],
    pub score: [u8; 2],
    pub first_to: u8,
}

impl ScoreForm {
    /// `None` unless this client referees, and the match's players are known.
    pub fn of(id: MatchId, client: &Client) -> Option<Self> {
        let tournament = client.tournament().filter(|_| client.is_referee())?;
        let each = tournament.get(id)?;
        let names = each.players()?.map(|player| tournament.name(player).to_owned());
        Some(Self { id, names, score: each.score, first_to: each.first_to })
    }

    /// Gives a side one round more or less. Only one side can have won, so the other may lose a round.
    pub fn step(&mut self, side: usize, by: i8) {
        self.score[side] = self.score[side].saturating_add_signed(by).min(self.first_to);
        if self.score == [self.first_to; 2] {
            self.score[1 - side] = self.first_to.saturating_sub(1);
        }
    }

    pub fn wish(&self) -> Wish {
        ruling(Act::SetScore(self.id, self.score))
    }
}

//! What a client knows of its room's tournament, and what it can ask about it.

use linefeud_protocol::private::{
    Champion, Champions, Glimpse, Glimpses, MatchId, Prospect, Question, Ruling, Schedule, Tournament, Watch,
};
use linefeud_protocol::{ClientMessage, Stage};

use super::Client;

#[derive(Default)]
pub(super) struct TournamentTracker {
    tournament: Option<Tournament>,
    /// Whether the tournament is only what the last connection knew. It stays on show, so that nothing flickers.
    is_stale: bool,
    pub(super) schedule: Schedule,
    pub(super) glimpses: Glimpses,
    pub(super) champions: Champions,
    pub(super) question: Option<Question>,
    /// What the server was last asked to show. A new connection has to ask again.
    pub(super) watch: Option<Watch>,
}

impl TournamentTracker {
    pub(super) fn reconnect(&mut self) {
        *self =
            Self { tournament: self.tournament.take(), is_stale: true, watch: self.watch, ..Self::default() };
    }

    pub(super) fn hear(&mut self, tournament: Option<Tournament>) {
        (self.tournament, self.is_stale) = (tournament, false);
    }

    /// Call it once the server has had its chance to tell of a tournament.
    pub(super) fn forget_last_connection(&mut self) {
        self.tournament.take_if(|_| self.is_stale);
    }
}

/// The methods of [`Client`] that concern tournaments. They are not part of its public interface.
pub trait TournamentExt {
    /// The running tournament, or the last one while the room keeps its format.
    fn tournament(&self) -> Option<&Tournament>;

    fn schedule(&self) -> &Schedule;

    /// Whether a tournament has the room, which it does until its last result has been shown.
    fn is_in_tournament(&self) -> bool;

    /// This client's number among the competitors.
    fn competitor(&self) -> Option<u8>;

    fn prospect(&self) -> Option<Prospect>;

    /// The match that the round on show belongs to.
    fn match_on_show(&self) -> Option<MatchId>;

    fn is_referee(&self) -> bool;

    /// The boards of several matches, while this client watches [`Watch::Several`].
    fn glimpses(&self) -> &[Glimpse];

    fn champions(&self) -> &[Champion];

    /// What this client sees while it has no match of its own.
    fn watched(&self) -> Watch;

    fn watch(&mut self, watch: Watch);

    fn rule(&mut self, ruling: Ruling);

    /// What the server asks about a ruling. Each question is given once.
    fn poll_question(&mut self) -> Option<Question>;
}

impl TournamentExt for Client {
    fn tournament(&self) -> Option<&Tournament> {
        self.tournament.tournament.as_ref()
    }

    fn schedule(&self) -> &Schedule {
        &self.tournament.schedule
    }

    fn is_in_tournament(&self) -> bool {
        self.tournament().is_some_and(Tournament::is_running) || !self.schedule().matches.is_empty()
    }

    fn competitor(&self) -> Option<u8> {
        self.schedule().competitor(self.id()?)
    }

    fn prospect(&self) -> Option<Prospect> {
        Some(self.tournament()?.prospect(self.schedule(), self.competitor()?))
    }

    fn match_on_show(&self) -> Option<MatchId> {
        let [one, other] = &self.round()?.entrants[..] else { return None };
        let players = [self.schedule().competitor(one.player)?, self.schedule().competitor(other.player)?];
        let tournament = self.tournament()?;
        let mut live = self.schedule().matches.iter().map(|each| each.id);
        live.find(|&id| tournament.get(id).is_some_and(|each| each.players() == Some(players)))
    }

    fn is_referee(&self) -> bool {
        self.id().is_some_and(|id| self.schedule().referees.contains(&id))
    }

    fn glimpses(&self) -> &[Glimpse] {
        if self.watched() == Watch::Several { &self.tournament.glimpses } else { &[] }
    }

    fn champions(&self) -> &[Champion] {
        &self.tournament.champions
    }

    fn watched(&self) -> Watch {
        self.tournament.watch.unwrap_or(self.usual_watch())
    }

    fn watch(&mut self, watch: Watch) {
        if self.watched() != watch {
            self.tournament.watch = Some(watch);
            self.send(ClientMessage::Watch(watch));
        }
    }

    fn rule(&mut self, ruling: Ruling) {
        self.send(ClientMessage::Ruling(ruling));
    }

    fn poll_question(&mut self) -> Option<Question> {
        self.tournament.question.take()
    }
}

impl Client {
    /// A wish to see a match ends with that match, and any wish with the call to one's own.
    pub(super) fn review_watch(&mut self) {
        let is_over = |id| self.stage() == Stage::Lobby && self.schedule().state(id).is_none();
        match self.watched() {
            _ if matches!(self.prospect(), Some(Prospect::Live(..))) => self.watch(Watch::Lobby),
            Watch::Match(id) if is_over(id) && !self.tournament.is_stale => self.watch(self.usual_watch()),
            _ => {}
        }
    }

    pub(super) fn usual_watch(&self) -> Watch {
        if self.me().is_some() { Watch::Lobby } else { Watch::Featured }
    }
}

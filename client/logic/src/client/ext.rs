//! What Linefeud's own screens ask of a client, beyond its public methods.

use std::time::Duration;

use linefeud_core::Tick;
use linefeud_protocol::private::{Lead, OlderClient, OptionSet, set_goes_on};
use linefeud_protocol::{
    ChatLine, ClientMessage, Entrant, Feats, Flow, Join, Mismatch, PauseCause, PlayerId, Rival, SeatView,
    Sentence, Stage, Support, Tables, Tallies,
};

use super::{Client, NoReplay, TournamentExt};

/// How long a player who is out still sees their own board large.
const LAST_LOOK_TICKS: u32 = 120;

/// The methods of [`Client`] that are not part of its public interface.
pub trait ClientExt {
    /// The smoothed round trip to the server.
    fn ping(&self) -> Option<Duration>;

    /// The request that a new connection would join with.
    fn request(&self) -> &Join;

    /// Which side is older, if this client's rules differ from the server's so that it can only watch.
    fn rules_mismatch(&self) -> Option<Mismatch>;

    /// What the server supports, so that a screen can hide the rest.
    fn server_support(&self) -> Support;

    /// All the room's options.
    fn options(&self) -> OptionSet;

    /// Those who have or want a seat, and could not play under all of the server's rules.
    fn older_clients(&self) -> &[OlderClient];

    /// The spin and the surge that go with this player's [`Client::board`].
    fn feats(&self, player: PlayerId) -> Feats;

    /// Asks for other options, as the leader, in the message that this server understands.
    fn change_options(&mut self, wanted: &OptionSet);

    /// The wins that end the set or the match on show.
    fn first_to(&self) -> u8;

    fn is_leader(&self) -> bool;

    /// Whether this client has a seat or is waiting for one.
    fn wants_seat(&self) -> bool;

    fn my_seat(&self) -> Option<&SeatView>;

    /// Whether the player has a living board in a round that is under way.
    fn is_in_play(&self) -> bool;

    /// Whether that player is still in the round, and against this one.
    fn is_opponent(&self, player: PlayerId) -> bool;

    /// Whether a round is on show as a spectator sees it.
    fn is_watching(&self) -> bool;

    /// Whether the round is paused until a player resumes it.
    fn is_held(&self) -> bool;

    /// The answer to [`Client::want_replay`], as the bytes of its file. Each answer is given once.
    fn poll_replay_file(&mut self) -> Option<Result<Vec<u8>, NoReplay>>;

    /// By how many seconds the boards and results on show are late, if they are known to be.
    fn delay(&self) -> Option<u8>;

    /// The tallies of [`Client::outcome`]. A server of the first release sends none.
    fn tallies(&self) -> Option<&Tallies>;

    fn tables(&self) -> &Tables;

    fn rivals(&self) -> &[Rival];

    /// Adds a line to the chat, for this client only.
    fn note(&mut self, text: &str);

    /// Adds such a line as news, so that it also shows where the chat is not in view.
    fn alert(&mut self, text: &str);

    /// The chat without the room's notices from before the last round, which are no longer news.
    fn current_chat(&self) -> impl DoubleEndedIterator<Item = &ChatLine>;

    /// The newest notice since the round was paused, while it is.
    fn pause_notice(&self) -> Option<&ChatLine>;

    fn entrant(&self, player: PlayerId) -> Option<&Entrant>;

    /// The latest knock-out: who went out, who did it, and how many ticks ago.
    fn knock_out(&self) -> Option<(PlayerId, PlayerId, u32)>;

    /// The round's tick, by this client's own clock.
    fn tick(&self) -> Tick;

    /// The time at which the boards next move by themselves.
    fn next_tick(&self) -> Option<Duration>;

    /// Forfeits this round, and keeps the seat. Only a server that [`Support::can_concede`] takes notice.
    fn concede(&mut self);

    /// Gives one of the leader's newer orders.
    fn lead(&mut self, lead: Lead);
}

impl ClientExt for Client {
    fn ping(&self) -> Option<Duration> {
        self.link.ping()
    }

    fn request(&self) -> &Join {
        self.membership.request()
    }

    fn rules_mismatch(&self) -> Option<Mismatch> {
        self.link.rules_mismatch()
    }

    fn server_support(&self) -> Support {
        self.options.shown_support()
    }

    fn options(&self) -> OptionSet {
        self.options.current(self.roster.options)
    }

    fn older_clients(&self) -> &[OlderClient] {
        &self.older_clients
    }

    fn feats(&self, player: PlayerId) -> Feats {
        let own = self.game().filter(|_| self.me() == Some(player)).map(Feats::of);
        own.or_else(|| self.stage.round()?.feats(player)).unwrap_or_default()
    }

    fn change_options(&mut self, wanted: &OptionSet) {
        self.send(self.options.request(wanted, self.roster.options));
    }

    fn first_to(&self) -> u8 {
        let of_match = self.match_on_show().and_then(|id| self.tournament()?.get(id));
        of_match.map_or(self.roster.options.first_to, |each| each.first_to)
    }

    fn is_leader(&self) -> bool {
        self.id().is_some() && self.roster.leader == self.id()
    }

    fn wants_seat(&self) -> bool {
        self.membership.wants_seat()
    }

    fn my_seat(&self) -> Option<&SeatView> {
        self.seat(self.me()?)
    }

    fn is_in_play(&self) -> bool {
        matches!(self.stage(), Stage::Round { .. }) && self.game().is_some_and(|game| !game.is_over())
    }

    fn is_opponent(&self, player: PlayerId) -> bool {
        let (me, other) = (self.me().and_then(|me| self.entrant(me)), self.entrant(player));
        let is_against = me
            .zip(other)
            .is_some_and(|(me, other)| me != other && (me.team.is_none() || me.team != other.team));
        is_against && self.tactic(player).is_some_and(|tactic| tactic.target.is_some())
    }

    fn is_watching(&self) -> bool {
        let Some(game) = self.game() else { return self.round().is_some() };
        let out_for = || Some(self.tick().since(self.board(self.me()?)?.end?.tick));
        game.is_over() && self.tactics().len() > 2 && out_for().is_some_and(|ticks| ticks > LAST_LOOK_TICKS)
    }

    fn is_held(&self) -> bool {
        use PauseCause::{Agreed, Suspended};
        matches!(self.stage(), Stage::Round { flow: Flow::Paused { cause: Agreed | Suspended, .. }, .. })
    }

    fn poll_replay_file(&mut self) -> Option<Result<Vec<u8>, NoReplay>> {
        self.download.poll()
    }

    fn delay(&self) -> Option<u8> {
        // A seat is no way round the delay for someone who sits a round or a set out.
        let sits_out = match self.stage() {
            Stage::Lobby => false,
            Stage::Round { .. } => self.game().is_none(),
            Stage::Result { .. } => self.game().is_none() && self.outcome().is_some_and(set_goes_on),
        };
        Some(self.roster.options.spectator_delay)
            .filter(|&seconds| seconds > 0 && (self.me().is_none() || sits_out))
    }

    fn tallies(&self) -> Option<&Tallies> {
        self.stage.tallies()
    }

    fn tables(&self) -> &Tables {
        &self.tables
    }

    fn rivals(&self) -> &[Rival] {
        &self.rivals
    }

    fn note(&mut self, text: &str) {
        self.chat.note(ChatLine { from: None, text: Sentence::new(text) }, None);
    }

    fn alert(&mut self, text: &str) {
        self.chat.note(ChatLine { from: None, text: Sentence::new(text) }, Some(self.now));
    }

    fn current_chat(&self) -> impl DoubleEndedIterator<Item = &ChatLine> {
        self.chat.current()
    }

    fn pause_notice(&self) -> Option<&ChatLine> {
        self.chat
            .pause_notice()
            .filter(|_| matches!(self.stage(), Stage::Round { flow: Flow::Paused { .. }, .. }))
    }

    fn entrant(&self, player: PlayerId) -> Option<&Entrant> {
        self.round()?.entrants.iter().find(|entrant| entrant.player == player)
    }

    fn knock_out(&self) -> Option<(PlayerId, PlayerId, u32)> {
        self.stage.round()?.knock_out()
    }

    fn tick(&self) -> Tick {
        self.stage.tick()
    }

    fn next_tick(&self) -> Option<Duration> {
        self.stage.round().filter(|_| self.link.is_open())?.next_tick()
    }

    fn concede(&mut self) {
        self.send(ClientMessage::Concede(()));
    }

    fn lead(&mut self, lead: Lead) {
        self.send(ClientMessage::Lead(lead));
    }
}

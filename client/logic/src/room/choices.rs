//! What a menu can offer someone in a room.

use linefeud_core::bot::Level;
use linefeud_protocol::private::{Lead, MatchId, Ruling, Seeding, Watch, set_goes_on};
use linefeud_protocol::{Format, Name, Order, PlayerId, Presence, SeatView, Stage, Team};

use super::last_replay::LastReplay;
use super::mutes::Mutes;
use super::teams::uneven_sizes;
use super::tournament;
use crate::client::{Client, ClientExt, TournamentExt};
use crate::show::cycled;

#[derive(Clone, Debug, PartialEq)]
pub enum Wish {
    Seat(bool),
    Order(Order),
    Lead(Lead),
    Concede,
    ToggleMute(Name),
    Watch(Watch),
    /// Opens one of a match's replays, counted from 0.
    MatchReplay(MatchId, u8),
    Rule(Ruling),
    /// The wish is granted only after a yes.
    AskFirst(Box<Confirmation>),
}

/// A wish, with its label.
pub type Choice = (Wish, String);

/// A question for a screen to ask, and the wish that a yes grants.
#[derive(Clone, Debug, PartialEq)]
pub struct Confirmation {
    pub question: String,
    pub yes: Wish,
}

impl Confirmation {
    /// What the server asks about a ruling. Each question is given once.
    pub fn poll(client: &mut Client) -> Option<Self> {
        client
            .poll_question()
            .map(|asked| Self { question: asked.text.to_string(), yes: Wish::Rule(asked.ruling) })
    }
}

impl Wish {
    /// Returns a question if that has to be asked first.
    #[must_use]
    pub fn grant(
        self,
        client: &mut Client,
        mutes: &mut Mutes,
        replay: &mut LastReplay,
    ) -> Option<Confirmation> {
        match self {
            Self::Seat(wants) => client.want_seat(wants),
            Self::Order(order) => client.order(order),
            Self::Lead(lead) => client.lead(lead),
            Self::Concede => client.concede(),
            Self::ToggleMute(name) => mutes.toggle(name),
            Self::Watch(watch) => client.watch(watch),
            Self::MatchReplay(id, round) => replay.ask_for_match(id, round, client),
            Self::Rule(ruling) => client.rule(ruling),
            Self::AskFirst(confirmation) => return Some(*confirmation),
        }
        None
    }

    fn after(self, question: Option<String>) -> Self {
        match question {
            Some(question) => Self::AskFirst(Box::new(Confirmation { question, yes: self })),
            None => self,
        }
    }
}

pub(super) fn offer(is_offered: bool, wish: Wish, label: &str) -> Option<Choice> {
    is_offered.then(|| (wish, label.to_owned()))
}

/// Whether the player has no board, living or out, in a round that is under way.
pub fn is_free(client: &Client) -> bool {
    !matches!(client.stage(), Stage::Round { .. }) || client.game().is_none()
}

/// Whether the player has a seat, and no living board in the round that is under way.
pub(crate) fn can_practise(client: &Client) -> bool {
    matches!(client.stage(), Stage::Round { .. }) && client.me().is_some() && !client.is_in_play()
}

/// The way to the practice board or back from it: whether it leads there, and its label.
pub fn practice(client: &Client, is_practising: bool) -> Option<(bool, &'static str)> {
    can_practise(client).then_some(if is_practising {
        (false, "Watch the round")
    } else {
        (true, "Practise")
    })
}

/// What the leader can do about the next round, or about the one under way.
pub fn leading(client: &Client) -> Vec<Choice> {
    if !client.is_leader() || client.is_in_tournament() {
        return Vec::new();
    }
    let (roster, has_more_orders) = (client.roster(), client.server_support().has_tournaments());
    let (is_in_lobby, is_in_round) =
        (client.stage() == Stage::Lobby, matches!(client.stage(), Stage::Round { .. }));
    let is_in_set = is_in_round && roster.options.first_to > 1
        || !is_in_lobby && client.outcome().is_some_and(set_goes_on);
    let is_willing = |seat: &&SeatView| {
        seat.presence != Presence::Away && (seat.ready || client.me() == Some(seat.player))
    };
    let uneven = uneven_sizes(roster.seats.iter().filter(is_willing))
        .map(|sizes| format!("The teams are uneven: {sizes}."));
    let start = if client.options().tournament.format.is_some() {
        "Start with all who are seated"
    } else {
        "Start with those who are ready"
    };
    let end = |is_offered: bool, lead, what: &str| {
        let wish = Wish::Lead(lead).after(Some(format!("The {what} ends for everyone, without a result.")));
        offer(is_offered && has_more_orders, wish, &format!("End this {what}"))
    };
    let can_balance = is_in_lobby && has_more_orders && roster.options.format == Format::Teams;
    let choices = [
        offer(is_in_lobby, Wish::Order(Order::Start).after(uneven), start),
        offer(can_balance, Wish::Lead(Lead::BalanceTeams), "Balance the teams by rating"),
        end(is_in_round, Lead::EndRound, "round"),
        end(is_in_set, Lead::EndSet, "set"),
    ];
    choices.into_iter().flatten().collect()
}

/// Whether the order of the seats is that of the next tournament's seeds.
pub fn are_seats_seeds(client: &Client) -> bool {
    let options = client.options().tournament;
    options.format.is_some() && options.seeding == Seeding::LeadersOrder && !client.is_in_tournament()
}

/// Makes a seated player's seed better (-1) or worse (1), if this client's leader can.
pub fn move_seed(player: PlayerId, by: i8, client: &Client) -> Option<Wish> {
    let seats = &client.roster().seats;
    let place = seats.iter().position(|seat| seat.player == player)?.checked_add_signed(by.into())?;
    (client.is_leader() && are_seats_seeds(client) && place < seats.len())
        .then_some(Wish::Lead(Lead::MoveSeat(player, place as u8)))
}

pub fn bots() -> Vec<Choice> {
    let labels = ["for a first game", "steady", "attacks", "plans ahead", "spins"];
    let choice = |(level, label)| (Wish::Order(Order::AddBot { level }), format!("{level}  {label}"));
    (1..=Level::HIGHEST).zip(labels).map(choice).collect()
}

/// What the player can do about their own place.
pub fn own(client: &Client) -> Vec<Choice> {
    let (is_free, wants_seat) = (is_free(client), client.wants_seat());
    // A room without spectators would send them away.
    let can_stand = is_free && wants_seat && client.roster().options.allows_spectators;
    let stand = if client.me().is_some() { "Watch instead" } else { "Stop waiting for a seat" };
    let choices = [
        offer(
            client.is_in_play() && client.server_support().can_concede(),
            Wish::Concede,
            "Concede this round",
        ),
        client.my_seat().filter(|_| is_free).and_then(next_team),
        offer(can_stand, Wish::Seat(false), stand),
        offer(is_free && !wants_seat, Wish::Seat(true), "Take a seat"),
    ];
    choices.into_iter().flatten().collect()
}

/// What the player can do about one person, who may be seated or watching.
pub fn about(player: PlayerId, name: &Name, client: &Client, mutes: &Mutes) -> Vec<Choice> {
    let (seat, is_other) = (client.seat(player), client.id() != Some(player));
    let (manages, is_person) = (client.is_leader() && is_other, seat.is_none_or(|seat| !seat.is_bot));
    let mute = if mutes.has(name) { "Unmute" } else { "Mute, on this screen" };
    let is_seated_person = is_person && seat.is_some();
    let choices = [
        offer(is_other && is_person, Wish::ToggleMute(name.clone()), mute),
        seat.filter(|_| manages || !is_other).and_then(next_team),
        tournament::choices::about(player, client),
        move_seed(player, -1, client).map(|wish| (wish, "Seed one higher".to_owned())),
        move_seed(player, 1, client).map(|wish| (wish, "Seed one lower".to_owned())),
        offer(
            manages && is_seated_person && !client.is_in_tournament(),
            Wish::Order(Order::HandOver(player)),
            "Make leader",
        ),
        offer(manages && is_seated_person, Wish::Order(Order::Bench(player)), "Move to the spectators"),
        offer(manages, Wish::Order(Order::Kick(player)), "Kick"),
        offer(manages && is_person, Wish::Order(Order::Ban(player)), "Ban"),
    ];
    choices.into_iter().flatten().collect()
}

pub fn next_team(seat: &SeatView) -> Option<Choice> {
    let next = cycled(&Team::ALL, Some(seat.team?), 1);
    Some((Wish::Order(Order::SetTeam(seat.player, next)), format!("Change to team {}", next.name())))
}

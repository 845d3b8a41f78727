//! What a menu can offer someone in a room.

use linefeud_core::bot::Level;
use linefeud_protocol::{Name, Order, PlayerId, SeatView, Stage, Team};

use super::mutes::Mutes;
use crate::client::{Client, ClientExt};
use crate::show::cycled;

#[derive(Clone, Debug, PartialEq)]
pub enum Wish {
    Seat(bool),
    Order(Order),
    Concede,
    ToggleMute(Name),
}

/// A wish, with its label.
pub type Choice = (Wish, String);

impl Wish {
    pub fn grant(self, client: &mut Client, mutes: &mut Mutes) {
        match self {
            Self::Seat(wants) => client.want_seat(wants),
            Self::Order(order) => client.order(order),
            Self::Concede => client.concede(),
            Self::ToggleMute(name) => mutes.toggle(name),
        }
    }
}

fn offer(is_offered: bool, wish: Wish, label: &str) -> Option<Choice> {
    is_offered.then(|| (wish, label.to_owned()))
}

/// Whether the player has no board, living or out, in a round that is under way.
pub fn is_free(client: &Client) -> bool {
    !matches!(client.stage(), Stage::Round { .. }) || client.game().is_none()
}

/// Whether the player has a seat, and no living board in the round that is under way.
pub fn can_practise(client: &Client) -> bool {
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

pub fn start(client: &Client) -> Option<Choice> {
    let can_start = client.is_leader() && client.stage() == Stage::Lobby;
    offer(can_start, Wish::Order(Order::Start), "Start with those who are ready")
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
        offer(manages && is_seated_person, Wish::Order(Order::HandOver(player)), "Make leader"),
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

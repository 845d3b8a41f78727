//! A leader can move a seat in the order, and balance the teams.

use linefeud_protocol::private::Lead;
use linefeud_protocol::{Format, Options, Order, Team};

use crate::scenes::*;
use crate::world::{Hands, World};

fn names(world: &World, team: Option<Team>) -> String {
    let seats = world.client(ADA).roster().seats.iter().filter(|seat| seat.team == team);
    seats.map(|seat| seat.name.as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_moved_seat_changes_the_queue_but_not_during_a_round() {
    let options = Options { format: Format::WinnerStaysOn, ..Options::default() };
    let mut world = lobby([Hands::Idle, Hands::Idle, Hands::Idle], options);
    world.lead(BOB, Lead::MoveSeat(world.id(BOB), 0));
    world.lead(ADA, Lead::MoveSeat(world.id(ADA), u8::MAX));
    world.lead(ADA, Lead::MoveSeat(world.id(CY), 0));
    assert_eq!(names(&world, None), "cy bob ada");
    world.start();
    assert_eq!(world.entrants(), "cy bob");
    world.lead(ADA, Lead::MoveSeat(world.id(ADA), 0));
    assert_eq!(world.last_heard(ADA), "That has to wait until this round is over.");
}

#[test]
fn balancing_puts_the_strongest_with_the_weakest() {
    let mut world = lobby([Hands::Idle], Options::default());
    world.lead(ADA, Lead::BalanceTeams);
    assert_eq!(world.last_heard(ADA), "This room does not play in teams.");
    world.order(ADA, Order::SetOptions(Options { format: Format::Teams, ..Options::default() }));
    [1, 5, 4].into_iter().for_each(|level| world.order(ADA, Order::AddBot { level }));
    world.lead(ADA, Lead::BalanceTeams);
    assert_eq!(world.last_heard(ADA), "The leader balanced the teams by rating.");
    assert_eq!([Team::Red, Team::Blue].map(|team| names(&world, Some(team))), ["bot1 bot5", "ada bot4"]);
}

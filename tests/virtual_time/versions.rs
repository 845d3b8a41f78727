//! Clients of other ages in one room. A client that names revision 0 of the rules knows none of them, and so
//! stands for a released client in a room with later rules.

use linefeud_client_logic::private::{RoomOptions as RoomOptionsShown, lobby};
use linefeud_core::Tick;
use linefeud_core::private::Ruleset;
use linefeud_protocol::private::{OPTIONS, OptionSet};
use linefeud_protocol::*;
use linefeud_server::{LinkId, RoomOptions};

use crate::scenes::ADA;
use crate::world::{Hands, World, ms, secs};

/// Talks to the room directly, and keeps all that it hears.
struct Guest {
    link: LinkId,
    heard: Vec<ServerMessage>,
}

fn knowing(rules_revision: u16) -> ClientMessage {
    let mut support = Support::OURS;
    support.rules_revision = rules_revision;
    ClientMessage::Support(support)
}

fn change(json: &str) -> ClientMessage {
    ClientMessage::ChangeOptions(serde_json::from_str(json).unwrap())
}

fn bob() -> Join {
    Join::new(Name::salvage("bob"), Role::Player)
}

fn world_with_ada() -> World {
    let mut world = World::new(1, RoomOptions::default());
    world.add("ada", Role::Player, Hands::bot(3, 1.0, 1), ms(50));
    world.run_for(secs(1));
    world
}

impl Guest {
    /// A guest without `support` behaves as a released client does.
    fn join(world: &mut World, join: &Join, support: Option<ClientMessage>) -> Self {
        let mut guest = Self { link: world.room.join(join, world.now).unwrap(), heard: Vec::new() };
        guest.listen(world);
        for message in support.into_iter().chain([ClientMessage::Identify(None)]) {
            guest.say(world, message);
        }
        guest
    }

    fn say(&mut self, world: &mut World, message: ClientMessage) {
        world.room.receive(self.link, ClientMessage::read_all(&message.to_packet()).unwrap(), world.now);
        self.listen(world);
    }

    fn listen(&mut self, world: &mut World) {
        world.run_server();
        if let Some(transmit) = world.room.poll_transmit(self.link, world.now) {
            self.heard.extend(ServerMessage::read_all(&transmit.packet).unwrap());
        }
    }

    fn wait(&mut self, world: &mut World, seconds: u32) {
        for _ in 0..10 * seconds {
            world.run_for(Tick(6).time());
            self.say(
                world,
                ClientMessage::Heartbeat(Heartbeat { seen: u32::MAX, clock_ms: 0, played_to: None }),
            );
        }
    }

    fn all<'a, T>(&'a self, pick: impl Fn(&'a ServerMessage) -> Option<T>) -> Vec<T> {
        self.heard.iter().filter_map(pick).collect()
    }

    fn welcome(&self) -> &Welcome {
        self.all(|each| if let ServerMessage::Welcome(welcome) = each { Some(welcome) } else { None })
            .pop()
            .unwrap()
    }

    fn chat(&self) -> Vec<&str> {
        self.all(|each| if let ServerMessage::Chat(line) = each { Some(line.text.as_str()) } else { None })
    }

    fn options_by_key(&self) -> Vec<&KeyValues> {
        self.all(|each| if let ServerMessage::Options(values) = each { Some(values) } else { None })
    }

    fn has_heard(&self, is_meant: impl Fn(&ServerMessage) -> bool) -> bool {
        self.heard.iter().any(is_meant)
    }

    fn has_rules(&self) -> bool {
        self.has_heard(|each| matches!(each, ServerMessage::Rules(_)))
    }

    fn sees_board_of(&self, player: PlayerId) -> bool {
        self.has_heard(|each| matches!(each, ServerMessage::Board(board) if board.player == player))
    }
}

const OUTDATED: &str =
    "This room's rules are newer than your Linefeud, so you watch. Upgrade it to play here.";

#[test]
fn a_released_client_plays_by_released_rules_and_hears_only_released_messages() {
    for is_classic in [false, true] {
        let mut world = world_with_ada();
        world.order(ADA, Order::SetOptions(Options { is_classic, ..Options::default() }));
        world.ready(&[ADA]);
        let mut guest = Guest::join(&mut world, &bob(), None);
        guest.say(&mut world, ClientMessage::Ready(true));
        guest.wait(&mut world, 4);
        assert_eq!((world.entrants().as_str(), guest.has_rules()), ("ada bob", true));
        assert!(!guest.has_heard(|each| each.to_packet()[0] > 18));
    }
}

#[test]
fn a_client_that_says_what_it_supports_is_answered_and_gets_each_change_of_the_options() {
    let mut world = world_with_ada();
    let mut guest = Guest::join(&mut world, &bob(), Some(ClientMessage::Support(Support::OURS)));
    guest.wait(&mut world, 1);
    let options = Options { first_to: 3, ..Options::default() };
    world.order(ADA, Order::SetOptions(options));
    guest.wait(&mut world, 1);
    assert!(guest.has_heard(|each| *each == ServerMessage::Support(Support::OURS)));
    assert_eq!(guest.options_by_key(), [&OptionSet::default().values(), &OptionSet::from(options).values()]);
    assert!(OPTIONS.iter().all(|row| guest.options_by_key()[0].get(row.key) == Some(&row.default_value())));
}

#[test]
fn the_leader_changes_options_by_key_and_unknown_keys_are_skipped() {
    let mut world = World::new(1, RoomOptions::default());
    let mut leader = Guest::join(&mut world, &bob(), Some(knowing(1)));
    leader.say(&mut world, change(r#"{"first_to": 3, "fog": "thick"}"#));
    leader.say(&mut world, change(r#"{"format": "teams"}"#));
    let changed = Options { first_to: 3, format: Format::Teams, ..Options::default() };
    assert_eq!(*world.room.options(), changed);

    leader.say(&mut world, change(r#"{"hold": false, "first_to": 21}"#));
    assert_eq!(leader.chat().pop(), Some("The option first_to must be a whole number from 1 to 20."));
    leader.say(&mut world, change(r#"{"unlisted": true}"#));
    assert_eq!(leader.chat().pop(), Some("The room main is always listed."));
    let mut guest = Guest::join(&mut world, &bob(), Some(knowing(1)));
    guest.say(&mut world, change(r#"{"hold": false}"#));
    assert_eq!(guest.chat().pop(), Some("Only the room's leader can do that."));
    assert_eq!(*world.room.options(), changed);
}

#[test]
fn options_by_key_wait_for_the_end_of_the_round() {
    let mut world = World::new(1, RoomOptions { min_players: 1, ..RoomOptions::default() });
    let mut leader = Guest::join(&mut world, &bob(), Some(knowing(1)));
    leader.say(&mut world, ClientMessage::Ready(true));
    leader.say(&mut world, change(r#"{"hold": false}"#));
    assert_eq!(leader.chat(), ["That has to wait until this round is over."]);
}

#[test]
fn a_client_that_does_not_know_the_rules_watches_and_reads_why() {
    let mut world = world_with_ada();
    let mut guest = Guest::join(&mut world, &bob(), Some(knowing(0)));
    assert_eq!(
        (guest.welcome().seat, guest.welcome().wants_seat, guest.chat()),
        (None, false, vec![OUTDATED])
    );
    guest.say(&mut world, ClientMessage::WantSeat(true));
    assert_eq!((guest.welcome().seat, guest.chat()), (None, vec![OUTDATED; 2]));

    world.add("cat", Role::Player, Hands::Idle, ms(50));
    guest.wait(&mut world, 5);
    assert_eq!(world.entrants(), "ada cat");
    assert!(guest.sees_board_of(world.id(ADA)) && !guest.has_rules());
}

#[test]
fn a_spectator_needs_no_rules_and_is_not_bothered() {
    let mut world = world_with_ada();
    let guest = Guest::join(&mut world, &Join { role: Role::Spectator, ..bob() }, Some(knowing(0)));
    assert_eq!(guest.chat(), [""; 0]);
}

#[test]
fn a_client_that_reclaims_a_seat_without_knowing_the_rules_is_benched_and_cannot_take_that_back() {
    let mut world = world_with_ada();
    let first = Guest::join(&mut world, &bob(), Some(knowing(1)));
    world.room.disconnect(first.link, world.now);
    let mut guest = Guest::join(&mut world, &Join { seat: first.welcome().seat, ..bob() }, Some(knowing(0)));
    guest.say(&mut world, knowing(1));
    guest.wait(&mut world, 1);
    assert_eq!((guest.welcome().seat, guest.chat().pop()), (None, Some(OUTDATED)));
    assert_eq!(world.last_heard(ADA), "bob watches: their Linefeud is older than these rules.");
}

#[test]
fn a_client_without_a_clock_plays_under_any_rules_and_is_not_sent_them() {
    let mut world = world_with_ada();
    let mut guest = Guest::join(&mut world, &Join { clocked: false, ..bob() }, Some(knowing(0)));
    guest.say(&mut world, ClientMessage::Ready(true));
    guest.wait(&mut world, 4);
    assert_eq!((world.entrants().as_str(), guest.has_rules()), ("ada bob", false));
    assert!(guest.sees_board_of(guest.welcome().you));
    assert!(guest.has_heard(|each| matches!(each, ServerMessage::OwnBoard(_))));
}

#[test]
fn a_room_without_spectators_tells_an_outdated_client_why_it_cannot_stay() {
    let mut world = world_with_ada();
    world.order(ADA, Order::SetOptions(Options { allows_spectators: false, ..Options::default() }));
    let guest = Guest::join(&mut world, &bob(), Some(knowing(0)));
    let Some(ServerMessage::Goodbye(goodbye)) = guest.heard.last() else { panic!("it was not sent away") };
    assert!(goodbye.reason.as_str().ends_with("newer than your Linefeud; upgrade to play"));
}

const CANNOT_PLAY: &str = "bob cannot play surge or guideline until they upgrade.";

fn is_in_lobby(world: &World, peer: usize, text: &str) -> bool {
    lobby::room_steps(world.client(peer), "").iter().any(|(step, _)| step == text)
}

#[test]
fn the_leader_reads_who_cannot_play_newer_rules_before_choosing_them() {
    let mut world = world_with_ada();
    let cy = world.add("cy", Role::Player, Hands::Idle, ms(50));
    [ADA, cy].into_iter().for_each(|peer| world.with(peer, |client, _| client.set_ready(false)));
    world.run_for(secs(1));
    // Neither of these would lose anything.
    Guest::join(&mut world, &Join::new(Name::salvage("eve"), Role::Spectator), None);
    Guest::join(&mut world, &Join { clocked: false, ..Join::new(Name::salvage("py"), Role::Bot) }, None);
    world.run_for(secs(1));
    assert_eq!(RoomOptionsShown::of(world.client(ADA)).warning, None);

    let mut guest = Guest::join(&mut world, &bob(), None);
    guest.wait(&mut world, 1);
    assert_eq!(RoomOptionsShown::of(world.client(ADA)).warning.as_deref(), Some(CANNOT_PLAY));
    assert!(is_in_lobby(&world, ADA, CANNOT_PLAY) && !is_in_lobby(&world, cy, CANNOT_PLAY));

    world.choose(Ruleset::Surge);
    guest.wait(&mut world, 1);
    assert!(guest.welcome().seat.is_none() && is_in_lobby(&world, cy, CANNOT_PLAY));
    world.choose(Ruleset::Classic);
    guest.wait(&mut world, 1);
    assert!(guest.welcome().seat.is_some());

    guest.say(&mut world, ClientMessage::Leave(()));
    world.run_for(secs(1));
    assert_eq!(RoomOptionsShown::of(world.client(ADA)).warning, None);
    assert!(!guest.has_heard(|each| matches!(each, ServerMessage::OlderClients(_))));
}

//! The events that a shell takes from a room. What clients see is tested in `tests/virtual_time/`.

use linefeud_protocol::{ClientMessage, Name, Order, RoomName, ServerId, Support};

use super::*;
use crate::inquiry::RoundRecord;

struct Table {
    room: Room,
    links: Vec<LinkId>,
    now: Duration,
}

fn identity(guest: usize) -> Token {
    Token([guest as u8; 16])
}

impl Table {
    fn empty() -> Self {
        let charter = Charter {
            name: "den".parse().unwrap(),
            founded: Duration::ZERO,
            server: ServerId(Token([9; 16])),
            password: None,
            unlisted: false,
            secret: [1; 32],
        };
        let room = Room::new(RoomOptions::default(), charter);
        Self { room, links: Vec::new(), now: Duration::ZERO }
    }

    /// No guest has a clock, so the room moves their boards.
    fn arrive(&mut self, name: &str, role: Role, guest: usize) -> LinkId {
        let join = Join { clocked: false, ..Join::new(Name::salvage(name), role) };
        let link = self.room.join(&join, self.now).unwrap();
        self.room.receive(link, vec![ClientMessage::Identify(Some(identity(guest)))], self.now);
        self.links.push(link);
        link
    }

    /// The first guest leads, and all are ready.
    fn new(guests: &[(&str, Role)], first_to: u8) -> Self {
        let mut table = Self::empty();
        for (guest, &(name, role)) in guests.iter().enumerate() {
            table.arrive(name, role, guest);
        }
        table.send(0, ClientMessage::Order(Order::SetOptions(Options { first_to, ..Options::default() })));
        (0..guests.len()).for_each(|guest| table.send(guest, ClientMessage::Ready(true)));
        table
    }

    fn send(&mut self, guest: usize, message: ClientMessage) {
        self.room.receive(self.links[guest], vec![message], self.now);
    }

    /// Lets a tick pass, in which every guest keeps their link alive.
    fn step(&mut self) {
        self.now += Duration::from_millis(16);
        assert!(self.now < Duration::from_secs(600));
        self.links.iter().for_each(|&link| self.room.receive(link, Vec::new(), self.now));
    }

    fn run_for(&mut self, seconds: u64) {
        (0..seconds * 1000 / 16).for_each(|_| self.step());
    }

    fn run_until(&mut self, is_done: impl Fn(Stage) -> bool) {
        while !is_done(self.room.stage()) {
            self.step();
        }
    }

    fn run_into_a_round(&mut self) {
        self.run_until(|stage| matches!(stage, Stage::Round { tick, .. } if tick.0 > 0));
    }

    /// Plays a round in which this guest drops pieces until they top out.
    fn lose_a_round(&mut self, guest: usize) -> Vec<Event> {
        self.run_into_a_round();
        self.events();
        let player = PlayerId(guest as u32 + 1);
        while let Some(round) = self.room.arena.playing_mut(player) {
            let piece = round.contestant(player).unwrap().game().piece_number();
            round.submit_for(player, piece, &[linefeud_core::Action::HardDrop], self.now);
            let stage = self.room.stage();
            self.run_until(|next| next != stage);
        }
        self.events()
    }

    /// All the events so far, except those about packets and the memory.
    fn events(&mut self) -> Vec<Event> {
        let events = std::iter::from_fn(|| self.room.poll_event());
        events.filter(|event| !matches!(event, Event::PacketReady { .. } | Event::Remember(_))).collect()
    }

    /// Has the leader kick a guest, then the rest but the leader leave, and returns the round's record.
    fn record_after_kicking(&mut self, guest: usize) -> RoundRecord {
        self.send(0, ClientMessage::Order(Order::Kick(PlayerId(guest as u32 + 1))));
        (1..self.links.len()).for_each(|guest| self.send(guest, ClientMessage::Leave(())));
        let record = |event| if let Event::Inquire(inquiry) = event { inquiry.record } else { None };
        self.events().into_iter().find_map(record).unwrap()
    }
}

#[test]
fn a_decided_set_follows_its_last_round_with_its_room_and_identities() {
    let mut table = Table::new(&[("ada", Role::Player), ("hal", Role::Player)], 2);
    assert!(matches!(table.lose_a_round(1)[..], [Event::Inquire(_), Event::RoundOver(Some(_))]));
    assert!(matches!(table.lose_a_round(0)[..], [Event::Inquire(_), Event::RoundOver(Some(_))]));
    let events = table.lose_a_round(0);
    let [Event::Inquire(_), Event::RoundOver(Some(round)), Event::SetDecided(set)] = &events[..] else {
        panic!("the set's end is not reported in order")
    };
    assert_eq!((round.number, &set.room), (3, &"den".parse::<RoomName>().unwrap()));
    let players = set
        .players
        .iter()
        .map(|each| (each.name.as_str(), each.holder.identity(), each.wins, each.has_won_the_set));
    let [ada, hal] = [0, 1].map(|guest| Some(Fingerprint::of_identity(identity(guest))));
    assert_eq!(players.collect::<Vec<_>>(), [("hal", hal, 2, true), ("ada", ada, 1, false)]);
}

#[test]
fn one_win_decides_a_set_of_one_and_a_connected_bot_has_its_identity_there() {
    let mut table = Table::new(&[("ada", Role::Player), ("hal", Role::Bot)], 1);
    let Some(Event::SetDecided(set)) = table.lose_a_round(0).pop() else { panic!("no set was decided") };
    assert!(set.players[0].holder.is_bot());
    assert_eq!(set.players[0].holder.identity(), Some(Fingerprint::of_identity(identity(1))));
}

#[test]
fn a_drawn_round_decides_no_set() {
    let mut table = Table::new(&[("ada", Role::Player), ("bob", Role::Player)], 1);
    table.run_until(|stage| matches!(stage, Stage::Result { .. }));
    assert!(matches!(table.events().last(), Some(Event::RoundOver(Some(round))) if round.winners.is_empty()));
}

#[test]
fn a_kicked_player_is_off_the_record_and_leaves_the_round_unrated() {
    let mut table = Table::new(&[("ada", Role::Player), ("bob", Role::Player), ("cat", Role::Player)], 1);
    table.run_into_a_round();
    let record = table.record_after_kicking(1);
    let names: Vec<_> = record.finishers.iter().map(|each| each.person.name.as_str()).collect();
    assert_eq!((names, record.is_even), (vec!["ada", "cat"], false));
}

#[test]
fn a_seated_bots_share_of_the_servers_limit_comes_back_with_its_seat() {
    let (mut table, quota) = (Table::new(&[("ada", Role::Player)], 1), Quota::new(1));
    table.room.bots = SeatedBots::new(quota.clone());
    (0..2).for_each(|_| table.send(0, ClientMessage::Order(Order::AddBot { level: 1 })));
    assert_eq!((table.room.members().count(), quota.take().is_some()), (2, false));
    table.send(0, ClientMessage::Order(Order::Kick(PlayerId(2))));
    assert!(quota.take().is_some());
}

#[test]
fn a_set_that_too_few_are_left_for_is_won_by_walk_over() {
    let mut table = Table::new(&[("ada", Role::Player), ("bob", Role::Player)], 3);
    table.lose_a_round(0);
    table.send(1, ClientMessage::Leave(()));
    table.run_until(|stage| stage == Stage::Lobby);
    let [Event::SetDecided(set)] = &table.events()[..] else { panic!("no set was decided") };
    let players = set.players.iter().map(|each| (each.name.as_str(), each.wins, each.has_won_the_set));
    assert_eq!(players.collect::<Vec<_>>(), [("bob", 1, false), ("ada", 0, true)]);
}

/// No rules are later than revision 1 yet, so the test makes a client forget and learn them behind the room's
/// back. The room notices when the options change, as it would notice later rules.
#[test]
fn a_change_of_options_benches_those_who_lack_the_rules_and_seats_them_again() {
    let mut table = Table::new(&[("ada", Role::Player)], 1);
    let bob = table.room.join(&Join::new(Name::salvage("bob"), Role::Player), table.now).unwrap();
    table.room.receive(bob, vec![ClientMessage::Identify(None)], table.now);
    for (rules_revision, first_to, is_seated) in [(0, 2, false), (1, 3, true)] {
        let mut support = Support::OURS;
        support.rules_revision = rules_revision;
        table.room.members.set_support(bob, support);
        table.send(0, ClientMessage::Order(Order::SetOptions(Options { first_to, ..Options::default() })));
        assert_eq!(table.room.members.viewers().seat_of(bob).is_some(), is_seated);
    }
}

#[test]
fn the_released_poll_names_a_player_before_the_spectators_who_wait() {
    let mut table = Table::new(&[("eve", Role::Spectator), ("fay", Role::Spectator)], 1);
    let ada = table.room.join(&Join::new(Name::salvage("ada"), Role::Player), table.now).unwrap();
    table.room.poll_transmit(ada, table.now).unwrap();
    assert_eq!(table.room.poll_ready(), Some(table.links[0]));
    table.room.receive(ada, vec![ClientMessage::Identify(None)], table.now);
    assert_eq!([table.room.poll_ready(), table.room.poll_ready()], [Some(ada), Some(table.links[1])]);
}

fn last_memory(room: &mut Room) -> Option<Memory> {
    let events = std::iter::from_fn(|| room.poll_event());
    events.filter_map(|event| if let Event::Remember(memory) = event { Some(*memory) } else { None }).last()
}

#[test]
fn a_restored_room_has_its_options_and_bans_and_keeps_the_lead_for_its_leader() {
    let mut table = Table::new(&[("ada", Role::Player), ("bob", Role::Player), ("mal", Role::Player)], 3);
    table.send(0, ClientMessage::Order(Order::Ban(PlayerId(3))));
    let memory = last_memory(&mut table.room).unwrap();

    let mut table = Table::empty();
    table.room.restore(memory.clone());
    let [bob, mal] = [1, 2].map(|guest| table.arrive("guest", Role::Player, guest));
    assert_eq!((table.room.options().first_to, table.room.members.leader()), (3, None));
    assert!(table.room.members.viewers().of(mal).is_none());
    for (seconds, returns) in [(11, false), (60, true)] {
        table.run_for(seconds);
        let leader = if returns { table.arrive("ada", Role::Player, 0) } else { bob };
        assert_eq!(table.room.members.leader(), table.room.members.viewers().seat_of(leader));
    }
    assert_eq!(last_memory(&mut table.room), Some(memory));
}

#[test]
fn a_leader_who_returns_after_two_minutes_no_longer_leads() {
    let mut table = Table::new(&[("ada", Role::Player)], 1);
    let memory = last_memory(&mut table.room).unwrap();
    let mut table = Table::empty();
    table.room.restore(memory);
    let bob = table.arrive("bob", Role::Player, 1);
    table.run_for(121);
    table.arrive("ada", Role::Player, 0);
    assert_eq!(table.room.members.leader(), table.room.members.viewers().seat_of(bob));
    assert_eq!(last_memory(&mut table.room).unwrap().leader, Some(Fingerprint::of_identity(identity(1))));
}

#[test]
fn only_a_leave_by_the_last_member_ends_a_room() {
    for (first_leaves, second_leaves, has_ended) in
        [(true, true, true), (true, false, false), (false, true, false)]
    {
        let mut table = Table::new(&[("ada", Role::Player), ("eve", Role::Spectator)], 1);
        for (guest, leaves) in [first_leaves, second_leaves].into_iter().enumerate() {
            if leaves {
                table.send(guest, ClientMessage::Leave(()));
            }
            table.room.disconnect(table.links[guest], table.now);
        }
        while let Some(deadline) = table.room.deadline() {
            table.room.advance(deadline);
        }
        assert_eq!((table.room.is_empty(), table.room.have_all_left()), (true, has_ended));
    }
}

#[test]
fn a_replay_bears_the_date_as_it_was_last_corrected() {
    let mut table = Table::new(&[("ada", Role::Player), ("bob", Role::Player)], 1);
    table.room.set_date(Duration::from_secs(2_000_000_000), table.now);
    let [_, Event::RoundOver(Some(round)), _] = &table.lose_a_round(0)[..] else { panic!("no round ended") };
    assert_eq!(round.ended, 2_000_000_000 + table.now.as_secs());
}

#[test]
fn someone_who_may_be_banned_cannot_end_a_room_by_leaving_it() {
    let mut table = Table::new(&[("ada", Role::Player), ("mal", Role::Player)], 1);
    table.send(0, ClientMessage::Order(Order::Ban(PlayerId(2))));
    let mut room = Table::empty().room;
    room.restore(last_memory(&mut table.room).unwrap());
    let mal = room.join(&Join::new(Name::salvage("mal"), Role::Player), Duration::ZERO).unwrap();
    room.receive(mal, vec![ClientMessage::Leave(())], Duration::ZERO);
    assert!(room.is_empty() && !room.have_all_left());
}

//! A client that says whatever it likes, beside an honest one.

use linefeud_core::{Action, Game, Tick};
use linefeud_protocol::*;
use linefeud_server::{LinkId, RoomOptions};

use crate::scenes::ADA;
use crate::world::{Hands, World, ms, secs};

/// Talks to the room directly, with no delay.
struct Cheat {
    world: World,
    link: LinkId,
    heard: Vec<ServerMessage>,
}

impl Cheat {
    /// Returns at tick 120 of a round against ada.
    fn joining(join: Join) -> Self {
        let mut world = World::new(1, RoomOptions::default());
        world.add("ada", Role::Player, Hands::bot(3, 2.0, 1), ms(50));
        if join.role == Role::Spectator {
            world.add("bob", Role::Player, Hands::Idle, ms(50));
        }
        let link = world.join_directly(&join);
        let mut cheat = Self { world, link, heard: Vec::new() };
        cheat.say([ClientMessage::Ready(true)]);
        while cheat.world.round().is_none_or(|(tick, _)| tick < Tick(120)) {
            cheat.wait(1, None);
        }
        cheat
    }

    fn new() -> Self {
        Self::joining(Join::new(Name::salvage("mal"), Role::Player))
    }

    fn say(&mut self, messages: impl IntoIterator<Item = ClientMessage>) {
        let packet: Vec<u8> = messages.into_iter().flat_map(|message| message.to_packet()).collect();
        self.world.room.receive(self.link, ClientMessage::read_all(&packet).unwrap(), self.world.now);
        self.world.run_server();
        if let Some(transmit) = self.world.room.poll_transmit(self.link, self.world.now) {
            self.heard.extend(ServerMessage::read_all(&transmit.packet).unwrap());
        }
    }

    /// Keeps the link alive, claiming to have played up to `claim`.
    fn wait(&mut self, ticks: u32, claim: Option<Tick>) {
        for _ in 0..ticks {
            self.world.run_for(Tick(1).time());
            let played_to = claim.map(|tick| Stamp { epoch: self.epoch(), tick });
            self.say([ClientMessage::Heartbeat(Heartbeat { seen: u32::MAX, clock_ms: 0, played_to })]);
        }
    }

    fn epoch(&self) -> Epoch {
        let epoch = |message: &ServerMessage| {
            if let ServerMessage::OwnBoard(own) = message { Some(own.epoch) } else { None }
        };
        self.heard.iter().rev().find_map(epoch).unwrap_or(Epoch { round: 1, count: 0 })
    }

    fn act(&mut self, sequence: u32, tick: Option<Tick>, action: Action) {
        let piece = self.world.room.games().next().unwrap().1.piece_number();
        let actions =
            Actions { epoch: self.epoch(), sequence, tick, piece, actions: [action].into_iter().collect() };
        self.say([ClientMessage::Actions(actions)]);
    }

    fn game(&self) -> &Game {
        self.world.room.games().next().unwrap().1
    }

    fn goodbye(&self) -> Option<&str> {
        if let Some(ServerMessage::Goodbye(goodbye)) = self.heard.last() {
            Some(goodbye.reason.as_str())
        } else {
            None
        }
    }

    /// Whatever was tried, ada saw no correction and her game goes on.
    fn assert_harmless(mut self) {
        let pieces = self.world.truth(ADA).unwrap().piece_number();
        self.wait(60, None);
        assert!(self.world.truth(ADA).unwrap().piece_number() > pieces && self.world.promises.moved == 0);
    }
}

#[test]
fn stamps_held_back_slow_gravity_by_sixty_ticks_at_most() {
    let mut cheat = Cheat::new();
    for sequence in 1..200 {
        cheat.act(sequence, Some(Tick(0)), if sequence % 2 == 0 { Action::Left } else { Action::Right });
        cheat.wait(3, Some(Tick(0)));
        assert_eq!(cheat.world.tick().since(cheat.game().tick()), 60);
    }
    cheat.assert_harmless();
}

#[test]
fn stamps_ahead_never_take_a_core_past_the_room() {
    let mut cheat = Cheat::new();
    cheat.wait(1, Some(Tick(u32::MAX)));
    let tick = cheat.world.tick();
    assert_eq!(cheat.game().tick(), tick);

    cheat.act(1, Some(tick + 30), Action::HardDrop);
    cheat.wait(29, None);
    assert_eq!(cheat.game().piece_number(), 0, "an early action waits for its tick");
    cheat.wait(1, None);
    assert_eq!(cheat.game().piece_number(), 1);

    cheat.act(2, Some(Tick(u32::MAX)), Action::HardDrop);
    assert_eq!((cheat.epoch().count, cheat.game().piece_number()), (1, 1));
    cheat.assert_harmless();
}

#[test]
fn a_repeated_sequence_number_is_ignored_and_a_skipped_one_ends_the_epoch() {
    let mut cheat = Cheat::new();
    (0..5).for_each(|_| cheat.act(1, None, Action::HardDrop));
    assert_eq!((cheat.epoch().count, cheat.game().piece_number()), (0, 1));
    cheat.act(3, None, Action::HardDrop);
    assert_eq!((cheat.epoch().count, cheat.game().piece_number()), (1, 1));
    cheat.assert_harmless();
}

#[test]
fn actions_of_another_round_do_nothing() {
    let mut cheat = Cheat::new();
    let actions = [Action::HardDrop].into_iter().collect();
    cheat.say([ClientMessage::Actions(Actions {
        epoch: Epoch { round: 0, count: 0 },
        sequence: 1,
        tick: None,
        piece: 0,
        actions,
    })]);
    assert_eq!(cheat.game().piece_number(), 0);
}

#[test]
fn a_flood_of_actions_runs_out_of_budget() {
    let mut cheat = Cheat::new();
    let epoch = cheat.epoch();
    let actions: List<_, _> = [Action::Left, Action::Right].into_iter().cycle().collect();
    for sequence in 1..=51 {
        assert_eq!(cheat.epoch(), epoch);
        cheat.say([ClientMessage::Actions(Actions {
            epoch,
            sequence,
            tick: None,
            piece: 0,
            actions: actions.clone(),
        })]);
    }
    assert_ne!(cheat.epoch(), epoch, "two seconds' worth is 2,400 actions");
    cheat.assert_harmless();
}

#[test]
fn a_flood_of_messages_closes_only_that_link() {
    let mut cheat = Cheat::joining(Join::new(Name::salvage("mal"), Role::Spectator));
    (0..2000).for_each(|_| cheat.say([ClientMessage::Ready(true)]));
    assert_eq!(cheat.goodbye(), Some("the server closed this link for sending too fast"));
    cheat.assert_harmless();
}

#[test]
fn a_spectator_can_neither_play_nor_pause() {
    let mut cheat = Cheat::joining(Join::new(Name::salvage("mal"), Role::Spectator));
    let before: Vec<_> = cheat.world.room.games().map(|(_, game)| game.clone()).collect();
    (1..30).for_each(|sequence| cheat.act(sequence, None, Action::HardDrop));
    cheat.say([ClientMessage::WantPause(true)]);
    assert!(cheat.world.room.games().map(|(_, game)| game).eq(&before));
    assert!(!cheat.heard.iter().any(|message| matches!(message, ServerMessage::OwnBoard(_))));
    cheat.assert_harmless();
}

#[test]
fn a_guessed_token_gets_a_new_seat_and_not_anothers() {
    let mut cheat = Cheat::new();
    let join = Join { seat: Some(Token([0; 16])), ..Join::new(Name::salvage("ada"), Role::Player) };
    cheat.world.join_directly(&join);
    cheat.wait(10, None);
    assert!(cheat.world.seat(ADA, "ada-2").is_some());
    cheat.assert_harmless();
}

#[test]
fn no_packet_tells_more_than_the_players_own_pieces_and_holes() {
    let mut cheat = Cheat::new();
    while cheat.game().state().garbage.lines() == 0 {
        cheat.wait(10, None);
    }
    let ada = cheat.world.truth(ADA).unwrap().clone();
    let (mut own_boards, mut views) = (0, 0);
    for message in &cheat.heard {
        match message {
            ServerMessage::OwnBoard(own) => {
                let game = own.restore(*ada.rules()).unwrap();
                assert!(
                    game.state().stats.attack == 0 && game.state().dealt.len() == 16,
                    "it is the cheat's own core"
                );
                own_boards += 1;
            }
            // Its type has counts of garbage, and no room for a hole.
            ServerMessage::Board(view) => views += usize::from(view.previews.len() == 5),
            _ => {}
        }
    }
    assert!(own_boards > 1 && views > 10);
}

#[test]
fn a_player_without_a_clock_runs_at_the_rooms_tick_and_sees_its_own_view() {
    let mut cheat =
        Cheat::joining(Join { clocked: false, ..Join::new(Name::salvage("script"), Role::Player) });
    cheat.act(1, None, Action::HardDrop);
    cheat.world.run_for(secs(1));
    assert_eq!(cheat.world.tick(), cheat.game().tick());
    cheat.wait(2, None);
    let own_view = cheat.heard.iter().rev().find_map(|message| match message {
        ServerMessage::Board(view) if view.player == PlayerId(1) => Some(view),
        _ => None,
    });
    assert_eq!(own_view, Some(&BoardView::of(PlayerId(1), cheat.game())));
    assert_eq!(cheat.game().piece_number(), 1);
}

//! What spectators see, and what a room can keep from them.

use linefeud_core::{Action, Cell, Tick};
use linefeud_protocol::*;
use linefeud_server::RoomOptions;

use crate::scenes::*;
use crate::world::{Hands, World, ms, secs};

fn bots<const N: usize>() -> [Hands; N] {
    std::array::from_fn(|seed| Hands::bot(3, 2.0, seed as u64))
}

fn crowd(players: usize, hands: impl Fn(usize) -> Hands) -> World {
    let mut world =
        World::new(1, RoomOptions { seats: 99, min_players: players as u8, ..RoomOptions::default() });
    (0..players).for_each(|number| _ = world.add("bot", Role::Player, hands(number), ms(10)));
    world.run_until(secs(10), "the round runs", World::is_running);
    world
}

fn pieces_seen(world: &World, viewer: usize, peer: usize) -> u32 {
    world.client(viewer).board(world.id(peer)).map_or(0, |board| board.stats.pieces)
}

#[test]
fn the_first_packet_holds_the_whole_present_state_in_play_in_a_pause_and_in_a_result() {
    let mut world = playing([(Hands::bot(3, 2.0, 1), 0), (Hands::dropper(60, 60), 0)]);
    let first_packet = |world: &mut World| {
        let link = world.room.join(&Join::new(Name::salvage("eve"), Role::Spectator), world.now).unwrap();
        let messages =
            ServerMessage::read_all(&world.room.poll_transmit(link, world.now).unwrap().packet).unwrap();
        for (player, game) in world.room.games() {
            assert!(messages.contains(&ServerMessage::Board(BoardView::of(player, game))));
        }
        assert!(messages.contains(&ServerMessage::Round(world.room.round().unwrap())));
        assert!(
            messages
                .iter()
                .any(|each| matches!(each, ServerMessage::Commentary(it) if it.ranking.len() == 2))
        );
        assert!(
            matches!(messages.last(), Some(ServerMessage::Frame(frame)) if frame.stage == world.room.stage())
        );
        messages
    };
    world.run_for(secs(3));
    first_packet(&mut world);
    [ADA, BOB].into_iter().for_each(|peer| world.with(peer, |client, _| client.want_pause(true)));
    world.run_for(secs(1));
    assert_eq!(world.pause_cause(), Some(PauseCause::Agreed));
    first_packet(&mut world);
    world.with(ADA, |client, _| client.want_pause(false));
    let outcome = world.result();
    assert!(first_packet(&mut world).contains(&ServerMessage::Outcome(outcome)));
}

#[test]
fn the_director_holds_its_shots_follows_the_fighting_and_ends_on_the_last_two() {
    // Only the last two attack.
    let mut world =
        crowd(8, |number| if number < 6 { Hands::bot(1, 0.3, 1) } else { Hands::bot(3, 2.5, number as u64) });
    let eve = world.watch();
    let (mut shot, mut since, mut cuts, mut on_attackers, mut looks) = (Focus::default(), world.now, 0, 0, 0);
    world.run_for(ms(500));
    while world.room.games().filter(|(_, game)| !game.is_over()).count() > 2 {
        let focus = world.client(eve).commentary().unwrap().focus.clone();
        if focus != shot {
            let has_lost_someone =
                world.room.games().any(|(player, game)| shot.contains(&player) && game.is_over());
            assert!(
                cuts == 0 || has_lost_someone || world.now - since >= ms(3400),
                "a cut after {:?}",
                world.now - since
            );
            (shot, since, cuts) = (focus, world.now, cuts + 1);
        }
        on_attackers += u32::from(shot.contains(&world.id(6)) || shot.contains(&world.id(7)));
        looks += 1;
        world.run_for(ms(100));
    }
    assert!(cuts > 3 && on_attackers * 10 > looks * 7, "{cuts} cuts; {on_attackers} of {looks}");
    world.run_for(ms(1500));
    let commentary = world.client(eve).commentary().unwrap();
    let living: Vec<_> =
        world.room.games().filter(|(_, game)| !game.is_over()).map(|(player, _)| player).collect();
    assert!(living.iter().all(|player| commentary.focus.contains(player)));
    assert!(commentary.ranking[..2].iter().all(|rank| living.contains(&rank.player)));
    assert_eq!(commentary.knock_outs.len(), 6);
}

#[test]
fn the_result_counts_what_was_sent_the_knock_out_and_each_stacks_height() {
    let mut world = playing([(Hands::bot(3, 2.5, 1), 0), (Hands::bot(2, 2.0, 2), 0)]);
    let outcome = world.result();
    let [winner, loser] = &outcome.standings[..] else { panic!() };
    assert_eq!((winner.sent, winner.knock_outs, loser.knock_outs), (loser.stats.received, 1, 0));
    assert!(winner.sent > 0 && winner.best_combo > 0);
    assert!((MAX_HEIGHTS / 2..=MAX_HEIGHTS).contains(&loser.heights.len()));
    assert!(loser.heights.len().abs_diff((loser.played.0 / outcome.sample_ticks) as usize) <= 1);
    assert!(loser.heights[0] <= 2 && loser.heights.last() >= Some(&20), "{:?}", loser.heights);
}

#[test]
fn a_stack_keeps_its_height_in_the_result_while_its_player_thinks() {
    let mut world = playing([(Hands::dropper(300, 1), 0), (Hands::Idle, 0)]);
    let outcome = world.result();
    let (thinking, dropping) = outcome.standings[1].heights.split_at((300 / outcome.sample_ticks) as usize);
    assert!(thinking.iter().all(|&height| height == 0), "{thinking:?}");
    assert!(dropping.last() >= Some(&20), "{dropping:?}");
}

#[test]
fn a_steady_duel_that_nobody_watches_needs_no_timer() {
    let taps = (0..100).map(|tap| (Tick(6 * tap), [Action::Left, Action::Right][tap as usize % 2]));
    let mut world = playing([(); 2].map(|()| (Hands::Script(taps.clone().collect()), 20)));
    world.run_for(secs(1));
    let before = world.alarms;
    world.run_for(secs(8));
    assert!(world.is_running());
    assert_eq!(world.alarms, before);
}

#[test]
fn a_big_round_sends_colour_only_for_the_boards_in_focus() {
    let mut world = crowd(20, |number| Hands::bot(1, 1.0, number as u64));
    let eve = world.watch();
    let in_colour = |world: &World, viewer: usize| -> Vec<PlayerId> {
        let boards = world.room.games().map(|(player, _)| world.client(viewer).board(player).unwrap());
        boards.filter(|board| board.falling.is_some()).map(|board| board.player).collect()
    };
    world.run_for(secs(3));
    assert_eq!(in_colour(&world, eve), world.client(eve).commentary().unwrap().focus[..]);
    let chosen = world.id(17);
    world.with(eve, |client, _| client.focus(&[chosen]));
    world.peers[..20].iter_mut().for_each(|peer| peer.hands = Hands::Idle);
    world.run_for(ms(400));
    assert_eq!(in_colour(&world, eve), [chosen]);
    let target = world.client(ADA).tactic(world.id(ADA)).unwrap().target.unwrap();
    assert_eq!(in_colour(&world, ADA), [world.id(ADA), target]);
    for (player, game) in world.room.games() {
        let solid = |row: [Cell; 10]| row.map(|cell| cell != Cell::Empty);
        let seen = world.client(eve).board(player).unwrap();
        assert!(seen.rows.iter().map(solid).eq(game.state().board.rows().iter().copied().map(solid)));
    }
}

#[test]
fn a_large_audience_is_woken_a_slice_at_a_time_and_gets_up_to_ten_frames_a_second() {
    let mut world = playing([(Hands::bot(2, 10.0, 1), 0), (Hands::bot(2, 10.0, 2), 0)]);
    let links: Vec<_> =
        (0..300).map(|_| world.join_directly(&Join::new(Name::salvage("eve"), Role::Spectator))).collect();
    let mut frames = vec![0; links.len()];
    for millisecond in 0..3000 {
        world.run_for(ms(1));
        let mut woken = 0;
        for (&link, frames) in links.iter().zip(&mut frames) {
            if world.room.poll_transmit(link, world.now).is_some() {
                (woken, *frames) = (woken + 1, *frames + 1);
                let heartbeat = Heartbeat { seen: *frames, clock_ms: 0, played_to: None };
                world.room.receive(link, vec![ClientMessage::Heartbeat(heartbeat)], world.now);
            }
        }
        assert!(millisecond == 0 || woken <= 24, "{woken} at once");
    }
    assert!(frames.iter().all(|frames| (15..=31).contains(frames)), "{frames:?}");
    assert_eq!(world.client(ADA).roster().spectators, 300);
}

#[test]
fn a_delay_keeps_the_round_and_its_result_from_whoever_does_not_play() {
    let mut world = lobby(
        [Hands::dropper(30, 60), Hands::bot(3, 2.0, 1), Hands::Idle],
        Options { spectator_delay: 5, ..Options::default() },
    );
    let eve = world.watch();
    world.ready(&[BOB]);
    world.order(ADA, Order::Start);
    world.run_for(secs(4));
    assert!(world.is_running() && [eve, CY].iter().all(|&peer| world.client(peer).stage() == Stage::Lobby));
    world.run_for(secs(2));
    let earlier = world.truth(ADA).unwrap().piece_number();
    world.run_for(secs(5));
    let late = world.watch();
    world.run_for(ms(100));
    for viewer in [eve, CY, late] {
        assert_eq!((pieces_seen(&world, viewer, ADA), pieces_seen(&world, BOB, ADA)), (earlier, earlier + 5));
        let Stage::Round { tick, .. } = world.client(viewer).stage() else { panic!() };
        assert!((297..=310).contains(&world.tick().since(tick)));
    }
    world.run_until(secs(60), "the players have the result", |world| world.client(ADA).outcome().is_some());
    let wait = world.run_until(secs(6), "eve has it", |world| world.client(eve).outcome().is_some());
    assert!(wait >= secs(5) && world.client(eve).outcome() == world.client(ADA).outcome());
}

#[test]
fn a_room_without_spectators_sends_them_away_and_shows_a_stranger_nothing() {
    let mut world = lobby(bots::<2>(), Options::default());
    let eve = world.watch();
    world.run_for(ms(200));
    assert_eq!(world.client(BOB).roster().watchers[0].name.as_str(), "eve");
    world.order(ADA, Order::SetOptions(Options { allows_spectators: false, ..Options::default() }));
    assert!(world.client(eve).failure().unwrap().to_string().contains("no spectators"));
    world.start();
    assert!(world.room.join(&Join::new(Name::salvage("eve"), Role::Spectator), world.now).is_err());
    let stranger = world.room.join(&Join::new(Name::salvage("eve"), Role::Player), world.now).unwrap();
    let messages =
        ServerMessage::read_all(&world.room.poll_transmit(stranger, world.now).unwrap().packet).unwrap();
    assert!(!messages.iter().any(|each| matches!(each, ServerMessage::Board(_) | ServerMessage::Round(_))));
}

#[test]
fn held_chat_reaches_a_player_once_they_are_out_and_not_by_reconnecting() {
    let mut world =
        lobby([Hands::Idle, Hands::Idle, Hands::Idle], Options { holds_chat: true, ..Options::default() });
    let eve = world.watch();
    world.start();
    world.with(eve, |client, _| client.say("go left"));
    world.cut(BOB);
    world.run_for(secs(2));
    let has_heard = |world: &World, peer| {
        world.client(peer).chat().filter(|(line, _)| line.text.as_str() == "go left").count()
    };
    assert_eq!([ADA, BOB, CY, eve].map(|peer| has_heard(&world, peer)), [0, 0, 0, 1]);
    world.peers[CY].hands = Hands::dropper(0, 15);
    world.run_until(secs(10), "cy has it", |world| has_heard(world, CY) == 1);
    assert!(world.truth(CY).unwrap().is_over() && has_heard(&world, ADA) == 0 && world.tick() > Tick(0));
    world.peers[BOB].hands = Hands::dropper(0, 15);
    world.result();
    assert_eq!([ADA, BOB, CY, eve].map(|peer| has_heard(&world, peer)), [1; 4]);
}

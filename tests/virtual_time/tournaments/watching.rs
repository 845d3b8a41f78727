//! Those who wait, are out, or only watch can see any match, and never sooner than the room allows.

use linefeud_client_logic::private::TournamentExt;
use linefeud_core::Tick;
use linefeud_protocol::private::{MatchId, Watch};
use linefeud_protocol::{Role, Stage};

use super::scenes::*;

/// With six players ada and bob have byes, and these are dot v eli and cy v fay.
const MATCHES: [MatchId; 2] = [MatchId(1), MatchId(3)];

fn watch(world: &mut World, peer: usize, watch: Watch) {
    world.with(peer, |client, _| client.watch(watch));
    world.run_for(ms(200));
}

/// The latest tick that a peer is shown of any round.
fn latest_tick(world: &World, peer: usize) -> Option<Tick> {
    let client = world.client(peer);
    let in_round = client.round().map(|_| match client.stage() {
        Stage::Round { tick, .. } => tick,
        _ => Tick(u32::MAX),
    });
    client.glimpses().iter().map(|each| each.tick).chain(in_round).max()
}

#[test]
fn a_waiting_player_and_a_spectator_choose_any_match() {
    let mut world = gathering(6, "");
    let eve = world.arrive("eve", Role::Spectator);
    world.ready(&[CY, DOT, 4, 5]);
    world.begin();
    world.wait_to_play(CY);
    assert_eq!((world.on_screen(ADA), world.on_screen(eve)), (String::new(), "dot v eli".into()));
    for peer in [ADA, eve] {
        for (id, pairing) in MATCHES.into_iter().zip(["dot v eli", "cy v fay"]) {
            watch(&mut world, peer, Watch::Match(id));
            assert_eq!(
                (world.on_screen(peer), world.client(peer).match_on_show()),
                (pairing.into(), Some(id))
            );
        }
        assert!(world.client(peer).board(world.id(CY)).is_some());
        watch(&mut world, peer, Watch::Several);
        assert_eq!(world.client(peer).glimpses().iter().map(|each| each.id).collect::<Vec<_>>(), MATCHES);
    }
}

#[test]
fn a_player_is_taken_from_the_match_they_watch_to_their_own_and_cannot_look_away() {
    let mut world = under_way(6, "");
    watch(&mut world, BOB, Watch::Match(MATCHES[0]));
    world.beat(CY, 5);
    world.wait_to_play(BOB);
    watch(&mut world, BOB, Watch::Match(MATCHES[0]));
    assert_eq!((world.on_screen(BOB), world.client(BOB).can_act()), ("bob v cy".into(), true));
}

#[test]
fn the_featured_match_is_the_final_and_not_the_one_for_third_place() {
    let mut world = under_way(4, "");
    let eve = world.arrive("eve", Role::Spectator);
    world.beat(ADA, DOT);
    world.beat(BOB, CY);
    world.peers.iter_mut().for_each(|peer| peer.answers_calls = false);
    world.ready(&[ADA, BOB, CY, DOT]);
    world.wait_to_play(ADA);
    assert_eq!(world.on_screen(eve), "ada v bob");
}

#[test]
fn no_seat_and_no_choice_is_a_way_round_the_delay() {
    let mut world = gathering(6, r#""spectator_delay_seconds": 20"#);
    let eve = world.arrive("eve", Role::Spectator);
    world.ready(&[CY, DOT, 4, 5]);
    world.begin();
    let (latecomer, dealt) = (world.arrive("gus", Role::Player), world.now);
    let choices = [Watch::Featured, Watch::Match(MATCHES[1]), Watch::Several, Watch::Lobby];
    for choice in choices {
        for peer in [ADA, eve, latecomer] {
            watch(&mut world, peer, choice);
            assert_eq!(latest_tick(&world, peer), None, "peer {peer} sees {choice:?} early");
        }
    }
    world.run_for(dealt + secs(30) - world.now);
    for choice in &choices[..3] {
        for peer in [ADA, eve, latecomer] {
            watch(&mut world, peer, *choice);
            [peer, CY].into_iter().for_each(|each| world.with(each, |client, now| client.advance(now)));
            let seen =
                latest_tick(&world, peer).unwrap_or_else(|| panic!("peer {peer} cannot see {choice:?}"));
            let behind = world.client(CY).game().unwrap().tick().since(seen);
            assert!((1199..1210).contains(&behind), "peer {peer} sees {choice:?} {behind} ticks late");
        }
    }
}

#[test]
fn a_delayed_match_is_seen_to_its_end_after_its_court_has_closed() {
    let mut world = under_way(2, r#""spectator_delay_seconds": 20"#);
    let eve = world.arrive("eve", Role::Spectator);
    watch(&mut world, eve, Watch::Match(FIRST));
    world.beat(BOB, ADA);
    let wait =
        world.run_until(secs(21), "eve sees the result", |world| world.client(eve).outcome().is_some());
    assert!(wait > ms(19_800), "{wait:?}");
    world.run_for(secs(6));
    assert_eq!(world.on_screen(eve), "");
}

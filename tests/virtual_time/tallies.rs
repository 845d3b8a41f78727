//! The counts behind the VS score and a set's averages, as each kind of viewer gets them.

use linefeud_client_logic::private::{ClientExt, scores};
use linefeud_core::{Cell, Goal, Tick};
use linefeud_protocol::replay::{Playback, Replay};
use linefeud_protocol::{Options, PlayerId, Tallies, Tally};

use crate::scenes::*;
use crate::world::{Hands, World, ms, secs};

/// Bots that trade garbage, and place at most one piece in a tick.
fn duel(options: Options) -> World {
    lobby([Hands::bot(4, 3.0, 1), Hands::bot(3, 2.0, 2)], options)
}

fn tallies(world: &World, peer: usize) -> Tallies {
    world.client(peer).tallies().expect("tallies").clone()
}

fn counts(tallies: &[Tally], player: PlayerId) -> [u32; 4] {
    let tally = tallies.iter().find(|tally| tally.player == player).unwrap();
    [tally.played.0, tally.pieces, tally.attack, tally.garbage_cleared]
}

/// Counts the rows with garbage in each clear, as the replay plays.
fn garbage_seen_to_clear(playback: &mut Playback, board: usize) -> u32 {
    let mut cleared = 0;
    for tick in 1..=playback.length().0 {
        let before = playback.games().nth(board).unwrap().state().clone();
        playback.seek(Tick(tick));
        let clear = playback.games().nth(board).unwrap().state().last_clear;
        let rows = clear.filter(|_| clear != before.last_clear).map_or(0, |clear| clear.rows);
        let garbage = before.board.rows().iter().enumerate().filter(|(_, row)| row.contains(&Cell::Garbage));
        cleared += garbage.filter(|(y, _)| rows >> y & 1 == 1).count() as u32;
    }
    playback.seek(Tick(0));
    cleared
}

#[test]
fn players_spectators_late_arrivals_and_the_replay_count_the_garbage_that_was_cleared() {
    let mut world = duel(Options::default());
    world.start();
    let eve = world.watch();
    let outcome = world.result();
    world.run_for(secs(10));
    let late = world.watch();
    world.run_for(ms(300));

    let mut playback = Playback::new(Replay::decode(world.replays[0].bytes()).unwrap()).unwrap();
    let tallies_of_replay = playback.tallies().clone();
    for peer in [ADA, BOB, eve, late] {
        assert_eq!(tallies(&world, peer), tallies_of_replay);
    }
    for (board, player) in [ADA, BOB].map(|peer| world.id(peer)).into_iter().enumerate() {
        let standing = outcome.standings.iter().find(|standing| standing.player == player).unwrap();
        let (stats, played, cleared) =
            (standing.stats, standing.played.0, garbage_seen_to_clear(&mut playback, board));
        assert!(cleared > 0 && (standing.won || cleared < stats.risen), "{cleared} of {stats:?}");
        assert_eq!(counts(&tallies_of_replay.round, player), [played, stats.pieces, stats.attack, cleared]);
        let score = f64::from(stats.attack + cleared) * 100.0 / (f64::from(played) / 60.0);
        assert_eq!(scores::figures(standing, Some(&tallies_of_replay))[3], score.round().to_string());
    }
}

#[test]
fn a_released_replay_counts_the_garbage_that_its_board_began_with() {
    let playback = Playback::new(Replay::decode(include_bytes!("../replays/dig.replay")).unwrap()).unwrap();
    let Goal::Dig(rows) = playback.header().rules.goal else { panic!("no dig") };
    assert_eq!(playback.tallies().round[0].garbage_cleared, u32::from(rows));
}

#[test]
fn a_set_sums_its_rounds_and_the_next_starts_from_nothing() {
    let mut world = duel(Options { first_to: 2, ..Options::default() });
    let ada = world.id(ADA);
    for _ in 0..2 {
        world.start();
        let mut sums = [0; 4];
        loop {
            let (outcome, tallies) = (world.result(), tallies(&world, BOB));
            sums.iter_mut().zip(counts(&tallies.round, ada)).for_each(|(sum, count)| *sum += count);
            assert_eq!(counts(&tallies.set, ada), sums);
            if outcome.ends_set() {
                let standing = outcome.standings.iter().find(|standing| standing.player == ada).unwrap();
                let [ticks, _, attack, cleared] = sums.map(f64::from);
                let averages = scores::set_averages(standing, Some(&tallies));
                let rates = [attack * 3600.0 / ticks, (attack + cleared) * 6000.0 / ticks];
                assert_eq!(
                    [&averages[1], &averages[3]].map(String::clone),
                    rates.map(|rate| rate.round().to_string())
                );
                break;
            }
            world.run_until(secs(15), "the next round runs", World::is_running);
            assert_eq!(world.client(BOB).tallies(), None);
        }
    }
}

#[test]
fn a_delayed_spectator_gets_the_tallies_with_the_result_and_no_sooner() {
    let mut world = duel(Options { spectator_delay: 5, ..Options::default() });
    world.start();
    let eve = world.watch();
    world.run_until(secs(600), "ada has the result", |world| world.client(ADA).outcome().is_some());
    world.run_for(secs(4));
    assert_eq!(world.client(eve).tallies(), None);
    world.result();
    assert_eq!(tallies(&world, eve), tallies(&world, ADA));
}

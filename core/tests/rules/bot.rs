use linefeud_core::bot::{Level, choose};
use linefeud_core::private::GameExt;
use linefeud_core::*;
use rand::rngs::ChaCha8Rng;
use rand::{Rng, RngExt, SeedableRng};

use crate::table::bags;

/// Plays without letting time pass, taking a row of garbage every `garbage_every` pieces.
fn play(level: Level, seed: u64, pieces: u32, garbage_every: u32) -> (State, u32) {
    let (mut game, mut bags, mut rng) =
        (Game::new(Rules::MODERN), bags(seed), ChaCha8Rng::seed_from_u64(seed));
    let mut spins = 0;
    let events = &mut |event| {
        spins +=
            u32::from(matches!(event, Event::Cleared(clear) if clear.spin == Spin::Full && clear.rows != 0));
    };
    for piece in 1..=pieces {
        game.deal(|| bags.next(), events);
        if piece % garbage_every == 0 {
            game.queue_garbage(Garbage { lines: 1, hole: rng.random_range(0..10), due: Tick(0) });
        }
        for action in choose(&game, level, &mut || rng.next_u32()) {
            assert!(game.act(action, events), "{action:?} did nothing");
        }
    }
    (game.state().clone(), spins)
}

#[test]
fn the_default_bot_survives_5000_pieces_and_attacks() {
    for seed in 0..10 {
        let (State { stats, end, .. }, _) = play(Level::default(), seed, 5000, u32::MAX);
        assert_eq!((stats.pieces, end), (5000, None), "seed {seed}");
        assert!(stats.attack > stats.lines / 2, "seed {seed}: {stats:?}");
    }
}

#[test]
fn the_default_bot_digs_through_garbage() {
    for seed in 0..10 {
        let (State { stats, end, .. }, _) = play(Level::default(), seed, 1000, 7);
        assert_eq!(end, None, "seed {seed}");
        assert!(stats.risen > 60, "seed {seed}: {stats:?}");
    }
}

#[test]
fn attack_rises_from_level_2_and_the_highest_level_spins() {
    let runs: Vec<_> = (1..=5).map(|level| play(Level::new(level).unwrap(), 1, 1000, u32::MAX)).collect();
    let attacks: Vec<_> = runs.iter().map(|(state, _)| state.stats.attack).collect();
    assert!(attacks[1..].is_sorted(), "{attacks:?}");
    assert!(runs[4].1 > 30, "{} spins", runs[4].1);
}

/// Plays with the rules' own randomizer, and without garbage.
fn play_under(rules: Rules, level: u8, seed: u64, pieces: u32) -> State {
    let (mut game, mut bag, mut rng) = (Game::new(rules), Bag::default(), ChaCha8Rng::seed_from_u64(seed));
    for _ in 0..pieces {
        game.deal(|| Some(bag.draw(rules.randomizer, |count| rng.random_range(0..count))), &mut |_| ());
        for action in choose(&game, Level::new(level).unwrap(), &mut || rng.next_u32()) {
            assert!(game.act(action, &mut |_| ()), "{action:?} did nothing");
        }
    }
    game.state().clone()
}

#[test]
fn levels_2_to_5_survive_under_classic_rules_and_without_hold_or_previews() {
    let bare = |rules| Rules { hold: false, previews: 0, ..rules };
    let (no_hold, no_previews) =
        (Rules { hold: false, ..Rules::MODERN }, Rules { previews: 0, ..Rules::MODERN });
    for rules in [Rules::CLASSIC, no_hold, no_previews, bare(Rules::MODERN), bare(Rules::CLASSIC)] {
        for level in 2..=Level::HIGHEST {
            for seed in 0..3 {
                assert_eq!(
                    play_under(rules, level, seed, 300).end,
                    None,
                    "level {level}, seed {seed}, {rules:?}"
                );
            }
        }
    }
}

#[test]
fn a_single_preview_does_not_keep_a_bot_from_holding() {
    for level in 3..=Level::HIGHEST {
        assert!(play_under(Rules::CLASSIC, level, 0, 50).hold.is_some(), "level {level}");
    }
}

#[test]
fn level_1_clears_lines_for_minutes_but_hardly_attacks() {
    for seed in 0..10 {
        let State { stats, end, .. } = play_under(Rules::MODERN, 1, seed, 90);
        assert!(end.is_none() && stats.lines >= 20 && stats.attack <= 9, "seed {seed}: {stats:?}");
    }
}

#[test]
fn every_level_plays_legal_moves_under_the_newer_rules() {
    for rules in [Rules::SURGE, Rules::GUIDELINE] {
        for level in 1..=Level::HIGHEST {
            let State { stats, end, .. } = play_under(rules, level, 1, 90);
            assert!(end.is_none() && stats.lines >= 20, "level {level}, {rules:?}: {stats:?}");
        }
    }
}

#[test]
fn under_surge_level_5_clears_with_spins_of_other_pieces_and_keeps_a_long_run() {
    let (mut game, mut bags, mut rng) = (Game::new(Rules::SURGE), bags(1), ChaCha8Rng::seed_from_u64(1));
    let (mut spins, mut longest_run) = (0, 0);
    for _ in 0..300 {
        game.deal(|| bags.next(), &mut |_| ());
        let lines = game.state().stats.lines;
        for action in choose(&game, Level::new(5).unwrap(), &mut || rng.next_u32()) {
            assert!(game.act(action, &mut |_| ()), "{action:?} did nothing");
        }
        spins += u32::from(game.state().stats.lines > lines && game.spun_piece() != Some(Kind::T));
        longest_run = longest_run.max(game.state().streak.hard_clears);
    }
    assert!(spins >= 10 && longest_run >= 15, "{spins} spins, and a run of {longest_run}");
}

use linefeud_protocol::private::TournamentFormat::{DoubleKnockout, Knockout, RoundRobin};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;

/// Every format at every size. Knockouts are cheap, so they get several seeds.
fn cases() -> impl Iterator<Item = (TournamentFormat, u8, ChaCha8Rng)> {
    let runs = [(Knockout, 0..4), (DoubleKnockout, 4..8), (RoundRobin, 8..9)];
    let runs = runs.into_iter().flat_map(|(format, seeds)| seeds.map(move |seed| (format, seed)));
    runs.flat_map(|(format, seed)| {
        (2..=64).map(move |size| (format, size, ChaCha8Rng::seed_from_u64(seed * 100 + u64::from(size))))
    })
}

fn score_for(winner: u8, each: &Match, losers_wins: u8) -> [u8; 2] {
    [0, 1].map(|side| if side == winner { each.first_to } else { losers_wins % each.first_to })
}

/// Plays to the end, with matches ending in any order. `result` gives a match's score.
fn play(bracket: &mut Bracket, rng: &mut ChaCha8Rng, mut result: impl FnMut(MatchId, &Match) -> [u8; 2]) {
    let mut live = Vec::new();
    loop {
        let matches = bracket.matches();
        live.extend(playable(&matches, &live));
        let players: Vec<_> =
            live.iter().flat_map(|id| matches[usize::from(id.0)].players().unwrap()).collect();
        assert_eq!(
            players.iter().collect::<BTreeSet<_>>().len(),
            players.len(),
            "someone plays twice at once"
        );
        let could_start = |each: &Match| {
            each.is_open() && each.players().is_some_and(|two| !two.iter().any(|one| players.contains(one)))
        };
        assert!(!matches.iter().any(could_start), "a match waits for nothing");
        if live.is_empty() {
            return assert!(!matches.iter().any(Match::is_open), "it is stuck");
        }
        // Large round robins end several matches at a time, to keep the test short.
        for _ in 0..live.len().min(1 + matches.len() / 100) {
            let id = live.swap_remove(rng.random_range(..live.len()));
            let each = &matches[usize::from(id.0)];
            let card = Scorecard {
                players: each.players().unwrap(),
                score: result(id, each),
                is_walk_over: false,
                rounds: Vec::new(),
            };
            bracket.scorecards.insert(id, card);
        }
    }
}

fn play_by_chance(bracket: &mut Bracket, rng: &mut ChaCha8Rng) {
    let mut dice = ChaCha8Rng::from_rng(rng);
    play(bracket, rng, |_, each| score_for(dice.random_range(0..2), each, dice.random()));
}

fn losses(matches: &[Match], competitor: u8) -> Vec<Section> {
    let is_lost = |each: &&Match| {
        !each.is_bye() && each.side_of(competitor).is_some() && each.winning_competitor() != Some(competitor)
    };
    matches.iter().filter(is_lost).map(|each| each.section).collect()
}

#[test]
fn every_tournament_ends_and_each_player_is_out_after_exactly_the_formats_losses() {
    for (format, size, mut rng) in cases() {
        let mut bracket = Bracket::new(format, size, 2, 3);
        play_by_chance(&mut bracket, &mut rng);
        let matches = bracket.matches();
        let places: Vec<_> = bracket.places(&matches).into_iter().map(Option::unwrap).collect();
        for (competitor, &place) in (0..).zip(&places) {
            let ahead = places.iter().filter(|&&other| other < place).count();
            assert_eq!(usize::from(place), ahead + 1, "{format:?} of {size}");
            let mut losses = losses(&matches, competitor);
            losses.retain(|&section| section != Section::ThirdPlace);
            match (format, place) {
                (Knockout, _) => assert_eq!(losses.len(), usize::from(place > 1)),
                (DoubleKnockout, 1) => assert!(losses.len() < 2),
                (DoubleKnockout, _) => assert_eq!(losses.len(), 2),
                (RoundRobin, _) => {
                    let own = matches.iter().filter(|each| each.side_of(competitor).is_some());
                    let mut met: Vec<_> =
                        own.filter_map(Match::players).flatten().filter(|&each| each != competitor).collect();
                    met.sort();
                    assert!(met.into_iter().eq((0..size).filter(|&each| each != competitor)));
                }
            }
        }
        assert!(
            format == RoundRobin
                || places.iter().filter(|&&place| place <= 3).count() == usize::from(size.min(3))
        );
    }
}

#[test]
fn a_correction_equals_having_had_that_result_from_the_start() {
    for (format, size, mut rng) in cases() {
        let mut played = Bracket::new(format, size, 2, 3);
        play_by_chance(&mut played, &mut rng);
        let (before, ids) = (played.matches(), played.scorecards.keys().copied().collect::<Vec<_>>());
        let wrong = *ids.choose(&mut rng).unwrap();
        let right = score_for(rng.random_range(0..2), &before[usize::from(wrong.0)], rng.random());
        let mut corrected = played.clone();
        corrected.set_score(wrong, right);

        // The same evening again, in which each match that the same two players reach ends as it did.
        let mut from_the_start = Bracket::new(format, size, 2, 3);
        loop {
            let matches = from_the_start.matches();
            let is_repeated = |id: &&MatchId| {
                let (now, then) = (&matches[usize::from(id.0)], &before[usize::from(id.0)]);
                now.is_open() && now.players() == then.players()
            };
            let repeated: Vec<_> = ids.iter().filter(is_repeated).collect();
            for &id in &repeated {
                let card = played.scorecards[id].clone();
                let score = if *id == wrong { right } else { card.score };
                from_the_start.scorecards.insert(*id, Scorecard { score, ..card });
            }
            if repeated.is_empty() {
                break;
            }
        }
        assert_eq!(corrected, from_the_start, "{format:?} of {size}, {wrong:?}");
        let has_same_winner =
            corrected.matches()[usize::from(wrong.0)].winner == before[usize::from(wrong.0)].winner;
        assert!(!has_same_winner || corrected.undone_since(&played).is_empty());
        play_by_chance(&mut corrected, &mut rng);
    }
}

#[test]
fn it_still_ends_with_latecomers_and_removals_and_the_removed_play_nothing() {
    for (format, size, mut rng) in cases().filter(|&(format, size, _)| format != RoundRobin || size < 20) {
        let mut bracket = Bracket::new(format, size, 1, 1);
        let with_latecomer = bracket.with_a_latecomer().last();
        assert_eq!(with_latecomer.is_some(), bracket.matches().iter().any(Match::is_bye));
        bracket = with_latecomer.unwrap_or(bracket);
        let leaver = rng.random_range(..size);
        bracket.set_removed(leaver, true);
        play(&mut bracket, &mut rng, |_, each| {
            assert_eq!(each.side_of(leaver), None);
            [1, 0]
        });
        assert!(bracket.is_sound());
        assert_ne!(bracket.places(&bracket.matches())[usize::from(leaver)], Some(1));
    }
}

#[test]
fn the_second_final_is_played_only_if_the_first_is_lost_from_the_winners_side() {
    for (winner_of_the_final, played, champion) in [(0, 6, 0), (1, 7, 0)] {
        let mut bracket = Bracket::new(DoubleKnockout, 4, 1, 2);
        play(&mut bracket, &mut ChaCha8Rng::seed_from_u64(0), |_, each| {
            score_for(if each.section == Section::Final { winner_of_the_final } else { 0 }, each, 0)
        });
        assert_eq!(
            (bracket.scorecards.len(), bracket.places(&bracket.matches())[champion]),
            (played, Some(1))
        );
    }
}

#[test]
fn a_tie_goes_by_the_matches_between_the_tied_and_then_by_rounds() {
    let places = |results: [([u8; 2], [u8; 2]); 6]| {
        let mut bracket = Bracket::new(RoundRobin, 4, 3, 3);
        let result =
            |_, each: &Match| results.iter().find(|result| Some(result.0) == each.players()).unwrap().1;
        play(&mut bracket, &mut ChaCha8Rng::seed_from_u64(0), result);
        bracket.places(&bracket.matches()).into_iter().flatten().collect::<Vec<_>>()
    };
    // The first two have two wins each. The second beat the first, whose rounds are better.
    let two_tied = [
        ([0, 1], [2, 3]),
        ([0, 2], [3, 0]),
        ([0, 3], [3, 0]),
        ([1, 2], [3, 2]),
        ([1, 3], [0, 3]),
        ([2, 3], [3, 2]),
    ];
    assert_eq!(places(two_tied), [2, 1, 3, 4]);
    // The first three have beaten each other in a circle.
    let circle = |last| {
        [
            ([0, 1], [3, 2]),
            ([1, 2], [3, 2]),
            ([0, 2], [2, 3]),
            ([0, 3], [3, 1]),
            ([1, 3], [3, 1]),
            ([2, 3], last),
        ]
    };
    assert_eq!(places(circle([3, 0])), [2, 2, 1, 4]);
    assert_eq!(places(circle([3, 1])), [1, 1, 1, 4]);
}

#[test]
fn a_draw_counts_for_nobody_and_a_round_can_be_taken_back() {
    let (mut bracket, id) = (Bracket::new(Knockout, 2, 1, 2), MatchId(0));
    for (winner, replay) in [(Some(1), "a"), (None, "b"), (Some(1), "c")] {
        bracket.count_round(id, PlayedRound { winner, replay: Some(replay.to_owned()) });
    }
    let state = |bracket: &Bracket| {
        (bracket.matches()[0].score, bracket.matches()[0].winner, bracket.replays(id).collect::<String>())
    };
    assert_eq!(state(&bracket), ([0, 2], Some(1), "abc".to_owned()));
    assert!(bracket.take_back_round(id));
    assert_eq!(state(&bracket), ([0, 1], None, "ab".to_owned()));
    assert_eq!([(); 2].map(|()| bracket.take_back_round(id)), [true, false]);
}

//! Rounds under the newer rulesets, and what their boards show to everyone.

use std::collections::BTreeSet;

use linefeud_client_logic::private::{BoardCard, Tone, round_cards};
use linefeud_core::private::Ruleset;
use linefeud_protocol::replay::{Playback, Replay};
use linefeud_protocol::{Options, Order};

use crate::scenes::*;
use crate::world::{Hands, World, ms, secs};

fn words(card: &BoardCard<'_>) -> Vec<String> {
    card.clear_names().into_iter().chain(card.warnings()).map(|(text, _)| text).collect()
}

/// What has been said beside a board of its spins and surges.
#[derive(Debug, Default, PartialEq)]
struct Shown(BTreeSet<String>);

impl Shown {
    fn look_at(&mut self, card: &BoardCard<'_>) {
        let words = words(card);
        let is_charged = words.iter().any(|word| word.starts_with("SURGE "));
        assert!(!is_charged || !card.is_live() || card.frame_tone() != Tone::Frame);
        self.0.extend(words.into_iter().filter(|word| word.contains("SPIN") || word.contains("SURGE")));
    }
}

#[test]
fn the_player_the_opponent_a_late_spectator_and_the_replay_show_the_same_spins_and_surges() {
    let options = Options { multiplier_percent: 25, spectator_delay: 5, ..Options::default() };
    let mut world = lobby([Hands::bot(5, 4.0, 1), Hands::bot(4, 6.0, 2)], options);
    world.choose(Ruleset::Surge);
    world.peers[ADA].delay = ms(150);
    world.start();
    let (eve, ada) = (world.watch(), world.id(ADA));
    let mut shown = [ADA, BOB, eve].map(|peer| (peer, Shown::default()));
    let mut watch_for = |world: &mut World, seconds: u32| {
        for _ in 0..seconds * 50 {
            world.run_for(ms(20));
            for (peer, shown) in &mut shown {
                let cards = round_cards(world.client(*peer), None, false);
                cards.iter().filter(|card| card.view.player == ada).for_each(|card| shown.look_at(card));
            }
        }
    };
    watch_for(&mut world, 30);
    // A bot that knows nothing of runs soon ends this one.
    world.peers[ADA].hands = Hands::bot(2, 4.0, 1);
    watch_for(&mut world, 8);
    world.peers[ADA].hands = Hands::Idle;
    watch_for(&mut world, 6);
    world.with(BOB, |client, _| client.leave());
    world.result();

    let mut playback = Playback::new(Replay::decode(world.replays[0].bytes()).unwrap()).unwrap();
    let mut replayed = Shown::default();
    for tick in 0..playback.length().0 {
        playback.seek(linefeud_core::Tick(tick));
        replayed.look_at(&BoardCard::of_game(ada, playback.games().next().unwrap(), "ada"));
    }
    let has = |word: &str| replayed.0.contains(word);
    assert!(["T-SPIN", "SURGE 4", "SURGE 5", "SURGE!"].into_iter().all(has), "{replayed:?}");
    assert!(["S-SPIN", "Z-SPIN", "J-SPIN", "L-SPIN"].into_iter().any(has) && !has("SPIN"), "{replayed:?}");
    for (peer, shown) in shown {
        assert_eq!(shown, replayed, "peer {peer}");
    }
}

#[test]
fn a_rooms_own_bots_and_a_clients_play_each_ruleset_to_a_result() {
    for ruleset in Ruleset::ALL {
        let mut world = lobby([Hands::bot(4, 8.0, 1)], Options::default());
        world.order(ADA, Order::AddBot { level: 3 });
        world.choose(ruleset);
        world.start();
        assert_eq!(world.client(ADA).game().map(|game| *game.rules()), Some(ruleset.rules()));
        let outcome = world.result();
        assert_eq!(places(&outcome), "ada 1*, bot3 2", "{ruleset}");
        assert!(outcome.standings.iter().all(|each| each.stats.lines > 0), "{outcome:#?}");
    }
}

#[test]
fn the_promise_about_lines_holds_through_an_opening() {
    let options = Options { garbage_delay: 180, ..Options::default() };
    let mut world = lobby([Hands::bot(4, 12.0, 1), Hands::bot(4, 3.0, 2)], options);
    world.choose(Ruleset::Surge);
    world.order(ADA, Order::SetOptions(options));
    world.start();
    world.run_for(secs(6));
    assert!(world.promises.removed_by_openings > 0);
}

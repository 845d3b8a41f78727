//! Recording, fetching, seeking, and what a bad file gets.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::SystemTime;

use linefeud_client::NoReplay;
use linefeud_core::private::Ruleset;
use linefeud_core::{Game, Goal, Kind, Rules, Stats, Tick};
use linefeud_protocol::replay::*;
use linefeud_protocol::{Feats, Format, KnockOut, Options, Order, Role, Share};
use linefeud_server::RoomOptions;

use crate::scenes::*;
use crate::world::{Hands, World, ms, secs};

fn recorded(mut world: World) -> ReplayFile {
    world.result();
    world.replays.pop().unwrap()
}

fn short_duel(seed: u64) -> ReplayFile {
    recorded(playing([(Hands::bot(3, 3.0, seed), 0), (Hands::masher(seed), 100)]))
}

fn teams() -> ReplayFile {
    let hands = [1, 2, 3, 4].map(|seed| Hands::bot(3, 1.0 + seed as f64 / 2.0, seed));
    let mut world =
        lobby(hands, Options { format: Format::Teams, messiness_percent: 30, ..Options::default() });
    world.order(ADA, Order::SetShare(world.id(ADA), Share(150)));
    world.start();
    recorded(world)
}

fn open(bytes: &[u8]) -> Result<Playback, BadReplay> {
    Replay::decode(bytes).and_then(Playback::new)
}

#[test]
fn a_duel_of_three_minutes_at_three_pieces_a_second_takes_under_16_kib() {
    let mut world = lobby(
        [1, 2].map(|seed| Hands::bot(3, 3.0, seed)),
        Options { multiplier_percent: 25, ..Options::default() },
    );
    world.start();
    world.run_for(secs(181));
    assert!(world.is_running());
    world.with(BOB, |client, _| client.leave());
    let size = recorded(world).bytes().len();
    assert!(size < 16 * 1024, "{size}");
}

#[test]
fn seeking_in_any_order_shows_what_playing_through_does() {
    let file = recorded(playing([1, 2, 3, 4].map(|seed| (Hands::bot(3, 2.0, seed), 0))));
    let (mut through, mut jumping) = (open(file.bytes()).unwrap(), open(file.bytes()).unwrap());
    let length = through.length().0;
    assert!(length > 2400 && through.ticks_of(Moment::Highlight).count() > 3);
    for tick in 0..=length {
        through.seek(Tick(tick));
        if tick % 97 == 0 {
            jumping.seek(Tick(tick * 31 % length));
            jumping.seek(Tick(tick));
            assert!(jumping.games().eq(through.games()), "at {tick}");
            assert_eq!(jumping.director().commentary().ranking, through.director().commentary().ranking);
        }
    }
    let locks: Vec<_> = jumping.ticks_of(Moment::Lock { board: 1 }).collect();
    for (count, tick) in (1..).zip(locks) {
        jumping.seek(tick);
        assert_eq!(jumping.games().nth(1).unwrap().piece_number(), count);
    }
}

#[test]
fn a_remainder_holds_the_pieces_and_the_garbage_still_to_come() {
    let mut playback = open(teams().bytes()).unwrap();
    playback.seek(Tick(900));
    let (Remainder { pieces, dealt, garbage }, game) =
        (playback.remainder(0), playback.games().next().unwrap().clone());
    assert_eq!(pieces[dealt - 16..dealt], game.state().dealt[..]);
    playback.seek(playback.length());
    let to_come = playback.games().next().unwrap().state().stats.received - game.state().stats.received;
    assert!(to_come > 0 && garbage.iter().map(|(_, garbage)| garbage.lines).sum::<u32>() == to_come);
}

/// Rounds whose players are behind unequal links, in which everyone both sends and receives.
fn lagging_rounds() -> impl Iterator<Item = Playback> {
    static FILES: LazyLock<Vec<ReplayFile>> = LazyLock::new(|| {
        let bot = |seed, round_trip| (Hands::bot(4, 2.5, seed), round_trip);
        let duels = [[0, 300], [300, 0], [0, 800], [800, 0], [800, 800]]
            .map(|[ada, bob]| playing([bot(1, ada), bot(2, bob)]));
        let crowd = playing([bot(1, 0), bot(2, 300), bot(3, 800), bot(4, 100)]);
        duels.into_iter().chain([crowd]).map(recorded).collect()
    });
    FILES.iter().map(|file| open(file.bytes()).unwrap())
}

fn pinned_rounds() -> [Playback; 6] {
    ["duel", "teams", "classic", "surge", "guideline", "deep-dig"]
        .map(|name| open(&fs::read(pinned(name)).unwrap()).unwrap())
}

fn pinned(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/replays/{name}.replay"))
}

/// Plays to the end, and checks at each tick that no line has arrived before the clear that made it.
fn assert_causes_come_first(playback: &mut Playback) {
    let players: Vec<_> = playback.header().round.entrants.iter().map(|entrant| entrant.player).collect();
    let index = |player| players.iter().position(|&each| each == player).unwrap();
    // The director's account of the lines that each board has sent to each other.
    let mut told = vec![vec![0; players.len()]; players.len()];
    for tick in (0..=playback.length().0).map(Tick) {
        playback.seek(tick);
        let commentary = playback.director().commentary();
        for attack in commentary.attacks.iter().filter(|attack| attack.tick == tick) {
            told[index(attack.from)][index(attack.to)] += attack.lines;
        }
        for (board, state) in playback.games().map(Game::state).enumerate() {
            let (sent, received): (u32, u32) =
                (told[board].iter().sum(), told.iter().map(|to| to[board]).sum());
            let Stats { attack, cancelled, risen, .. } = state.stats;
            assert!(sent <= attack - cancelled, "at {tick:?}, {sent} lines are ahead of {board}'s clears");
            assert_eq!(state.stats.received, received, "at {tick:?}");
            assert_eq!(state.garbage.lines() + cancelled + risen, received, "at {tick:?}");
        }
        for KnockOut { player, by, .. } in commentary.knock_outs.iter().copied() {
            assert!(playback.games().nth(index(player)).unwrap().is_over());
            assert!(by.is_none_or(|by| told[index(by)][index(player)] > 0), "at {tick:?}");
        }
    }
    for standing in playback.header().outcome.standings.iter() {
        let board = index(standing.player);
        assert_eq!(told[board].iter().sum::<u32>(), standing.sent);
        assert_eq!(playback.director().knock_outs(board), standing.knock_outs);
        assert_eq!(playback.games().nth(board).unwrap().state().stats, standing.stats);
    }
}

#[test]
fn no_meter_fills_before_the_clear_that_sent_its_lines() {
    for mut playback in lagging_rounds() {
        assert!(playback.header().outcome.standings.iter().all(|standing| standing.sent > 0));
        assert_causes_come_first(&mut playback);
    }
}

#[test]
fn the_pinned_surge_has_a_spin_of_another_piece_and_a_surge_that_counts_as_a_highlight() {
    let mut playback = open(&fs::read(pinned("surge")).unwrap()).unwrap();
    let highlights: Vec<_> = playback.ticks_of(Moment::Highlight).collect();
    let (mut has_spin, mut has_surge) = (false, false);
    for tick in (0..=playback.length().0).map(Tick) {
        playback.seek(tick);
        for game in playback.games() {
            let (feats, clear) = (Feats::of(game), game.state().last_clear);
            has_spin |= feats.spun != Some(Kind::T);
            // No part of such a surge is a big attack by itself.
            let is_small_surge =
                clear.is_some_and(|clear| clear.tick == tick && clear.attack - feats.surge < 4);
            has_surge |= is_small_surge && (4..=9).contains(&feats.surge) && highlights.contains(&tick);
        }
    }
    assert!(has_spin && has_surge, "{has_spin} {has_surge}");
}

#[test]
fn a_released_file_shows_causes_first_too() {
    assert_causes_come_first(&mut open(&fs::read(pinned("duel")).unwrap()).unwrap());
}

#[test]
fn a_meter_fills_within_two_ticks_of_a_clear_that_came_over_a_fast_link() {
    let world = playing([(Hands::bot(4, 2.5, 1), 0), (Hands::dropper(0, 120), 800)]);
    let mut playback = open(recorded(world).bytes()).unwrap();
    let mut stats_at = |tick, board| {
        playback.seek(Tick(tick));
        playback.games().nth(board).unwrap().state().stats
    };
    assert!(stats_at(u32::MAX, BOB).received > 0);
    (0..1500).for_each(|tick| assert!(stats_at(tick, ADA).attack <= stats_at(tick + 2, BOB).received));
}

#[test]
fn a_jump_to_any_moment_of_a_lagging_round_shows_what_playing_through_does() {
    for mut playback in lagging_rounds().chain(pinned_rounds()) {
        let shown_at = |playback: &mut Playback, tick| {
            playback.seek(tick);
            (playback.games().cloned().collect::<Vec<_>>(), playback.director().commentary().clone())
        };
        let through: Vec<_> =
            (0..=playback.length().0).map(|tick| shown_at(&mut playback, Tick(tick))).collect();
        let moments = [Moment::Highlight, Moment::Lock { board: 1 }].map(|kind| playback.ticks_of(kind));
        let ticks: Vec<_> = moments.into_iter().flatten().collect();
        for &tick in ticks.iter().rev().chain(&ticks) {
            assert_eq!(shown_at(&mut playback, tick), through[tick.0 as usize], "at {tick:?}");
        }
    }
}

#[test]
fn whoever_takes_over_gets_each_line_once_and_when_the_replay_shows_it() {
    for mut playback in lagging_rounds() {
        let boards = playback.games().count();
        let mut to_come: Vec<_> = (0..boards).map(|board| playback.remainder(board).garbage).collect();
        let mut received = vec![0; boards];
        for tick in (0..=playback.length().0).map(Tick) {
            playback.seek(tick);
            for (board, game) in playback.games().enumerate() {
                let arrived = to_come[board].extract_if(.., |(arrival, _)| *arrival == tick);
                received[board] += arrived.map(|(_, garbage)| garbage.lines).sum::<u32>();
                assert_eq!(game.state().stats.received, received[board], "at {tick:?}");
                assert!(tick.0 % 10 != 0 || playback.remainder(board).garbage == to_come[board]);
            }
        }
        assert!(to_come.iter().all(Vec::is_empty));
    }
}

#[test]
fn a_spectator_fetches_the_last_round_even_across_a_cut_link() {
    let mut world = playing([(Hands::bot(3, 3.0, 1), 0), (Hands::dropper(0, 30), 0)]);
    let eve = world.watch();
    let fetch = |world: &mut World| {
        world.run_for(ms(200));
        world.with(eve, |client, _| client.want_replay());
        world.cut(eve);
        world.run_for(secs(2));
        world.with(eve, |client, _| client.poll_replay()).unwrap()
    };
    assert!(matches!(fetch(&mut world), Err(NoReplay::None)));
    world.result();
    assert_eq!(fetch(&mut world).unwrap().encode(), world.replays.pop());
}

#[test]
fn a_replay_of_many_parts_arrives_whole() {
    let mut world = lobby(
        [1, 2, 3, 4].map(|seed| Hands::bot(3, 20.0, seed)),
        Options { multiplier_percent: 25, ..Options::default() },
    );
    world.start();
    world.run_for(secs(90));
    (1..4).for_each(|peer| world.with(peer, |client, _| client.leave()));
    world.result();
    world.with(ADA, |client, _| client.want_replay());
    world.run_for(secs(1));
    let file = world.with(ADA, |client, _| client.poll_replay()).unwrap().unwrap().encode().unwrap();
    assert!(
        file.bytes().len() > 2 * linefeud_protocol::REPLAY_PART_BYTES && file == world.replays[0],
        "{}",
        file.bytes().len()
    );
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    let file = short_duel(1);
    let bytes = file.bytes();
    assert!(open(bytes).is_ok() && matches!(open(&[]), Err(BadReplay::Empty)));
    for index in 0..bytes.len() {
        assert!(index == 0 || matches!(open(&bytes[..index]), Err(BadReplay::CutShort)), "cut at {index}");
        for flip in [1, 0x10, 0xff] {
            let mut changed = bytes.to_vec();
            changed[index] ^= flip;
            assert!(open(&changed).is_err(), "byte {index}");
        }
    }
    assert!(matches!(open(&[bytes, &[0]].concat()), Err(BadReplay::Damaged)));
}

#[test]
fn a_result_that_was_not_played_does_not_verify() {
    let honest = Replay::decode(short_duel(1).bytes()).unwrap();
    let lies: [fn(&mut Replay); 5] = [
        |replay| replay.logs.swap(0, 1),
        |replay| replay.header.rules.garbage_cap = 1,
        |replay| edit(replay, |each| each.stats.attack += 1),
        |replay| edit(replay, |each| (each.place, each.won) = (3 - each.place, !each.won)),
        |replay| edit(replay, |each| each.won = true),
    ];
    fn edit(replay: &mut Replay, change: fn(&mut linefeud_protocol::Standing)) {
        let mut standings = replay.header.outcome.standings.to_vec();
        standings.iter_mut().for_each(change);
        replay.header.outcome.standings = standings.into_iter().collect();
    }
    for (index, lie) in lies.into_iter().enumerate() {
        let mut replay = honest.clone();
        lie(&mut replay);
        assert!(matches!(open(replay.encode().unwrap().bytes()), Err(BadReplay::Untrue(_))), "lie {index}");
    }
}

#[test]
fn a_shelf_removes_only_its_own_oldest_files() {
    let (home, files) = (tempfile::tempdir().unwrap(), [1, 2, 3, 4].map(short_duel));
    let mut spared =
        ["saved", "best", "solo"].map(|kind| Shelf::write(home.path(), kind, &files[0]).unwrap()).to_vec();
    let renamed = Shelf::folder(home.path()).join("round-of-my-life.replay");
    fs::write(&renamed, files[0].bytes()).unwrap();
    Shelf::new(home.path(), "round", 2, u64::MAX).keep(&files[0]).unwrap();
    let like_a_given_name =
        Shelf::folder(home.path()).join("round-20260101-120000-great-final-ab12cd34.replay");
    fs::write(&like_a_given_name, files[0].bytes()).unwrap();
    spared.push(like_a_given_name);
    let mut shelf = Shelf::new(home.path(), "round", 2, u64::MAX);
    spared.extend(files[1..].iter().map(|file| shelf.keep(file).unwrap()).skip(1).chain([renamed]));
    let mut left = Shelf::list(home.path());
    left.sort();
    spared.sort();
    assert_eq!(left, spared);
    Shelf::new(home.path(), "round", 9, files[0].bytes().len() as u64).keep(&files[0]).unwrap();
    assert_eq!(Shelf::list(home.path()).len(), 6);
}

/// The same round, as if it had ended in each of these hours.
fn ended_at<const N: usize>(hours: [u64; N]) -> [ReplayFile; N] {
    let mut replay = Replay::open(&pinned("duel")).unwrap();
    hours.map(|hour| {
        replay.header.ended = 1_800_000_000 + hour * 3600;
        replay.encode().unwrap()
    })
}

fn hours_listed(home: &Path) -> Vec<u64> {
    let hour = |path: &PathBuf| (Replay::open(path).unwrap().header.ended - 1_800_000_000) / 3600;
    Shelf::list(home).iter().map(hour).collect()
}

/// Writes files as a copy would, whose times say nothing of their rounds.
fn restore(home: &Path, kind: &str, files: &[ReplayFile]) -> Vec<PathBuf> {
    let copy = |(index, file)| {
        let path = Shelf::write(home, kind, file).unwrap();
        let copied = SystemTime::now() + secs(index);
        fs::File::options().write(true).open(&path).unwrap().set_modified(copied).unwrap();
        path
    };
    (0..).zip(files).map(copy).collect()
}

#[test]
fn a_copied_folder_is_listed_and_thinned_by_when_its_rounds_ended() {
    let home = tempfile::tempdir().unwrap();
    restore(home.path(), "round", &ended_at([7, 1, 5, 2]));
    let saved = restore(home.path(), "saved", &ended_at([6, 3]));
    fs::rename(&saved[1], saved[1].with_file_name("the final.replay")).unwrap();
    assert_eq!(hours_listed(home.path()), [7, 6, 5, 3, 2, 1]);
    let (mut shelf, [first, second]) = (Shelf::new(home.path(), "round", 3, u64::MAX), ended_at([8, 9]));
    shelf.keep(&first).unwrap();
    assert_eq!(hours_listed(home.path()), [8, 7, 6, 5, 3]);

    restore(home.path(), "round", &ended_at([2, 1]));
    shelf.keep(&second).unwrap();
    assert_eq!(hours_listed(home.path()), [9, 8, 7, 6, 3]);
}

#[test]
fn two_shelves_in_one_folder_share_its_limits() {
    let files = ended_at([1, 2, 3, 4, 5, 6, 7]);
    for (max_files, max_bytes) in [(3, u64::MAX), (99, 3 * files[0].bytes().len() as u64)] {
        let home = tempfile::tempdir().unwrap();
        let mut shelves = [(); 2].map(|()| Shelf::new(home.path(), "round", max_files, max_bytes));
        for (hour, file) in (1..).zip(&files) {
            shelves[hour as usize % 2].keep(file).unwrap();
            assert_eq!(hours_listed(home.path()), Vec::from_iter((1..=hour).rev().take(3)));
        }
    }
}

#[test]
fn a_file_that_a_person_removes_leaves_room_for_another() {
    let (home, [first, second, third]) = (tempfile::tempdir().unwrap(), ended_at([1, 2, 3]));
    let mut shelf = Shelf::new(home.path(), "round", 2, u64::MAX);
    shelf.keep(&first).unwrap();
    fs::remove_file(shelf.keep(&second).unwrap()).unwrap();
    shelf.keep(&third).unwrap();
    assert_eq!(hours_listed(home.path()), [3, 1]);
}

#[test]
fn a_clock_that_is_set_back_costs_no_new_round_its_replay() {
    let home = tempfile::tempdir().unwrap();
    let mut shelf = Shelf::new(home.path(), "round", 2, u64::MAX);
    for file in ended_at([8, 9, 1, 2]) {
        shelf.keep(&file).unwrap();
    }
    assert_eq!(hours_listed(home.path()), [2, 1]);
}

/// Adds to `tests/replays/` whichever of these is missing. One that is there is never written again.
#[test]
#[ignore = "writes files"]
fn record_the_pinned_replays() {
    let solo = |rules| {
        let mut world =
            World::new(1, RoomOptions { rules: Some(rules), min_players: 1, ..RoomOptions::default() });
        world.add("ada", Role::Player, Hands::bot(3, 2.0, 1), ms(0));
        recorded(world)
    };
    let mut classic = lobby(
        [Hands::bot(3, 2.0, 1), Hands::masher(1), Hands::masher(2)],
        Options { is_classic: true, ..Options::default() },
    );
    classic.start();
    classic.run_for(secs(9));
    classic.with(CY, |client, _| client.leave());
    let duel = playing([(Hands::bot(5, 2.5, 1), 0), (Hands::bot(4, 2.5, 2), 200)]);
    let dig = solo(Rules { goal: Goal::Dig(10), ..Rules::MODERN });
    let under = |ruleset| {
        let mut world = lobby([Hands::bot(5, 3.0, 1), Hands::bot(5, 2.0, 2)], Options::default());
        world.choose(ruleset);
        world.start();
        recorded(world)
    };
    for (name, file) in [
        ("duel", recorded(duel)),
        ("teams", teams()),
        ("classic", recorded(classic)),
        ("dig", dig),
        ("deep-dig", solo(Rules { goal: Goal::DeepDig(20), ..Rules::MODERN })),
        ("surge", under(Ruleset::Surge)),
        ("guideline", under(Ruleset::Guideline)),
    ] {
        let path = pinned(name);
        if !path.exists() {
            fs::write(path, file.bytes()).unwrap();
        }
    }
}

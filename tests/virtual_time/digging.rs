//! A dig of more rows than a board holds.

use linefeud_core::private::{DEEP_DIG_ROWS, count_garbage_rows};
use linefeud_core::{Ending, Goal, Gravity, Rules};
use linefeud_protocol::Role;
use linefeud_protocol::replay::{Playback, Replay};
use linefeud_server::RoomOptions;

use crate::scenes::ADA;
use crate::world::{Hands, World, ms, secs};

#[test]
fn a_deep_dig_gives_each_row_once_and_its_replay_ends_the_same_way() {
    let rules = Rules { goal: Goal::DeepDig(100), gravity: Gravity::Steady, ..Rules::MODERN };
    let options =
        RoomOptions { rules: Some(rules), min_players: 1, is_local: true, ..RoomOptions::default() };
    let mut world = World::new(1, options);
    world.add("ada", Role::Player, Hands::bot(4, 8.0, 1), ms(0));
    for _ in 0..600 {
        world.run_for(secs(1));
        let Some(state) = world.client(ADA).game().map(|game| game.state()) else { continue };
        assert!(count_garbage_rows(&state.board) + state.garbage.lines() <= DEEP_DIG_ROWS.into());
        if !world.replays.is_empty() {
            break;
        }
    }
    let mut playback = Playback::new(Replay::decode(world.replays[0].bytes()).unwrap()).unwrap();
    assert_eq!(playback.tallies().round[0].garbage_cleared, 100);
    playback.seek(playback.length());
    let state = playback.games().next().unwrap().state();
    assert_eq!(
        (state.end.map(|end| end.how), state.stats.risen, state.stats.cancelled),
        (Some(Ending::ReachedGoal), 90, 0)
    );
}

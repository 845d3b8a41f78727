//! Real games with the spins and attack that they have under surge. The format is that of `real_games.rs`.

use linefeud_core::Rules;

use crate::real_games::check_games;

#[test]
#[ignore = "needs a file of games in LINEFEUD_SURGE_GAMES"]
fn every_lock_gives_its_lines_and_attack_under_surge() {
    check_games("LINEFEUD_SURGE_GAMES", Rules::SURGE);
}

//! Prints a line of JSON for each format and size of tournament, with its matches before any is played.

use linefeud_protocol::private::{MAX_COMPETITORS, TournamentFormat};
use linefeud_server::private::unplayed_matches;
use serde_json::json;

fn main() {
    for format in [TournamentFormat::Knockout, TournamentFormat::DoubleKnockout, TournamentFormat::RoundRobin]
    {
        for players in 2..=MAX_COMPETITORS as u8 {
            let matches = unplayed_matches(format, players);
            println!("{}", json!({ "format": format, "players": players, "matches": matches }));
        }
    }
}

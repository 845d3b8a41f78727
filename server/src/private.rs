//! Private: what only Linefeud's own crates need of this one. Any release may change it.

use std::path::Path;
use std::time::SystemTime;

use linefeud_core::Game;
use linefeud_protocol::private::{Match, TournamentFormat};
use linefeud_protocol::{Name, PlayerId, Rivals, RoundInfo, Stage, Tables, Token};

pub use crate::addresses::reachable_addresses;
use crate::bracket::Bracket;
use crate::fingerprint::Fingerprint;
pub use crate::net::ServerExt;
use crate::options::Limits;
pub use crate::options::{PermanentRoomExt, ServerOptionsExt};
use crate::player::Person;
pub use crate::public_url::PublicUrl;
use crate::room::Room;
use crate::standings::Ledger;
pub use crate::tournament::{Organiser, TournamentRecord};

/// Opens a home's standings, and gives the look-up that a join makes there, so that it can be timed alone.
pub fn standings_look_up(home: &Path) -> impl FnMut(Token, &Name) -> (Tables, Rivals) + use<> {
    let mut ledger = Ledger::open(home, &Limits::default());
    move |identity, name| {
        let askers = [(PlayerId(0), Person::new(identity, name))];
        let mut answer = ledger.answer(Fingerprint::OPEN_ROOMS, &askers, SystemTime::now());
        (answer.tables, answer.rivals.pop().map(|(_, rivals)| rivals).unwrap_or_default())
    }
}

/// The matches of a bracket in which nothing has been played. There are 2 to 64 `competitors`.
pub fn unplayed_matches(format: TournamentFormat, competitors: u8) -> Vec<Match> {
    Bracket::new(format, competitors, 1, 1).matches()
}

/// Each round whose boards a room shows, on a court or not, with the true core of each entrant.
pub fn rounds_on_show(room: &Room) -> impl Iterator<Item = (RoundInfo, Stage, Vec<&Game>)> {
    room.rounds_on_show()
}

/// Gives a new room what a server keeps of the `old` one across a restart.
pub fn restore_room(new: &mut Room, old: &Room) {
    new.restore(old.memory());
}

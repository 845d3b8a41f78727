//! Private: what only Linefeud's own crates need of this one. Any release may change it.

use std::path::Path;
use std::time::SystemTime;

use linefeud_protocol::{Name, PlayerId, Rivals, Tables, Token};

pub use crate::addresses::reachable_addresses;
use crate::fingerprint::Fingerprint;
pub use crate::net::ServerExt;
use crate::options::Limits;
pub use crate::options::{PermanentRoomExt, ServerOptionsExt};
use crate::player::Person;
pub use crate::public_url::PublicUrl;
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

//! A room's options, as the protocol's table describes them.

use linefeud_protocol::Support;
use linefeud_protocol::private::{OPTIONS, OptionRow, OptionSet};

use super::older_clients;
use crate::client::{Client, ClientExt, TournamentExt};

/// The keys of the options that a summary always opens with.
const ALWAYS_SUMMARISED: [&str; 2] = ["rules", "format"];
/// A lobby's title gives the seats, so its summary leaves them out.
const NEVER_SUMMARISED: &str = "seats";

/// The options of a room, as far as its server has them.
#[derive(Clone)]
pub struct RoomOptions {
    pub values: OptionSet,
    pub rows: Vec<&'static OptionRow>,
    pub server: Support,
    pub can_change: bool,
    /// What to say to someone who cannot change them.
    pub why_fixed: &'static str,
    /// Who could not play some of the rulesets on offer.
    pub warning: Option<String>,
}

impl RoomOptions {
    pub fn of(client: &Client) -> Self {
        let server = client.server_support();
        let rows = OPTIONS.iter().filter(|row| row.is_shown_for(server)).collect();
        let warning = older_clients::warning(client.older_clients());
        let why_fixed = if client.is_in_tournament() {
            "These stay until the tournament is over"
        } else {
            "Only the leader can change these"
        };
        Self {
            why_fixed,
            values: client.options(),
            rows,
            server,
            can_change: client.is_leader() && !client.is_in_tournament(),
            warning,
        }
    }

    /// Keeps only the rows that matter beside these values, which may be a leader's draft.
    pub fn beside(mut self, values: Option<&OptionSet>) -> Self {
        self.rows.retain(|row| row.applies_to(values.unwrap_or(&self.values)));
        self
    }

    /// Names the rules and the format, and then each option that is not as usual for those.
    pub fn summary(&self) -> String {
        let mut usual = OptionSet::default();
        for row in ALWAYS_SUMMARISED.into_iter().chain([NEVER_SUMMARISED]).filter_map(OptionRow::of_key) {
            // A number that is out of range is refused here, and so is named as unusual.
            row.choose(&mut usual, &row.value(&self.values)).ok();
        }
        let first =
            ALWAYS_SUMMARISED.into_iter().filter_map(OptionRow::of_key).map(|row| row.show(&self.values));
        let unusual = self
            .rows
            .iter()
            .filter(|row| row.applies_to(&self.values) && row.value(&self.values) != row.value(&usual));
        let unusual =
            unusual.map(|row| format!("{} {}", row.label, row.show(&self.values)).to_ascii_lowercase());
        first.chain(unusual).collect::<Vec<_>>().join(", ")
    }
}

//! Private: what only Linefeud's own crates need of this one. Any release may change it.

pub use crate::atomic_file::{
    Durability, IfExists, remove_abandoned_drafts, remove_abandoned_drafts_of_any_release, write_atomically,
};
pub use crate::commentary::BIG_ATTACK;
pub use crate::from_server::{
    BANNED_ADDRESS, BANNED_FROM_ROOM, BANNED_IDENTITY, NO_SPECTATORS, NO_SPECTATORS_AND_OUTDATED,
    ROOM_HAS_ENDED, ROOM_IS_OPEN, set_goes_on,
};
pub use crate::json::{read_client_json, server_packet_as_json};
pub use crate::lead::Lead;
pub use crate::older_clients::{OlderClient, OlderClients};
pub use crate::options::{
    BadOption, OPTIONS, OptionChoice, OptionRange, OptionRow, OptionSet, Seeding, TournamentOptions,
};
pub use crate::replay::file::stored_replay;
pub use crate::standings::{Champion, Champions};
pub use crate::tally::{tally_round, tally_set};
pub use crate::text::likeness::{Likeness, distinct_name};
pub use crate::text::normal_form::{normal_name, normal_password, typed_length};
pub use crate::tournament::{
    Act, Competitor, Glimpse, Glimpses, LiveMatch, MAX_COMPETITORS, MAX_GLIMPSES, Match, MatchId, MatchState,
    Progress, Prospect, Question, Ruling, Schedule, Section, Side, Tournament, TournamentFormat, Watch,
};

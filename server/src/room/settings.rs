//! What a room is called, whose standings it counts in, and the options that it plays by.

use std::time::Duration;

use linefeud_core::Rules;
use linefeud_protocol::private::{MAX_COMPETITORS, OptionSet};
use linefeud_protocol::{Format, MAX_PLAYERS, Options, Password, RoomName, ServerId, Team};

use crate::fingerprint::Fingerprint;
use crate::options::{PermanentRoom, PermanentRoomExt, RoomOptions};

/// What is particular to one room from its start.
#[derive(Clone, Debug)]
pub struct Charter {
    pub name: RoomName,
    /// The time since 1970 at which the room's own clock reads zero.
    pub founded: Duration,
    pub server: ServerId,
    pub password: Option<Password>,
    pub unlisted: bool,
    /// The secret must be random: pieces, holes and tokens all follow from it.
    pub secret: [u8; 32],
}

pub(crate) struct Settings {
    name: RoomName,
    founded: Duration,
    scope: Fingerprint,
    /// What the server has decided for this room.
    setup: RoomOptions,
    /// What the leader can change.
    options: OptionSet,
    is_permanent: bool,
    /// Whether there is someone above the room to run a tournament, and whether they are doing so.
    has_director: bool,
    is_reserved: bool,
}

impl Settings {
    /// A permanent room's own values replace those of the server and the charter.
    pub(super) fn new(mut setup: RoomOptions, charter: Charter, permanent: Option<&PermanentRoom>) -> Self {
        let Charter { name, founded, server, mut password, unlisted, .. } = charter;
        let seats = setup.seats.min(MAX_PLAYERS as u8);
        let mut options = Options { seats, unlisted, ..Options::default() }.into();
        if let Some(room) = permanent {
            (options, password, setup.min_players) =
                (room.option_set(), room.password.clone(), room.min_players);
        }
        let scope = Fingerprint::of_scope(server, &name, password.as_ref());
        Self {
            name,
            founded,
            scope,
            setup,
            options,
            is_permanent: permanent.is_some(),
            has_director: false,
            is_reserved: false,
        }
    }

    pub(super) fn restore(&mut self, options: OptionSet, scope: Fingerprint) {
        (self.options, self.scope) = (options, scope);
    }

    pub(super) fn name(&self) -> &RoomName {
        &self.name
    }

    pub(super) fn has_password(&self) -> bool {
        self.scope != Fingerprint::OPEN_ROOMS
    }

    pub(super) fn setup(&self) -> &RoomOptions {
        &self.setup
    }

    pub(super) fn option_set(&self) -> OptionSet {
        self.options
    }

    pub(super) fn options(&self) -> &Options {
        &self.options.released
    }

    /// Returns whether anything changed. The error is a sentence for the leader.
    pub(super) fn set_options(&mut self, new: OptionSet, seats_taken: usize) -> Result<bool, &'static str> {
        if new.released.broken_range().is_some() {
            Err("Those options are out of range.")
        } else if usize::from(new.released.seats) < seats_taken.max(self.min_players()) {
            Err("That is fewer seats than are taken, or than a round needs.")
        } else if new.tournament.format.is_some() && seats_taken > MAX_COMPETITORS {
            Err("A tournament takes at most 64 players.")
        } else if new.released.unlisted && self.name == RoomName::main() {
            Err("The room main is always listed.")
        } else {
            Ok(std::mem::replace(&mut self.options, new) != new)
        }
    }

    /// The rules of the next round.
    pub(super) fn rules(&self) -> Rules {
        self.setup.rules.unwrap_or_else(|| self.options.rules())
    }

    pub(super) fn seats(&self) -> usize {
        usize::from(self.options().seats).min(if self.is_directed() { MAX_COMPETITORS } else { MAX_PLAYERS })
    }

    pub(super) fn accept_director(&mut self) {
        self.has_director = true;
    }

    pub(super) fn set_reserved(&mut self, is_reserved: bool) {
        self.is_reserved = is_reserved;
    }

    /// Whether the room deals no rounds of its own. Without a director, a tournament's format plays as the
    /// free-for-all that released clients take it for.
    pub(super) fn is_directed(&self) -> bool {
        self.has_director && self.options.tournament.format.is_some()
    }

    /// People gather for a tournament for longer than a minute, so there it is for the leader to say when
    /// they have waited enough. A permanent room has none.
    pub(super) fn benches_idlers(&self) -> bool {
        self.options().benches_idlers && (!self.is_directed() || self.is_permanent && !self.is_reserved)
    }

    pub(super) fn min_players(&self) -> usize {
        usize::from(self.setup.min_players).max(if self.is_directed() { 2 } else { 0 })
    }

    pub(super) fn spectator_delay(&self) -> Duration {
        Duration::from_secs(self.options().spectator_delay.into())
    }

    /// Whether two play at a time, and the rest wait in the order of the seats.
    pub(super) fn has_queue(&self) -> bool {
        self.options().format == Format::WinnerStaysOn
    }

    pub(super) fn places_in_a_round(&self) -> usize {
        if self.has_queue() { 2 } else { usize::MAX }
    }

    /// Every seat has a team, which counts only where the room plays in teams.
    pub(super) fn team_in_play(&self, team: Team) -> Option<Team> {
        (self.options().format == Format::Teams).then_some(team)
    }

    pub(super) fn standings_scope(&self) -> Fingerprint {
        self.scope
    }

    /// `date` is the time since 1970 at `shell_time`.
    pub(super) fn set_date(&mut self, date: Duration, shell_time: Duration) {
        self.founded = date.saturating_sub(shell_time);
    }

    /// The seconds since 1970 at a time of the shell's clock.
    pub(super) fn date_of(&self, shell_time: Duration) -> u64 {
        (self.founded + shell_time).as_secs()
    }
}

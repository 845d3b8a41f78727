//! Keeps a session's tokens on disk, and tells the player when it cannot.

use std::collections::BTreeMap;
use std::time::Duration;

use linefeud_client_logic::Client;
use linefeud_client_logic::private::ClientExt;
use linefeud_protocol::{ServerId, Token};

use crate::home::{Identities, SeatFile, trouble};

const RETRY_EVERY: Duration = Duration::from_secs(1);

/// Where a session keeps the tokens that should outlast its process.
#[derive(Default)]
pub struct Keyring {
    seat_file: Option<SeatFile>,
    identities: Option<Identities>,
    /// When to write again, while something is unsaved.
    next_retry: Option<Duration>,
}

impl Keyring {
    pub fn new(seat_file: Option<SeatFile>, identities: Option<Identities>) -> Self {
        Self { seat_file, identities, next_retry: None }
    }

    /// The keyring of the same person for another room.
    pub(super) fn beside(&self, seat_file: Option<SeatFile>) -> Self {
        Self::new(seat_file, self.identities.clone())
    }

    pub(super) fn seat(&self) -> Option<Token> {
        self.seat_file.as_ref().and_then(SeatFile::token)
    }

    pub(super) fn identities(&self) -> BTreeMap<ServerId, Token> {
        self.identities.as_ref().map(Identities::load).unwrap_or_default()
    }

    pub(super) fn forget_seat(self) {
        if let Some(file) = self.seat_file {
            file.remove();
        }
    }

    /// Saves the client's tokens. A failure is told once, and tried again until it passes.
    pub(super) fn keep(&mut self, client: &mut Client, now: Duration) {
        let Some((server, identity)) = client.identity() else { return };
        if self.next_retry.is_some_and(|retry| now < retry) {
            return;
        }
        if self
            .identities
            .as_ref()
            .is_some_and(|identities| identities.remember(server, identity).was_damaged)
        {
            client.alert("Your identity's file was damaged, so this server takes you for someone new.");
        }
        let home = self.identities.as_ref().map_or(Ok(()), Identities::save);
        let seat =
            self.seat_file.as_mut().zip(client.token()).map_or(Ok(()), |(file, token)| file.keep(token));
        let has_failed = home.is_err() || seat.is_err();
        let had_failed =
            std::mem::replace(&mut self.next_retry, has_failed.then_some(now + RETRY_EVERY)).is_some();
        let has_identity = || self.identities.as_ref().is_none_or(|identities| identities.is_saved(server));
        let notice = match (home, seat) {
            (Ok(()), Ok(())) if had_failed => "All is saved now.".to_owned(),
            (Ok(()), Ok(())) => return,
            _ if had_failed => return,
            (Err(error), _) if !has_identity() => format!(
                "Your identity is not saved: {}. Mend that before you quit, or you come back as someone new.",
                trouble(&error)
            ),
            (_, Err(error)) => {
                format!("Your seat is not saved, and a crash would lose it: {}.", trouble(&error))
            }
            (Err(error), _) => format!("Your recent servers are not saved: {}.", trouble(&error)),
        };
        client.alert(&notice);
    }
}

//! What an operator decides about a server.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use linefeud_core::Rules;
use linefeud_protocol::private::OptionSet;
use linefeud_protocol::replay::Shelf;
use linefeud_protocol::{MAX_PLAYERS, Name, Options, Password, RoomName, Sentence};
use serde::{Deserialize, Serialize};

use crate::origin::Origin;
use crate::public_url::PublicUrl;

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ServerOptions {
    pub name: Option<Name>,
    pub greeting: Option<Sentence>,
    pub password: Option<Password>,
    pub operator_secret: Option<Password>,
    /// Other sites whose pages may open a websocket.
    pub origins: Vec<Origin>,
    /// The only peers whose `X-Forwarded-For` is believed.
    pub proxies: Vec<IpAddr>,
    pub has_metrics: bool,
    pub limits: Limits,
    /// What every new room is set up with.
    pub room: RoomOptions,
    pub permanent: BTreeMap<RoomName, PermanentRoom>,
    /// The folder for the standings, the bans, the rooms and the replays; without one, none are kept.
    pub home: Option<PathBuf>,
    /// Whether a player runs the server. Its replays are then counted apart, so that its limits remove none
    /// of another server's.
    pub is_hosted: bool,
    pub(crate) port: u16,
    pub(crate) public_url: Option<PublicUrl>,
}

/// Sets the options of a server that are not public.
pub trait ServerOptionsExt {
    /// Servers that share a home know their own stored rooms by the port that they listen on.
    fn set_port(&mut self, port: u16);

    /// The page's invites then show this link, and its site's pages may open a websocket.
    fn set_public_url(&mut self, url: Option<PublicUrl>);
}

impl ServerOptionsExt for ServerOptions {
    fn set_port(&mut self, port: u16) {
        self.port = port;
    }

    fn set_public_url(&mut self, url: Option<PublicUrl>) {
        // A tunnel may replace `Host` with the server's own address.
        self.origins.extend(url.iter().map(|url| url.origin.clone()));
        self.public_url = url;
    }
}

/// What a server sets a room up with. Its leader changes other things, which are [`Options`].
#[derive(Clone, Debug)]
pub struct RoomOptions {
    /// The seats that the room starts with, at most [`MAX_PLAYERS`].
    pub seats: u8,
    pub min_players: u8,
    /// These rules replace those that the options give.
    pub rules: Option<Rules>,
    /// The wait before a round, and after a pause that a player ends.
    pub countdown: Duration,
    /// A seed deals every round the same pieces and holes. It is for solo play: anyone who knows it knows
    /// them all.
    pub seed: Option<u64>,
    /// Whether no network lies between the room and its players, so that a pause needs no lead.
    pub is_local: bool,
}

impl Default for RoomOptions {
    fn default() -> Self {
        Self {
            seats: Options::default().seats,
            min_players: 2,
            rules: None,
            countdown: Duration::from_secs(3),
            seed: None,
            is_local: false,
        }
    }
}

impl RoomOptions {
    /// The options of a new room that is listed and not permanent.
    pub(crate) fn first_options(&self) -> OptionSet {
        Options { seats: self.seats.min(MAX_PLAYERS as u8), ..Options::default() }.into()
    }
}

/// A room that is always listed, and that only the operator leads.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PermanentRoom {
    pub options: Options,
    pub password: Option<Password>,
    pub min_players: u8,
    /// The level of each bot that the room starts with.
    pub bots: Vec<u8>,
    /// This set holds the options that `options` has no field for.
    newer_options: OptionSet,
}

/// Reads and writes all the options of a permanent room, also those that its public field cannot hold.
pub trait PermanentRoomExt {
    fn option_set(&self) -> OptionSet;
    fn set_option_set(&mut self, options: OptionSet);
}

impl PermanentRoomExt for PermanentRoom {
    fn option_set(&self) -> OptionSet {
        self.newer_options.with_released(self.options)
    }

    fn set_option_set(&mut self, options: OptionSet) {
        (self.options, self.newer_options) = (options.released, options);
    }
}

/// An address is an IPv4 address, or an IPv6 network of 64 bits.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Limits {
    /// The most connections that may be in rooms.
    pub connections: u32,
    pub connections_per_address: u32,
    /// The most connections that are not in a room yet, and how long each may take to get there.
    pub handshakes: u32,
    pub handshake_seconds: u32,
    /// The requests to join, to list or to the API that one address may make.
    pub requests_per_second: u32,
    pub password_guesses_per_minute: u32,
    pub rooms: u32,
    pub rooms_per_address: u32,
    pub seated_bots: u32,
    /// The most identities that have a record in the standings.
    pub identities: u32,
    /// The most identities that one address may show in an hour.
    pub identities_per_address: u32,
    /// The most rounds that are kept on disk.
    pub replays: u32,
    pub replays_mib: u32,
    pub standings_mib: u32,
    /// How long running rounds have to finish when the server is told to stop.
    pub stop_seconds: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            connections: 8192,
            connections_per_address: 256,
            handshakes: 1024,
            handshake_seconds: 10,
            requests_per_second: 100,
            password_guesses_per_minute: 20,
            rooms: 2048,
            rooms_per_address: 64,
            seated_bots: 512,
            identities: 100_000,
            identities_per_address: 512,
            replays: Shelf::DEFAULT_FILES as u32,
            replays_mib: (Shelf::DEFAULT_BYTES >> 20) as u32,
            standings_mib: 256,
            stop_seconds: 120,
        }
    }
}

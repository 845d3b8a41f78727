//! The flags of `host` and `serve`.

use std::net::IpAddr;
use std::path::PathBuf;

use clap::{Args, value_parser};
use linefeud_protocol::{MAX_PLAYERS, Name, Password, Sentence};
use linefeud_server::private::PublicUrl;
use linefeud_server::{Origin, RoomOptions};

use super::config::Config;

#[derive(Args, Default)]
pub(crate) struct ServerFlags {
    /// The address to listen on [default: all, IPv4 and IPv6]
    #[arg(long, value_name = "IP")]
    bind: Option<IpAddr>,
    /// The port to listen on; 0 picks a free one [default: 4410]
    #[arg(long)]
    port: Option<u16>,
    /// Admit only those who give this password [default: the one in LINEFEUD_PASSWORD]
    #[arg(long)]
    password: Option<Password>,
    /// Ask the router to open the port for friends on other networks; makes up a password if there is none
    #[arg(long)]
    public: bool,
    /// The address of a tunnel or a proxy, for invites and QR codes
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// The most players in a new room [default: 8]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=MAX_PLAYERS as i64))]
    seats: Option<u8>,
    /// The fewest players with whom a round starts [default: 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=MAX_PLAYERS as i64))]
    min_players: Option<u8>,
    /// How many rounds to keep as replays; 0 writes none [default: 1000]
    #[arg(long, value_name = "N")]
    replays: Option<u32>,
    /// Let this site's pages open websockets too; may be repeated
    #[arg(long, value_name = "URL")]
    allow_origin: Vec<Origin>,
}

#[derive(Args)]
pub(crate) struct ServeFlags {
    /// The settings, which flags override [default: server.toml beside config.toml, if it is there]
    #[arg(long, value_name = "FILE")]
    pub(super) config: Option<PathBuf>,
    /// Check the settings, and start nothing
    #[arg(long)]
    pub(super) check: bool,
    #[command(flatten)]
    pub(super) server: ServerFlags,
    /// What lists and the page call the server [default on the LAN: the machine's name]
    #[arg(long)]
    name: Option<Name>,
    /// A line for everyone who joins
    #[arg(long, value_name = "TEXT")]
    greeting: Option<Sentence>,
    /// Believe this reverse proxy's X-Forwarded-For; may be repeated
    #[arg(long, value_name = "IP")]
    proxy: Vec<IpAddr>,
    /// Serve /metrics for Prometheus
    #[arg(long)]
    metrics: bool,
}

impl ServerFlags {
    pub(super) fn apply_to_room(&self, usual: &RoomOptions) -> RoomOptions {
        let mut room = usual.clone();
        room.seats = self.seats.unwrap_or(room.seats);
        room.min_players = self.min_players.unwrap_or(room.min_players);
        room
    }

    pub(super) fn apply_to(&self, mut config: Config) -> Config {
        let server = &mut config.server;
        config.bind = self.bind.or(config.bind);
        config.port = self.port.unwrap_or(config.port);
        config.is_public |= self.public;
        config.public_url = self.public_url.clone().or(config.public_url);
        server.password = self.password.clone().or(server.password.take());
        server.room = self.apply_to_room(&server.room);
        server.limits.replays = self.replays.unwrap_or(server.limits.replays);
        if !self.allow_origin.is_empty() {
            server.origins.clone_from(&self.allow_origin);
        }
        config
    }
}

impl ServeFlags {
    pub(super) fn apply_to(&self, mut config: Config) -> Config {
        let server = &mut config.server;
        server.name = self.name.clone().or(server.name.take());
        server.greeting = self.greeting.clone().or(server.greeting.take());
        server.has_metrics |= self.metrics;
        if !self.proxy.is_empty() {
            server.proxies = self.proxy.iter().map(IpAddr::to_canonical).collect();
        }
        self.server.apply_to(config)
    }
}

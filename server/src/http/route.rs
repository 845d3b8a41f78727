//! Every path that the server knows. None of them reaches the file system.

use linefeud_protocol::RoomName;
use percent_encoding::percent_decode_str;

use super::page::Page;

#[derive(PartialEq)]
pub(super) enum Route {
    Socket(RoomName),
    Page(Page),
    Api(Resource),
    Health,
}

#[derive(PartialEq)]
pub(super) enum Resource {
    GuestAddress,
    PublicUrl,
    Rooms,
    Standings,
    Replays(RoomName),
    Replay(RoomName, String),
    Tournament(RoomName),
    Metrics,
}

impl Route {
    pub(super) fn of(path: &str, is_upgrade: bool) -> Option<Self> {
        let room = |segment| percent_decode_str(segment).decode_utf8().ok()?.parse::<RoomName>().ok();
        let segments: Vec<_> = path.strip_prefix('/')?.split('/').collect();
        Some(match segments[..] {
            [""] if !is_upgrade => Self::Page(Page::home()?),
            [""] | ["ws"] | ["ws", ""] => Self::Socket(RoomName::main()),
            ["ws", name] | ["ws", name, ""] => Self::Socket(room(name)?),
            ["r", name] if room(name)?.as_str() == name => Self::Page(Page::room()?),
            // The page finds its files, and a proxy its server, by the exact path.
            ["r", name] => Self::Page(Page::Moved(format!("./{}", room(name)?))),
            ["r", name, ""] => Self::Page(Page::Moved(format!("../{}", room(name)?))),
            ["page", ref file @ ..] => Self::Page(Page::asset(file)?),
            ["api", "address"] => Self::Api(Resource::GuestAddress),
            ["api", "public-url"] => Self::Api(Resource::PublicUrl),
            ["api", "rooms"] => Self::Api(Resource::Rooms),
            ["api", "standings"] => Self::Api(Resource::Standings),
            ["api", "rooms", name, "replays"] => Self::Api(Resource::Replays(room(name)?)),
            ["api", "rooms", name, "replays", file] => {
                Self::Api(Resource::Replay(room(name)?, file.to_owned()))
            }
            ["api", "rooms", name, "tournament"] => Self::Api(Resource::Tournament(room(name)?)),
            ["healthz"] => Self::Health,
            ["metrics"] => Self::Api(Resource::Metrics),
            _ => return None,
        })
    }
}

/// Whether a websocket's query has the mark of a protected room's invite.
pub(super) fn is_locked(query: Option<&str>) -> bool {
    query.unwrap_or_default().split('&').any(|pair| pair.split('=').next() == Some("locked"))
}

//! The web page, which is part of the binary.

use hyper::StatusCode;
use hyper::header::LOCATION;

use super::reply::{self, Reply};

macro_rules! embed {
    ($($path:literal),* $(,)?) => { &[$(($path, include_str!(concat!("../../web/", $path)))),*] };
}

/// Served under `/page/`.
const FILES: &[(&str, &str)] = embed![
    "dom.js",
    "draw/card.js",
    "draw/flights.js",
    "draw/layout.js",
    "draw/palette.js",
    "draw/sides.js",
    "draw/stage.js",
    "draw/well.js",
    "home.js",
    "icon.svg",
    "keys/handling.js",
    "keys/keyboard.js",
    "keys/pilot.js",
    "keys/settings.js",
    "link.js",
    "panels/chat.js",
    "panels/header.js",
    "panels/keys.js",
    "panels/lobby.js",
    "panels/options.js",
    "panels/ranking.js",
    "panels/replays.js",
    "panels/result.js",
    "panels/standings.js",
    "panels/status.js",
    "pulse.js",
    "room.js",
    "scene.js",
    "server.js",
    "storage.js",
    "style.css",
    "words.js"
];

#[derive(PartialEq)]
pub(super) enum Page {
    Home,
    Room,
    File(&'static (&'static str, &'static str)),
    /// To this relative link.
    Moved(String),
}

impl Page {
    pub(super) fn file(path: &str) -> Option<Self> {
        FILES.iter().find(|(name, _)| *name == path).map(Self::File)
    }

    pub(super) fn reply(self, query: Option<&str>) -> Reply {
        let (path, text) = match self {
            Self::Home => (".html", include_str!("../../web/home.html")),
            Self::Room => (".html", include_str!("../../web/room.html")),
            Self::File(&file) => file,
            Self::Moved(link) => {
                let link = query.map_or(link.clone(), |query| format!("{link}?{query}"));
                return reply::with(reply::text(StatusCode::PERMANENT_REDIRECT, "Moved."), LOCATION, &link);
            }
        };
        let kind = match path.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        };
        reply::of(StatusCode::OK, kind, text)
    }
}

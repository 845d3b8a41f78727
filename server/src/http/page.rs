//! The web page, which is part of the binary.

use std::borrow::Cow;

use hyper::StatusCode;
use hyper::header::LOCATION;
use rust_embed::Embed;

use super::reply::{self, Reply};

#[derive(Embed)]
#[folder = "web/"]
struct WebFolder;

/// The endings of the files that are served under `/page/`, with their content types.
const SERVED: [(&str, &str); 3] = [
    (".css", "text/css; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".svg", "image/svg+xml"),
];
const HTML: &str = "text/html; charset=utf-8";

#[derive(PartialEq)]
pub(super) enum Page {
    Home,
    Room,
    File {
        path: Cow<'static, str>,
        kind: &'static str,
    },
    /// The page has moved to this relative link.
    Moved(String),
}

impl Page {
    pub(super) fn file(path: &str) -> Option<Self> {
        let (_, kind) = SERVED.into_iter().find(|(ending, _)| path.ends_with(ending))?;
        // `WebFolder::get` would also take backslashes for slashes.
        WebFolder::iter().find(|embedded| embedded == path).map(|path| Self::File { path, kind })
    }

    pub(super) fn reply(self, query: Option<&str>) -> Reply {
        let (path, kind) = match self {
            Self::Home => ("home.html".into(), HTML),
            Self::Room => ("room.html".into(), HTML),
            Self::File { path, kind } => (path, kind),
            Self::Moved(link) => {
                let link = query.map_or(link.clone(), |query| format!("{link}?{query}"));
                return reply::with(reply::text(StatusCode::PERMANENT_REDIRECT, "Moved."), LOCATION, &link);
            }
        };
        match WebFolder::get(&path).map(|file| file.data) {
            Some(Cow::Borrowed(bytes)) => reply::of(StatusCode::OK, kind, bytes),
            Some(Cow::Owned(bytes)) => reply::of(StatusCode::OK, kind, bytes),
            None => reply::not_found(),
        }
    }
}

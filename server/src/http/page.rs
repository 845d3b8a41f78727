//! Serves the web page, so that a browser fetches each of its files once for each version.

use hyper::StatusCode;
use hyper::header::{ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, ETAG, IF_NONE_MATCH, LOCATION, VARY};

use super::page_files::{self, PageFile};
use super::reply::{self, Reply};
use super::{Request, sender};

const KEEP_FOR_A_YEAR: &str = "max-age=31536000, immutable";
const ASK_EACH_TIME: &str = "no-cache";

#[derive(PartialEq)]
pub(super) enum Page {
    /// A file whose path names the version, so that its content can never change.
    Versioned(&'static PageFile),
    /// A file that an upgrade may change.
    Unversioned(&'static PageFile),
    /// The page has moved to this relative link.
    Moved(String),
}

impl Page {
    pub(super) fn home() -> Option<Self> {
        page_files::find("home.html").map(Self::Unversioned)
    }

    pub(super) fn room() -> Option<Self> {
        page_files::find("room.html").map(Self::Unversioned)
    }

    /// Takes the segments after `/page/`. Another version is a folder that does not exist.
    pub(super) fn asset(segments: &[&str]) -> Option<Self> {
        // The links in an HTML page work only from its own route.
        let find = |path: &[&str]| page_files::find(&path.join("/")).filter(|file| file.kind != reply::HTML);
        match segments {
            [version, path @ ..] if *version == page_files::version() => find(path).map(Self::Versioned),
            path => find(path).map(Self::Unversioned),
        }
    }

    pub(super) fn reply(self, request: &Request) -> Reply {
        match self {
            Self::Versioned(file) => with_caching(content(file, request), KEEP_FOR_A_YEAR),
            Self::Unversioned(file) => with_caching(content_if_changed(file, request), ASK_EACH_TIME),
            Self::Moved(link) => {
                let link = request.uri().query().map_or(link.clone(), |query| format!("{link}?{query}"));
                reply::with(reply::text(StatusCode::PERMANENT_REDIRECT, "Moved."), LOCATION, &link)
            }
        }
    }
}

fn with_caching(reply: Reply, rule: &str) -> Reply {
    reply::with(reply::with(reply, CACHE_CONTROL, rule), VARY, "accept-encoding")
}

fn content(file: &PageFile, request: &Request) -> Reply {
    if accepts_gzip(request) {
        reply::with(reply::of(StatusCode::OK, file.kind, file.gzipped), CONTENT_ENCODING, "gzip")
    } else {
        reply::of(StatusCode::OK, file.kind, file.plain)
    }
}

fn content_if_changed(file: &PageFile, request: &Request) -> Reply {
    let tag = format!("\"{}\"", page_files::version());
    let is_unchanged = sender::listed(request, IF_NONE_MATCH)
        .any(|held| held == "*" || held.strip_prefix("W/").unwrap_or(held) == tag);
    let reply = if is_unchanged {
        reply::of(StatusCode::NOT_MODIFIED, file.kind, "")
    } else {
        content(file, request)
    };
    // The tag is weak because it stands for both encodings.
    reply::with(reply, ETAG, &format!("W/{tag}"))
}

fn accepts_gzip(request: &Request) -> bool {
    let accepts = |coding: &str| {
        sender::listed(request, ACCEPT_ENCODING).find_map(|item| {
            let (name, weight) = item.split_once(';').unwrap_or((item, "q=1"));
            let weight = weight.trim().strip_prefix(['q', 'Q']).and_then(|rest| rest.strip_prefix('='));
            let is_wanted = weight.and_then(|number| number.parse().ok()).is_some_and(|q: f32| q > 0.0);
            name.trim().eq_ignore_ascii_case(coding).then_some(is_wanted)
        })
    };
    accepts("gzip").or_else(|| accepts("*")).unwrap_or(false)
}

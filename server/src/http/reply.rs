//! Answers, with the headers that all of them carry.

use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::{Response, StatusCode};
use serde::Serialize;

use crate::door::Refusal;

pub(super) const HTML: &str = "text/html; charset=utf-8";

const DOCUMENT_POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// A script that runs as a worker has its own policy, and no styles, images, forms or frames.
const WORKER_POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'";

pub(super) type Reply = Response<Full<Bytes>>;

pub(super) fn of(status: StatusCode, kind: &'static str, body: impl Into<Bytes>) -> Reply {
    let mut reply = Response::new(Full::new(body.into()));
    *reply.status_mut() = status;
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-store"),
        // An idle connection would hold the place of a handshake.
        (header::CONNECTION, "close"),
    ];
    let policy = policy_for(kind).map(|policy| (header::CONTENT_SECURITY_POLICY, policy));
    headers.into_iter().chain(policy).fold(reply, |reply, (name, value)| with(reply, name, value))
}

/// The page has many small files, so none of them carries more of a policy than can apply to it.
fn policy_for(kind: &str) -> Option<&'static str> {
    match kind.split(';').next() {
        Some("text/css" | "application/wasm") => None,
        Some("text/javascript") => Some(WORKER_POLICY),
        _ => Some(DOCUMENT_POLICY),
    }
}

/// Sets a header, in place of any of that name. A value that no header can hold is left out.
pub(super) fn with(mut reply: Reply, name: HeaderName, value: &str) -> Reply {
    if let Ok(value) = HeaderValue::from_str(value) {
        reply.headers_mut().insert(name, value);
    }
    reply
}

pub(super) fn text(status: StatusCode, line: &str) -> Reply {
    of(status, "text/plain; charset=utf-8", format!("{line}\n"))
}

pub(super) fn json(status: StatusCode, value: &impl Serialize) -> Reply {
    of(status, "application/json", serde_json::to_vec(value).expect("wire types always encode"))
}

pub(super) fn not_found() -> Reply {
    text(StatusCode::NOT_FOUND, "Nothing is here. A room's link ends in /r/ROOM.")
}

pub(super) fn busy() -> Reply {
    text(StatusCode::SERVICE_UNAVAILABLE, "The server is busy; ask again.")
}

pub(super) fn wrong_method() -> Reply {
    with(text(StatusCode::METHOD_NOT_ALLOWED, "Only GET and HEAD work here."), header::ALLOW, "GET, HEAD")
}

/// A refusal carries the `Goodbye` that a websocket would get.
pub(super) fn refusal(refusal: &Refusal) -> Reply {
    let goodbye = refusal.goodbye();
    if goodbye.locked.is_some() {
        with(json(StatusCode::UNAUTHORIZED, &goodbye), header::WWW_AUTHENTICATE, "Linefeud")
    } else {
        json(if goodbye.retry { StatusCode::TOO_MANY_REQUESTS } else { StatusCode::FORBIDDEN }, &goodbye)
    }
}

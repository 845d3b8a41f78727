//! A connection's one HTTP request: for the page, for the API, or for a websocket.

mod api;
mod page;
mod page_files;
mod reply;
mod route;
mod sender;
mod tournament;

use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::Arc;

use hyper::body::Incoming;
use hyper::header::{CONNECTION, HOST, HeaderValue, SEC_WEBSOCKET_PROTOCOL, SEC_WEBSOCKET_VERSION, UPGRADE};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::upgrade::OnUpgrade;
use hyper::{Method, StatusCode};
use hyper_util::rt::TokioIo;
use linefeud_protocol::JSON_SUBPROTOCOL;
use parking_lot::Mutex;
use tokio_tungstenite::tungstenite::Error;
use tokio_tungstenite::tungstenite::error::ProtocolError::{
    MissingConnectionUpgradeHeader, MissingSecWebSocketVersionHeader, MissingUpgradeWebSocketHeader,
};
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use self::reply::Reply;
use self::route::{Resource, Route};
use crate::door::{Caller, Refusal};
use crate::hall::{Destination, Hall};
use crate::stream::Stream;

/// The most bytes of a request's line and headers. A browser may bring the cookies of a whole domain.
const MAX_HEAD_BYTES: usize = 16 * 1024;

type Request = hyper::Request<Incoming>;

/// A request for a websocket that has been granted.
pub(crate) struct Upgrade {
    pub(crate) caller: Caller,
    pub(crate) destination: Destination,
    pub(crate) is_json: bool,
    /// The bytes that came after the request.
    pub(crate) read: Vec<u8>,
}

/// Answers the request. Returns the stream if it has become a websocket. The caller bounds the time.
pub(crate) async fn serve(
    stream: Stream,
    peer: Option<IpAddr>,
    hall: Arc<Hall>,
) -> Option<(Stream, Upgrade)> {
    let granted = Arc::new(Mutex::new(None));
    let service = service_fn(|request| {
        let (hall, granted) = (hall.clone(), granted.clone());
        async move {
            let caller = sender::caller(peer, &hall.options, &request);
            let reply = answer(request, caller, &hall, &granted).await.unwrap_or_else(|refusal| {
                hall.metrics().refused(caller, refusal.cause());
                reply::refusal(&refusal)
            });
            Ok::<_, Infallible>(reply)
        }
    });
    let mut http = http1::Builder::new();
    http.max_buf_size(MAX_HEAD_BYTES).header_read_timeout(None).half_close(true);
    if let Err(error) = http.serve_connection(TokioIo::new(stream), service).with_upgrades().await {
        if error.is_parse() {
            hall.metrics().refused(peer.map_or(Caller::ThisProcess, Caller::direct), "bad_request");
        }
        return None;
    }
    let (upgraded, upgrade): (OnUpgrade, _) = granted.lock().take()?;
    // Only the bare stream is kept, so that hyper's buffer does not live as long as the connection.
    let parts = upgraded.await.ok()?.downcast::<TokioIo<Stream>>().ok()?;
    Some((parts.io.into_inner(), Upgrade { read: parts.read_buf.to_vec(), ..upgrade }))
}

async fn answer(
    mut request: Request,
    caller: Caller,
    hall: &Hall,
    granted: &Mutex<Option<(OnUpgrade, Upgrade)>>,
) -> Result<Reply, Refusal> {
    let is_upgrade = request
        .headers()
        .get(UPGRADE)
        .is_some_and(|protocol| protocol.as_bytes().eq_ignore_ascii_case(b"websocket"));
    let Some(route) = Route::of(request.uri().path(), is_upgrade)
        .filter(|route| *route != Route::Api(Resource::Metrics) || hall.options.has_metrics)
    else {
        return Ok(reply::not_found());
    };
    Ok(match route {
        _ if ![Method::GET, Method::HEAD].contains(request.method()) => reply::wrong_method(),
        Route::Socket(_) if !sender::is_welcome(&request, &hall.options.origins) => {
            hall.metrics().refused(caller, "origin");
            reply::text(
                StatusCode::FORBIDDEN,
                "This page is from another site. Its operator can allow that, and a proxy must pass Host on.",
            )
        }
        Route::Socket(room) => {
            let mut reply = handshake(&mut request);
            if reply.status() != StatusCode::SWITCHING_PROTOCOLS {
                return Ok(reply);
            }
            let is_json =
                sender::listed(&request, SEC_WEBSOCKET_PROTOCOL).any(|protocol| protocol == JSON_SUBPROTOCOL);
            reply.headers_mut().extend(
                is_json.then_some((SEC_WEBSOCKET_PROTOCOL, HeaderValue::from_static(JSON_SUBPROTOCOL))),
            );
            let destination = Destination { room, is_locked: route::is_locked(request.uri().query()) };
            let upgrade = Upgrade { caller, destination, is_json, read: Vec::new() };
            *granted.lock() = Some((hyper::upgrade::on(&mut request), upgrade));
            reply
        }
        Route::Health if hall.is_stopping() => reply::text(StatusCode::SERVICE_UNAVAILABLE, "stopping"),
        Route::Health => reply::text(StatusCode::OK, "ok"),
        Route::Page(page) => hall.door.check_address(caller).map(|()| page.reply(&request))?,

        Route::Api(resource) => api::answer(resource, &request, caller, hall).await?,
    })
}

/// Grants a request for a websocket, or says what is wrong with it.
fn handshake(request: &mut Request) -> Reply {
    // Tungstenite reads only the first such line.
    if sender::listed(request, CONNECTION).any(|option| option.eq_ignore_ascii_case("upgrade")) {
        request.headers_mut().insert(CONNECTION, HeaderValue::from_static("upgrade"));
    }
    match create_response_with_body(request, Default::default) {
        Ok(reply) if request.headers().contains_key(HOST) => reply,
        Err(Error::Protocol(
            MissingConnectionUpgradeHeader | MissingUpgradeWebSocketHeader | MissingSecWebSocketVersionHeader,
        )) => {
            let reply =
                reply::text(StatusCode::UPGRADE_REQUIRED, "This path takes a websocket of version 13.");
            reply::with(reply::with(reply, UPGRADE, "websocket"), SEC_WEBSOCKET_VERSION, "13")
        }
        _ => reply::text(StatusCode::BAD_REQUEST, "A websocket needs GET, HTTP/1.1, a Host and a key."),
    }
}

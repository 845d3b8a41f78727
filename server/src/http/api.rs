//! What tools can ask without a websocket. Passwords come in headers, so that no link or log holds one.

use hyper::StatusCode;
use hyper::body::Bytes;
use hyper::header::CONTENT_DISPOSITION;
use linefeud_protocol::Password;
use percent_encoding::percent_decode;
use serde_json::json;

use super::Request;
use super::reply::{self, Reply};
use super::route::Resource;
use crate::door::{Caller, Refusal, Visitor};
use crate::hall::Hall;
use crate::room::FinishedRound;

pub(super) async fn answer(
    resource: Resource,
    request: &Request,
    caller: Caller,
    hall: &Hall,
) -> Result<Reply, Refusal> {
    let [password, room_password] =
        ["linefeud-password", "linefeud-room-password"].map(|name| read_password(request, name));
    let visitor = Visitor {
        password: password.as_ref(),
        room_password: room_password.as_ref(),
        ..Visitor::new(caller)
    };
    Ok(match resource {
        Resource::Rooms => reply::json(StatusCode::OK, &hall.rooms(&visitor)?),
        Resource::Standings => match hall.standings(&visitor).await? {
            Some(tables) => reply::json(StatusCode::OK, &tables),
            None => reply::text(StatusCode::SERVICE_UNAVAILABLE, "The server is busy; ask again."),
        },
        Resource::Replays(room) => {
            let describe = |round: &FinishedRound| json!({ "file": file_name(round), "round": round.number, "ended": round.ended, "winners": round.winners });
            let replays: Vec<_> =
                hall.replays(&visitor, &room)?.iter().map(|round| describe(round)).collect();
            reply::json(StatusCode::OK, &json!({ "replays": replays }))
        }
        Resource::Replay(room, name) => {
            match hall.replays(&visitor, &room)?.iter().find(|round| file_name(round) == name) {
                Some(round) => {
                    let reply = reply::of(
                        StatusCode::OK,
                        "application/octet-stream",
                        Bytes::from_owner(round.file.clone()),
                    );
                    reply::with(reply, CONTENT_DISPOSITION, &format!("attachment; filename=\"{name}\""))
                }
                None => reply::not_found(),
            }
        }
        Resource::Metrics => reply::of(
            StatusCode::OK,
            "application/openmetrics-text; version=1.0.0; charset=utf-8",
            hall.measure(&visitor)?,
        ),
    })
}

/// A password is percent-encoded, since a browser sends no other text than Latin-1 in a header.
fn read_password(request: &Request, header: &str) -> Option<Password> {
    percent_decode(request.headers().get(header)?.as_bytes()).decode_utf8().ok()?.parse().ok()
}

fn file_name(round: &FinishedRound) -> String {
    format!("{}.replay", round.file.stem())
}

//! What tools can ask without a websocket. Passwords come in headers, so that no link or log holds one.

use hyper::StatusCode;
use hyper::header::{AUTHORIZATION, CONTENT_DISPOSITION};
use linefeud_protocol::private::Champions;
use linefeud_protocol::{Password, Tables};
use percent_encoding::percent_decode;
use serde::Serialize;
use serde_json::{Value, json};

use super::reply::{self, Reply};
use super::route::Resource;
use super::{Request, sender, tournament};
use crate::addresses::reachable_addresses;
use crate::door::{Caller, Refusal, Visitor};
use crate::hall::{ArchivedReplay, Hall};
use crate::inquiry::Answer;

#[derive(Serialize)]
struct Standings {
    #[serde(flatten)]
    tables: Tables,
    /// The key is left out until someone has won a tournament.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    champions: Champions,
}

pub(super) async fn answer(
    resource: Resource,
    request: &Request,
    caller: Caller,
    hall: &Hall,
) -> Result<Reply, Refusal> {
    let [password, room_password] =
        ["linefeud-password", "linefeud-room-password"].map(|name| read_password(request, name));
    let password = password.or_else(|| read_bearer(request));
    let visitor = Visitor {
        password: password.as_ref(),
        room_password: room_password.as_ref(),
        ..Visitor::new(caller)
    };
    Ok(match resource {
        // To anyone else, a server's inner address is none of their business.
        Resource::GuestAddress if !sender::is_on_this_machine(caller, request) => reply::not_found(),
        Resource::GuestAddress => {
            // It is looked up each time, since a host may join the party's network after starting the server.
            let likeliest = hall.bound.get().map(|&bound| reachable_addresses(bound).0);
            reply::json(
                StatusCode::OK,
                &json!({ "address": likeliest.filter(|each| !each.ip().is_loopback()) }),
            )
        }
        Resource::PublicUrl => {
            hall.door.check_address(caller)?;
            let url = hall.options.public_url.as_ref().map(|url| format!("{url}/"));
            reply::json(StatusCode::OK, &json!({ "url": url }))
        }
        Resource::Rooms => reply::json(StatusCode::OK, &hall.rooms(&visitor)?),
        Resource::Standings => {
            let Some(Answer { tables, champions, .. }) = hall.standings(&visitor).await? else {
                return Ok(reply::busy());
            };
            reply::json(StatusCode::OK, &Standings { tables, champions })
        }
        Resource::Tournament(room) => match hall.tournament(&visitor, &room).await? {
            Some(record) => reply::json(StatusCode::OK, &tournament::describe(&record)),
            None => reply::not_found(),
        },
        Resource::Replays(room) => {
            let Some(entries) = hall.replays(&visitor, &room).await? else { return Ok(reply::busy()) };
            let replays: Vec<_> = entries.iter().map(describe).collect();
            reply::json(StatusCode::OK, &json!({ "replays": replays }))
        }
        Resource::Replay(room, name) => {
            let Some(entries) = hall.replays(&visitor, &room).await? else { return Ok(reply::busy()) };
            let Some(entry) = entries.into_iter().find(|entry| file_name(entry) == name) else {
                return Ok(reply::not_found());
            };
            hall.download(entry).await.map_or_else(reply::busy, |bytes| {
                let reply = reply::of(StatusCode::OK, "application/octet-stream", bytes);
                reply::with(reply, CONTENT_DISPOSITION, &format!("attachment; filename=\"{name}\""))
            })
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

/// Tools such as Prometheus can send the server's password only as a bearer token, and do not encode it.
fn read_bearer(request: &Request) -> Option<Password> {
    let (scheme, token) =
        str::from_utf8(request.headers().get(AUTHORIZATION)?.as_bytes()).ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim_start().parse().ok())?
}

fn describe(entry: &ArchivedReplay) -> Value {
    let round = &entry.round;
    json!({ "file": file_name(entry), "round": round.number, "ended": round.ended, "winners": round.winners })
}

fn file_name(entry: &ArchivedReplay) -> String {
    format!("{}.replay", entry.round.stem)
}

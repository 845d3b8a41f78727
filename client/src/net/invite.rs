//! Checks an invite without joining its room.
//!
//! A released server ignores `?locked`, and would make a missing room with whatever password it is given.
//! Every server guards a room's replays with that room's password, so asking for them tells whether the room
//! is protected, and by which password, and makes nothing.

use linefeud_client_logic::Failure;
use linefeud_protocol::private::ROOM_HAS_ENDED;
use linefeud_protocol::{Goodbye, Join, Lock, Password, RoomName, Sentence};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::timeout;

use super::dial::{ConnectError, STEP_TIME, open_stream};
use crate::address::Address;

/// The most bytes that we read of a reply. Any refusal fits, and of other replies only the status counts.
const MAX_REPLY_BYTES: u64 = 8 * 1024;

enum Reply {
    Granted,
    Refused(Goodbye),
    /// The reply tells nothing, as from a proxy that passes only websockets on.
    Unknown,
}

/// Fails as joining would if a password is missing or wrong, and also if `room` is not a protected room.
pub async fn check_invite(address: &Address, room: &RoomName, join: &Join) -> Result<(), ConnectError> {
    let ask_with = |room_password| ask_for_replays(address, room, join.password.as_ref(), room_password);
    let with_password = async {
        match &join.room_password {
            Some(password) => ask_with(Some(password)).await,
            None => Ok(Reply::Unknown),
        }
    };
    let refusal = match tokio::try_join!(ask_with(None), with_password)? {
        (Reply::Granted, _) => {
            return Err(Failure::Dismissed(Sentence::new(ROOM_HAS_ENDED)).into());
        }
        // The operator's secret passes every password.
        _ if join.operator_secret.is_some() => return Ok(()),
        (_, Reply::Refused(goodbye)) => goodbye,
        _ if join.room_password.is_some() => return Ok(()),
        (Reply::Refused(goodbye), _) => goodbye,
        (Reply::Unknown, _) => Goodbye {
            locked: Some(Lock::Room),
            ..Goodbye::for_good("this room needs a password; give it with --room-password")
        },
    };
    Err(Failure::from(refusal).into())
}

async fn ask_for_replays(
    address: &Address,
    room: &RoomName,
    password: Option<&Password>,
    room_password: Option<&Password>,
) -> Result<Reply, ConnectError> {
    // In HTTP/1.0 a reply comes in one piece, and ends with the connection.
    let (host, prefix) = address.authority_and_prefix();
    let mut request = format!("GET {prefix}/api/rooms/{room}/replays HTTP/1.0\r\nHost: {host}\r\n");
    for (header, password) in [("Linefeud-Password", password), ("Linefeud-Room-Password", room_password)] {
        if let Some(password) = password {
            let encoded: String = password.as_str().bytes().map(|byte| format!("%{byte:02X}")).collect();
            request += &format!("{header}: {encoded}\r\n");
        }
    }
    request += "\r\n";
    let (mut stream, mut reply) = (open_stream(address).await?, Vec::new());
    let asking = async {
        stream.write_all(request.as_bytes()).await?;
        stream.flush().await?;
        stream.take(MAX_REPLY_BYTES).read_to_end(&mut reply).await
    };
    // A connection that ends rudely may still have brought the whole reply.
    _ = timeout(STEP_TIME, asking).await.map_err(|_| ConnectError::Mute)?;
    Ok(read_reply(&String::from_utf8_lossy(&reply)))
}

fn read_reply(reply: &str) -> Reply {
    let (head, body) = reply.split_once("\r\n\r\n").unwrap_or_default();
    if head.split(' ').nth(1) == Some("200") && body.starts_with("{\"replays\"") {
        Reply::Granted
    } else {
        // A limit says nothing of the room, and a seat's token may pass it.
        serde_json::from_str::<Goodbye>(body)
            .ok()
            .filter(|goodbye| !goodbye.retry)
            .map_or(Reply::Unknown, Reply::Refused)
    }
}

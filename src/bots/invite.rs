//! Gets the passwords of an invite, before any bot connects.

use anyhow::{Context, Result};
use linefeud_client::private::{ask_for_secret, check_invite};
use linefeud_client::{Address, ConnectError, Failure};
use linefeud_protocol::{Join, Lock, RoomName};
use tokio::task::block_in_place;

/// Asks until `join` holds the right passwords. Without a terminal, a missing or wrong one is an error.
pub(super) async fn unlock(address: &Address, room: &RoomName, join: &mut Join) -> Result<()> {
    loop {
        let Err(error) = check_invite(address, room, join).await else { return Ok(()) };
        let (owner, password) = match error {
            ConnectError::Failed(Failure::Locked(Lock::Server, _)) => {
                (format!("The server at {address}"), &mut join.password)
            }
            ConnectError::Failed(Failure::Locked(Lock::Room, _)) => {
                (format!("The room {room}"), &mut join.room_password)
            }
            _ => return Err(error.into()),
        };
        let verdict = if password.is_some() { "That is the wrong password. " } else { "" };
        let typed = block_in_place(|| ask_for_secret(&format!("{verdict}{owner} needs a password: ")));
        *password = typed.context("cannot ask for a password")?.ok_or(error)?.parse().ok();
    }
}

//! Connects to a room, and asks for the passwords that it turns out to need.

use linefeud_client_logic::Failure;
use linefeud_protocol::{Join, Lock, RoomName};

use super::Ui;
use crate::address::Address;
use crate::net::{ConnectError, Session};
use crate::screens::PasswordPrompt;
use crate::terminal::Quit;

/// Tries an invite until `connect` has all its passwords. Gives `None` if the player gives up instead.
pub async fn follow_invite(
    ui: &mut Ui,
    address: &Address,
    room: &RoomName,
    mut join: Join,
    connect: impl AsyncFn(Join) -> Result<Session, ConnectError>,
) -> Result<Option<Result<Session, ConnectError>>, Quit> {
    loop {
        match ui.wait_for(&format!("Connecting to {address}…"), connect(join.clone())).await? {
            Err(ConnectError::Failed(Failure::Locked(lock, _))) => {
                if !ui.ask_for_password(lock, address, room, &mut join).await? {
                    return Ok(None);
                }
            }
            opened => return Ok(Some(opened)),
        }
    }
}

impl Ui {
    /// Puts the password for `lock` into `join`. Returns false if the player goes back instead.
    pub(super) async fn ask_for_password(
        &mut self,
        lock: Lock,
        server: &Address,
        room: &RoomName,
        join: &mut Join,
    ) -> Result<bool, Quit> {
        let (owner, password) = match lock {
            Lock::Server => (format!("The server at {server}"), &mut join.password),
            Lock::Room => (format!("The room {room}"), &mut join.room_password),
        };
        *password = self.run(&mut PasswordPrompt::new(owner, password.is_some())).await?.chosen();
        Ok(password.is_some())
    }
}

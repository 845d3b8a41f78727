//! Takes a player from "join" to a seat: it runs the picker, and then asks for any passwords.

use std::time::Duration;

use linefeud_client_logic::Failure;
use linefeud_protocol::{Join, Lock, RoomName};
use tokio::time::{Instant, sleep_until};

use super::Ui;
use crate::address::Address;
use crate::input::KeyUse;
use crate::net::{Answer, ConnectError, Session, Survey};
use crate::screens::{Picked, ServerPicker};
use crate::terminal::Quit;

/// How long the servers on the LAN get to answer. It lets mDNS ask again, as it does after a second.
const SETTLING_TIME: Duration = Duration::from_millis(1500);

pub struct Search {
    /// The request to join with. Its passwords go only to the server that is chosen.
    pub join: Join,
    /// The room to join, if it is not left to the picker.
    pub room: Option<RoomName>,
    /// Whether the only server on the LAN is joined without a key.
    pub goes_straight_in: bool,
}

impl Ui {
    /// Lets the player choose until `connect` succeeds. Gives `None` if they go back instead.
    pub async fn search(
        &mut self,
        mut search: Search,
        connect: impl AsyncFn(&Address, RoomName, Join) -> Result<Session, ConnectError>,
    ) -> Result<Option<Session>, Quit> {
        let mut survey = Survey::start(self.home.recent_servers(), None);
        let mut picker = ServerPicker::new(search.join.role, search.room.clone());
        let settled = Instant::now() + SETTLING_TIME;
        loop {
            self.paint(KeyUse::Typing, |canvas, _| picker.draw(canvas, &survey))?;
            let mut is_straight = false;
            let address = tokio::select! {
                input = self.next_input() => match picker.handle(&input?, &survey) {
                    Some(Picked::Chosen(address)) => Some(address),
                    Some(Picked::Back) => return Ok(None),
                    None => None,
                },
                () = survey.step() => None,
                () = sleep_until(settled), if !picker.has_settled => {
                    picker.has_settled = true;
                    None
                }
            };
            let address = address.or_else(|| {
                is_straight = search.goes_straight_in;
                picker.only_choice(&survey).filter(|_| is_straight)
            });
            if let Some(address) = address {
                search.goes_straight_in = false;
                if let Some(session) =
                    self.enter(&mut picker, &mut survey, &search, &address, is_straight, &connect).await?
                {
                    return Ok(Some(session));
                }
            }
        }
    }

    /// Connects to a chosen server, and asks for any passwords. `None` leads back to the picker.
    async fn enter(
        &mut self,
        picker: &mut ServerPicker,
        survey: &mut Survey,
        search: &Search,
        address: &Address,
        is_straight: bool,
        connect: impl AsyncFn(&Address, RoomName, Join) -> Result<Session, ConnectError>,
    ) -> Result<Option<Session>, Quit> {
        let (server, waiting) = (address.with_room(None), format!("Connecting to {address}…"));
        let mut room = search.room.as_ref().or(address.room()).cloned();
        let mut join = search.join.clone();
        let mut is_protected = room.as_ref().is_some_and(|room| address.is_invite_to(room));
        join.password = survey.password_of(&server).cloned().or(join.password);
        loop {
            // A locked server has kept its rooms to itself until now.
            if let (None, Some(password)) = (&room, &join.password)
                && survey.servers().any(|found| found.address == server)
                && let answer @ Answer::Rooms(_) =
                    self.wait_for(&waiting, Answer::ask(&server, Some(password))).await?
            {
                let has_choice = answer.rooms().len() > 1;
                room = answer.likeliest_room().cloned();
                survey.unlock(&server, password.clone(), answer);
                if has_choice && !is_straight {
                    return Ok(None);
                }
            }
            let name = room.clone().unwrap_or_else(RoomName::main);
            // A room that is known to be protected may end while its password is typed, and must not be made
            // anew with that.
            is_protected |= survey
                .servers()
                .any(|found| found.address == server && found.answer.lists_as_protected(&name));
            let target = if is_protected { server.with_invite_to(name.clone()) } else { server.clone() };
            match self.wait_for(&waiting, connect(&target, name.clone(), join.clone())).await? {
                Ok(session) => return Ok(Some(session)),
                Err(ConnectError::Failed(Failure::Locked(lock, _))) => {
                    is_protected |= lock == Lock::Room;
                    if !self.ask_for_password(lock, &server, &name, &mut join).await? {
                        return Ok(None);
                    }
                }
                Err(error) => {
                    picker.problem = Some(format!("cannot join {server}: {error}"));
                    return Ok(None);
                }
            }
        }
    }
}

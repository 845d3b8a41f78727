//! Runs the screen of a room for a guest or the host, and moves it from room to room.

use std::io;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{LocalBoxFuture, OptionFuture};
use linefeud_client_logic::private::ClientExt;
use linefeud_client_logic::{Client, Failure};
use linefeud_protocol::Lock;

use super::{HostedServer, Ui};
use crate::draw::draw_moved_piece;
use crate::input::Input;
use crate::net::{ConnectError, Session};
use crate::screens::{Invite, JoinedAs, PasswordPrompt, RoomAnswer, RoomExit, RoomList, RoomScreen};
use crate::terminal::Quit;

/// Why the screen of a room has ended.
pub(super) enum RoomEnd<T> {
    ByPlayer(RoomExit),
    /// The server said something that ends the screen, such as a failure or a solo game's result.
    ByServer(T),
}

impl Ui {
    /// Plays or watches until the player quits, or the server ends it with the given failure.
    pub async fn visit(&mut self, session: Session) -> Result<Option<Failure>, Quit> {
        Ok(match self.run_rooms(session, None).await? {
            RoomEnd::ByPlayer(_) => None,
            RoomEnd::ByServer(failure) => Some(failure),
        })
    }

    /// Goes from room to room of one server, until the player leaves or the server ends it.
    pub(super) async fn run_rooms(
        &mut self,
        mut session: Session,
        hosted: Option<&dyn HostedServer>,
    ) -> Result<RoomEnd<Failure>, Quit> {
        let joined_as = |session: &Session| {
            let panel = hosted.map(|server| server.panel(session.room(), session.client.request()));
            let is_protected = session.client.request().room_password.is_some();
            let invite =
                || session.address().map(|address| Invite::to(address, session.room(), is_protected));
            panel.map_or_else(|| JoinedAs::Guest(invite()), |panel| JoinedAs::Host(Box::new(panel)))
        };
        let mut screen = RoomScreen::new(session.room().clone(), joined_as(&session));
        let ended = loop {
            let ended = tokio::select! {
                ended = self.run_room(&mut session, &mut screen, |client, _| client.failure().cloned()) => ended,
                Some(()) = OptionFuture::from(hosted.map(HostedServer::changed)) => {
                    screen.set_joined_as(joined_as(&session));
                    continue;
                }
            };
            match (ended, hosted) {
                (Ok(RoomEnd::ByPlayer(RoomExit::ChangeRoom)), _) => {}
                (Ok(RoomEnd::ByPlayer(RoomExit::SetPublic(is_public))), Some(server)) => {
                    server.set_public(is_public);
                    screen.set_joined_as(joined_as(&session));
                    continue;
                }
                (ended, _) => break ended,
            }
            match self.change_room(&mut session).await {
                Ok(Some(next)) => {
                    std::mem::replace(&mut session, next).leave().await;
                    screen = RoomScreen::new(session.room().clone(), joined_as(&session));
                }
                Ok(None) => {}
                Err(quit) => break Err(quit),
            }
        };
        // A signal is not the player's choice, so the seat is left for them to come back to.
        if matches!(ended, Ok(RoomEnd::ByPlayer(_)) | Err(Quit::Interrupted)) {
            session.leave().await;
        }
        ended
    }

    /// Lets the player pick another room. They keep their place in this one until that has taken them in.
    async fn change_room(&mut self, session: &mut Session) -> Result<Option<Session>, Quit> {
        session.client.set_ready(false);
        let asking = self.wait_for("Asking for the rooms…", session.ask_for_rooms());
        let answer = keeping_alive(session, asking).await?;
        let mut list = RoomList::new(answer.rooms().to_vec());
        while let Some(room) =
            keeping_alive(session, self.run(&mut list)).await?.chosen().filter(|room| room != session.room())
        {
            let mut password = None;
            list.problem = loop {
                let is_protected = password.is_some() || answer.lists_as_protected(&room);
                let opening = session.open_beside(&self.home, room.clone(), is_protected, password.clone());
                match keeping_alive(session, self.wait_for("Changing rooms…", opening)).await? {
                    Ok(next) => return Ok(Some(next)),
                    Err(ConnectError::Failed(Failure::Locked(Lock::Room, _))) => {}
                    Err(error) => break Some(format!("cannot join {room}: {error}")),
                }
                let mut prompt = PasswordPrompt::new(format!("The room {room}"), password.is_some());
                password = keeping_alive(session, self.run(&mut prompt)).await?.chosen();
                if password.is_none() {
                    break None;
                }
            };
        }
        Ok(None)
    }

    /// Runs until the player leaves the screen, or until `ending` finds something.
    pub(super) async fn run_room<T>(
        &mut self,
        session: &mut Session,
        screen: &mut RoomScreen,
        mut ending: impl FnMut(&Client, &mut RoomScreen) -> Option<T>,
    ) -> Result<RoomEnd<T>, Quit> {
        loop {
            let now = session.now();
            if screen.update(&mut session.client, &self.context, now) {
                self.terminal.ring_bell();
            }
            if let Some(fetched) = screen.poll_replay(&mut session.client, now) {
                screen.report_saved_replay(self.save_replay(fetched), &mut session.client, now);
            }
            if let Some(ended) = ending(&session.client, screen) {
                return Ok(RoomEnd::ByServer(ended));
            }
            if let Some(exit) = self.step_room(session, screen, now).await? {
                return Ok(RoomEnd::ByPlayer(exit));
            }
        }
    }

    /// Draws the room, and hands it the next input unless a packet or its deadline comes first. The box has this
    /// compiled here, and not in the binary's own crate, which is not optimised.
    fn step_room<'a>(
        &'a mut self,
        session: &'a mut Session,
        screen: &'a mut RoomScreen,
        now: Duration,
    ) -> LocalBoxFuture<'a, Result<Option<RoomExit>, Quit>> {
        Box::pin(async move {
            self.paint(screen.key_use(), |canvas, context| screen.draw(canvas, &session.client, context))?;
            let deadline = screen.deadline(&session.client, now);
            let input = tokio::select! {
                biased;
                input = self.next_input() => input?,
                () = session.step(deadline) => return Ok(None),
            };
            let now = session.now();
            session.client.advance(now);
            match screen.handle(&input, &mut session.client, &self.context, now) {
                Some(RoomAnswer::Exit(exit)) => return Ok(Some(exit)),
                Some(RoomAnswer::Copy(text)) => self.terminal.copy(&text),
                Some(RoomAnswer::ChangeSettings(changed)) => {
                    if let Err(why) = self.change_settings(*changed) {
                        screen.report_unsaved_settings(&why);
                    }
                }
                None => {}
            }
            if matches!(input, Input::Key(_)) {
                self.show_move(&session.client)?;
            }
            // Keys come first, but a flood of them must not starve the link.
            session.step(None).now_or_never();
            Ok(None)
        })
    }

    /// Draws the moved piece at once, since a whole frame takes as long to draw as a key takes to get here.
    fn show_move(&mut self, client: &Client) -> io::Result<()> {
        let view = client.me().filter(|_| client.can_act()).and_then(|me| client.board(me));
        let Some(((well, theme), view)) = self.own_well.take().zip(view) else { return Ok(()) };
        self.terminal.touch_up(|buffer| draw_moved_piece(buffer, theme, &well, &view))
    }
}

/// Keeps a session's link alive while `work` has the screen.
async fn keeping_alive<T>(session: &mut Session, work: impl Future<Output = T>) -> T {
    let staying = async {
        loop {
            session.step(None).await;
        }
    };
    tokio::select! {
        done = work => done,
        never = staying => never,
    }
}

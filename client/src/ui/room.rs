//! Runs the screen of a room: as a guest, as the host, or alone.

use std::io;

use futures_util::FutureExt;
use linefeud_client_logic::private::ClientExt;
use linefeud_client_logic::{Client, Failure};
use linefeud_protocol::{Join, Lock, RoomName, Stage};

use super::Ui;
use crate::mode::Mode;
use crate::net::{ConnectError, Session};
use crate::screens::{
    Departure, Hosting, Occasion, PasswordPrompt, RoomList, RoomScreen, Serving, SoloResult,
};
use crate::terminal::{Input, Quit};

impl Ui {
    /// Plays or watches until the player quits, or the server ends it with the given failure.
    pub async fn visit(&mut self, session: Session) -> Result<Option<Failure>, Quit> {
        Ok(self.roam(session, |_| Occasion::Guest).await?.err())
    }

    /// Runs until the host quits. They may leave the room meanwhile, and `enter` it again.
    pub async fn host(
        &mut self,
        hosting: impl Fn(&RoomName, &Join) -> Hosting,
        (room, join): (&RoomName, &Join),
        mut enter: impl AsyncFnMut() -> Result<Session, ConnectError>,
    ) -> Result<(), Quit> {
        loop {
            let ended = match enter().await {
                Ok(session) => {
                    let occasion =
                        |session: &Session| Occasion::Host(hosting(session.room(), session.client.request()));
                    self.roam(session, occasion).await?.map_err(|failure| failure.to_string())
                }
                Err(error) => Err(error.to_string()),
            };
            if ended == Ok(Departure::Quit)
                || !self.run(&mut Serving::new(&hosting(room, join), ended.err())).await?
            {
                return Ok(());
            }
        }
    }

    /// Plays one solo game and shows its result. Returns whether the player wants another.
    pub async fn solo(&mut self, mut session: Session, mode: Mode) -> Result<bool, Quit> {
        let mut screen = RoomScreen::new(session.room().clone(), Occasion::Solo(mode));
        let home = self.context.home.clone();
        let result = |client: &Client| {
            let (me, outcome) =
                (client.me()?, client.outcome().filter(|_| matches!(client.stage(), Stage::Result { .. }))?);
            let standing = outcome.standings.iter().find(|standing| standing.player == me)?;
            Some(SoloResult::new(
                mode,
                client.board(me)?.into_owned(),
                standing.played,
                (standing.place, standing.won),
                &home,
            ))
        };
        let mut result = match self.run_room(&mut session, &mut screen, result).await? {
            Ok(departure) => return Ok(departure == Departure::Restart),
            Err(result) => result,
        };
        session.client.want_replay();
        let replay = loop {
            match session.client.poll_replay() {
                None if session.client.failure().is_none() => session.step(None).await,
                fetched => break fetched.and_then(Result::ok),
            }
        };
        result.keep_replay(replay, &home);
        self.run(&mut result).await
    }

    /// Goes from room to room of one server, until the player departs or the server ends it.
    async fn roam(
        &mut self,
        mut session: Session,
        occasion: impl Fn(&Session) -> Occasion,
    ) -> Result<Result<Departure, Failure>, Quit> {
        let mut screen = RoomScreen::new(session.room().clone(), occasion(&session));
        let ended = loop {
            match self.run_room(&mut session, &mut screen, |client| client.failure().cloned()).await {
                Ok(Ok(Departure::ChangeRoom)) => {}
                ended => break ended,
            }
            match self.change_room(&mut session).await {
                Ok(Some(next)) => {
                    std::mem::replace(&mut session, next).leave().await;
                    screen = RoomScreen::new(session.room().clone(), occasion(&session));
                }
                Ok(None) => {}
                Err(quit) => break Err(quit),
            }
        };
        // A signal is not the player's choice, so the seat is left for them to come back to.
        if matches!(ended, Ok(Ok(_)) | Err(Quit::Interrupted)) {
            session.leave().await;
        }
        ended
    }

    /// The player keeps their place in the present room until another has taken them in.
    async fn change_room(&mut self, session: &mut Session) -> Result<Option<Session>, Quit> {
        session.client.set_ready(false);
        let asking = self.wait_for("Asking for the rooms…", session.ask_for_rooms());
        let mut list = RoomList::new(attending(session, asking).await?.rooms().to_vec());
        while let Some(room) =
            attending(session, self.run(&mut list)).await?.filter(|room| room != session.room())
        {
            let mut password = None;
            list.problem = loop {
                let opening = session.open_beside(&self.context.home, room.clone(), password.clone());
                match attending(session, self.wait_for("Changing rooms…", opening)).await? {
                    Ok(next) => return Ok(Some(next)),
                    Err(ConnectError::Failed(Failure::Locked(Lock::Room, _))) => {}
                    Err(error) => break Some(format!("cannot join {room}: {error}")),
                }
                let mut prompt = PasswordPrompt::new(format!("The room {room}"), password.is_some());
                password = attending(session, self.run(&mut prompt)).await?;
                if password.is_none() {
                    break None;
                }
            };
        }
        Ok(None)
    }

    /// Runs until the player departs, or else until `ending` finds something.
    async fn run_room<T>(
        &mut self,
        session: &mut Session,
        screen: &mut RoomScreen,
        ending: impl Fn(&Client) -> Option<T>,
    ) -> Result<Result<Departure, T>, Quit> {
        loop {
            let now = session.now();
            if screen.update(&mut session.client, &self.context, now) && self.context.settings.bell {
                self.terminal.ring_bell();
            }
            if let Some(ended) = ending(&session.client) {
                return Ok(Err(ended));
            }

            self.paint(screen.is_typing(), |canvas, context| screen.draw(canvas, &session.client, context))?;
            let deadline = screen.deadline(&session.client, now);
            let input = tokio::select! {
                biased;
                input = self.next_input() => input?,
                () = session.step(deadline) => continue,
            };
            let now = session.now();
            session.client.advance(now);
            if let Some(departure) = screen.handle(&input, &mut session.client, &mut self.context, now) {
                return Ok(Ok(departure));
            }
            if matches!(input, Input::Key(_)) {
                self.show_move(&session.client)?;
            }
            // Keys come first, but a flood of them must not starve the link.
            session.step(None).now_or_never();
        }
    }

    /// At once, since a whole frame takes as long to draw as a key takes to get here.
    fn show_move(&mut self, client: &Client) -> io::Result<()> {
        let view = client.me().filter(|_| client.can_act()).and_then(|me| client.board(me));
        let Some(((well, theme), view)) = self.own_well.take().zip(view) else { return Ok(()) };
        self.terminal.touch_up(|buffer| well.follow(buffer, theme, &view))
    }
}

/// Keeps a session's link alive while `work` has the screen.
async fn attending<T>(session: &mut Session, work: impl Future<Output = T>) -> T {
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

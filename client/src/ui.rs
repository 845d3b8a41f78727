//! Runs screens on the terminal.

mod search;

use std::io;
use std::rc::Rc;

use linefeud_protocol::Stage;

pub use self::search::Search;
use crate::client::{Client, Failure};
use crate::draw::{Canvas, Theme, Tone};
use crate::home::{Home, Settings};
use crate::mode::Mode;
use crate::net::{ConnectError, Session};
use crate::screens::{
    Choice, Context, Departure, Doctor, Help, Hosting, Item, MainMenu, Notice, Occasion, RoomScreen, Screen,
    Serving, SettingsScreen, SoloMenu, SoloResult,
};
use crate::terminal::{Input, Quit, Terminal};

/// Holds the terminal until it is dropped.
pub struct Ui {
    terminal: Terminal,
    context: Context,
    /// Kept between games, so that each opens where it was left.
    menus: Option<(MainMenu, SoloMenu)>,
}

impl Ui {
    /// Whether standard input and output are a terminal that can be drawn on.
    pub fn has_terminal() -> bool {
        Terminal::is_present()
    }

    pub fn open(home: Home, settings: Settings) -> io::Result<Self> {
        Ok(Self {
            terminal: Terminal::open()?,
            context: Context { home, settings, has_releases: false },
            menus: None,
        })
    }

    /// As the player may have changed them since.
    pub fn settings(&self) -> &Settings {
        &self.context.settings
    }

    pub async fn menu(&mut self) -> Result<Choice, Quit> {
        let (mut main, mut solo) = self.menus.take().unwrap_or_default();
        loop {
            let choice = match self.run(&mut main).await? {
                Item::Host => Some(Choice::Host),
                Item::Join => Some(Choice::Join),
                Item::Watch => Some(Choice::Watch),
                Item::Solo => self.run(&mut solo).await?.map(Choice::Solo),
                Item::Settings => self.run(&mut SettingsScreen::default()).await.map(|()| None)?,
                Item::Help => self.run(&mut Help).await.map(|()| None)?,
                Item::Quit => Some(Choice::Quit),
            };
            if let Some(choice) = choice {
                self.menus = Some((main, solo));
                return Ok(choice);
            }
        }
    }

    /// Returns what it found, in one line.
    pub async fn doctor(&mut self) -> Result<&'static str, Quit> {
        let mut doctor = Doctor::default();
        self.run(&mut doctor).await?;
        Ok(doctor.verdict(&self.context).0)
    }

    pub async fn tell(&mut self, title: &str, text: &str) -> Result<(), Quit> {
        self.run(&mut Notice { title, text }).await
    }

    /// Shows a line until `work` is done.
    pub async fn wait_for<T>(&mut self, text: &str, work: impl Future<Output = T>) -> Result<T, Quit> {
        let mut work = std::pin::pin!(work);
        loop {
            self.paint(false, |canvas, _| canvas.status(canvas.line(text, Tone::Plain), ""))?;
            tokio::select! {
                done = &mut work => return Ok(done),
                input = self.next_input() => drop(input?),
            }
        }
    }

    /// Plays or watches in a room until the player quits, or the server ends it with the given failure.
    pub async fn visit(&mut self, session: Session) -> Result<Option<Failure>, Quit> {
        Ok(self.run_room(session, Occasion::Guest, |client, _| client.failure().cloned()).await?.err())
    }

    /// Runs until the host quits. They may leave the room meanwhile, and `enter` it again.
    pub async fn host(
        &mut self,
        hosting: Hosting,
        mut enter: impl AsyncFnMut() -> Result<Session, ConnectError>,
    ) -> Result<(), Quit> {
        let hosting = Rc::new(hosting);
        loop {
            let ended = match enter().await {
                Ok(session) => {
                    let failure = |client: &Client, _: &Context| client.failure().map(Failure::to_string);
                    self.run_room(session, Occasion::Host(hosting.clone()), failure).await?
                }
                Err(error) => Err(error.to_string()),
            };
            if ended == Ok(Departure::Quit) || !self.run(&mut Serving::new(&hosting, ended.err())).await? {
                return Ok(());
            }
        }
    }

    /// Plays one solo game and shows its result. Returns whether the player wants another.
    pub async fn solo(&mut self, session: Session, mode: Mode) -> Result<bool, Quit> {
        let result = |client: &Client, context: &Context| {
            let me = client.me()?;
            // Against several bots the run is over when the player is out, though the round goes on.
            let has_ended = matches!(client.stage(), Stage::Result { .. });
            let place = client.seat(me)?.place.filter(|&place| has_ended || place > 1)?;
            let won =
                client.outcome().is_some_and(|outcome| outcome.winners().any(|winner| winner.player == me));
            Some(SoloResult::new(
                mode,
                client.board(me)?.into_owned(),
                client.game()?.tick(),
                (place, won),
                &context.home,
            ))
        };
        match self.run_room(session, Occasion::Solo(mode), result).await? {
            Ok(departure) => Ok(departure == Departure::Restart),
            Err(mut result) => self.run(&mut result).await,
        }
    }

    async fn run<S: Screen>(&mut self, screen: &mut S) -> Result<S::Answer, Quit> {
        loop {
            self.paint(screen.is_typing(), |canvas, context| screen.draw(canvas, context))?;
            let input = self.next_input().await?;
            if let Some(answer) = screen.handle(&input, &mut self.context) {
                return Ok(answer);
            }
        }
    }

    /// Runs until the player departs, or else until `ending` finds something.
    async fn run_room<T>(
        &mut self,
        mut session: Session,
        occasion: Occasion,
        ending: impl Fn(&Client, &Context) -> Option<T>,
    ) -> Result<Result<Departure, T>, Quit> {
        let mut screen = RoomScreen::new(session.room().clone(), occasion);
        let departure = loop {
            let now = session.now();
            if screen.update(&mut session.client, &self.context, now) && self.context.settings.bell {
                self.terminal.ring_bell();
            }
            if let Some(ended) = ending(&session.client, &self.context) {
                return Ok(Err(ended));
            }
            session.send();
            self.paint(screen.is_typing(), |canvas, context| screen.draw(canvas, &session.client, context))?;

            let deadline = screen.deadline(&session.client, now);
            let input = tokio::select! {
                input = self.next_input() => input,
                () = session.step(deadline) => continue,
            };
            let now = session.now();
            session.client.advance(now);
            match input.map(|input| screen.handle(&input, &mut session.client, &mut self.context, now)) {
                Ok(None) => {}
                Ok(Some(departure)) => break Ok(Ok(departure)),
                Err(Quit::Interrupted) => break Err(Quit::Interrupted),
                // Not the player's choice, so the seat is left for them to come back to.
                Err(Quit::Terminated) => return Err(Quit::Terminated),
            }
        };
        session.leave().await;
        departure
    }

    async fn next_input(&mut self) -> Result<Input, Quit> {
        let input = self.terminal.next().await;
        self.context.has_releases = self.terminal.has_releases();
        input
    }

    fn paint(&mut self, is_typing: bool, draw: impl FnOnce(&mut Canvas<'_>, &Context)) -> io::Result<()> {
        let theme = Theme::named(self.context.settings.theme);
        self.terminal
            .paint(is_typing, |buffer| Canvas::fill(buffer, theme, |canvas| draw(canvas, &self.context)))
    }
}

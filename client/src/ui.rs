//! Runs screens on the terminal.

mod replays;
mod room;
mod search;

use std::io;

pub use self::search::Search;
use crate::draw::{Canvas, OwnWell, Theme, Tone};
use crate::home::{Home, Settings};
use crate::screens::{
    Choice, Context, Doctor, Help, Item, MainMenu, Notice, Screen, SettingsScreen, SoloMenu,
};
use crate::terminal::{Input, Quit, Terminal};

/// Holds the terminal until it is dropped.
pub struct Ui {
    terminal: Terminal,
    context: Context,
    /// Kept between games, so that each opens where it was left.
    menus: Option<(MainMenu, SoloMenu)>,
    /// Of the frame on show.
    own_well: Option<(OwnWell, Theme)>,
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
            own_well: None,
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
                Item::Replays => self.browse_replays().await.map(|()| None)?,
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

    async fn run<S: Screen>(&mut self, screen: &mut S) -> Result<S::Answer, Quit> {
        loop {
            self.paint(screen.is_typing(), |canvas, context| screen.draw(canvas, context))?;
            let input = self.next_input().await?;
            if let Some(answer) = screen.handle(&input, &mut self.context) {
                return Ok(answer);
            }
        }
    }

    async fn next_input(&mut self) -> Result<Input, Quit> {
        let input = self.terminal.next().await;
        self.context.has_releases = self.terminal.has_releases();
        input
    }

    fn paint(&mut self, is_typing: bool, draw: impl FnOnce(&mut Canvas<'_>, &Context)) -> io::Result<()> {
        let theme = Theme::named(self.context.settings.theme);
        self.terminal.paint(is_typing, |buffer| {
            let own_well = Canvas::fill(buffer, theme, |canvas| draw(canvas, &self.context));
            self.own_well = own_well.map(|well| (well, theme));
        })
    }
}

//! The loops that run screens on the terminal, and do the work on files and sockets that screens ask for.

mod host;
mod passwords;
mod practice;
mod replays;
mod room;
mod search;
mod settings;
mod solo;

use std::io;

use linefeud_client_logic::private::Setup;
use tokio::time::{Instant, sleep_until};

pub use self::host::{HostedServer, host_server};
pub use self::passwords::follow_invite;
pub use self::practice::practise;
pub use self::search::Search;
use crate::draw::{Canvas, OwnWell, Theme, ThemeName, Tone};
use crate::home::{Home, Settings};
use crate::input::{Input, KeyUse};
use crate::screens::{
    Choice, Context, Doctor, Help, MainMenu, MainMenuItem, Notice, Screen, SoloItem, SoloMenu,
};
use crate::terminal::{Quit, Terminal, auto_theme, terminal_name};

/// The user interface, which holds the terminal until it is dropped.
pub struct Ui {
    terminal: Terminal,
    /// Screens count their time from here.
    opened: Instant,
    home: Home,
    context: Context,
    /// The settings as they were last read or saved.
    saved_settings: Settings,
    /// The menus are kept between games, so that each opens where it was left.
    menus: Option<(MainMenu, SoloMenu)>,
    /// The player's well in the frame on show, and the theme that it was drawn in.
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
            opened: Instant::now(),
            home,
            saved_settings: settings.clone(),
            context: Context { settings, has_releases: false },
            menus: None,
            own_well: None,
        })
    }

    /// The settings in force, which the player may have changed since [`Self::open`].
    pub fn settings(&self) -> &Settings {
        &self.context.settings
    }

    pub async fn menu(&mut self) -> Result<Choice, Quit> {
        if self.menus.is_none() && self.context.settings.name.is_none() {
            self.ask_for_name().await?;
        }
        let (mut main, mut solo) = self.menus.take().unwrap_or_default();
        loop {
            let choice = match self.run(&mut main).await? {
                MainMenuItem::Host => Some(Choice::Host),
                MainMenuItem::Join => Some(Choice::Join),
                MainMenuItem::Watch => Some(Choice::Watch),
                MainMenuItem::Solo => match self.run(&mut solo).await?.chosen() {
                    Some(SoloItem::Game(game)) => Some(Choice::Solo(game.into())),
                    Some(SoloItem::Practice) => {
                        practise(self, Setup::default(), None).await.map(|()| None)?
                    }
                    None => None,
                },
                MainMenuItem::Replays => self.browse_replays().await.map(|()| None)?,
                MainMenuItem::Settings => self.edit_settings().await.map(|()| None)?,
                MainMenuItem::Help => self.run(&mut Help).await.map(|()| None)?,
                MainMenuItem::Quit => Some(Choice::Quit),
            };
            if let Some(choice) = choice {
                self.menus = Some((main, solo));
                return Ok(choice);
            }
        }
    }

    /// Shows what this terminal can do, and returns the verdict in one line.
    pub async fn doctor(&mut self) -> Result<&'static str, Quit> {
        let mut doctor = Doctor::new(terminal_name(), auto_theme());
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
            self.paint(KeyUse::Menu, |canvas, _| canvas.status(canvas.line(text, Tone::Plain), ""))?;
            tokio::select! {
                done = &mut work => return Ok(done),
                input = self.next_input() => drop(input?),
            }
        }
    }

    /// Runs a screen until it answers.
    async fn run<S: Screen>(&mut self, screen: &mut S) -> Result<S::Answer, Quit> {
        loop {
            if let Some(answer) = self.step(screen).await? {
                return Ok(answer);
            }
        }
    }

    /// Draws a screen, and hands it the next input unless its deadline comes first.
    async fn step<S: Screen>(&mut self, screen: &mut S) -> Result<Option<S::Answer>, Quit> {
        screen.update(&self.context, self.opened.elapsed());
        self.paint(screen.key_use(), |canvas, context| screen.draw(canvas, context))?;
        let (opened, deadline) = (self.opened, screen.deadline());
        let input = tokio::select! {
            biased;
            input = self.next_input() => input?,
            () = sleep_until(opened + deadline.unwrap_or_default()), if deadline.is_some() => return Ok(None),
        };
        Ok(screen.handle_at(&input, &self.context, self.opened.elapsed()))
    }

    async fn next_input(&mut self) -> Result<Input, Quit> {
        let input = self.terminal.next(&self.context.settings.keys).await;
        self.context.has_releases = self.terminal.has_releases();
        input
    }

    fn paint(&mut self, key_use: KeyUse, draw: impl FnOnce(&mut Canvas<'_>, &Context)) -> io::Result<()> {
        let theme = Theme::named(match self.context.settings.theme {
            ThemeName::Auto => auto_theme(),
            chosen => chosen,
        });
        let warning = self.terminal.quit_guard.warning().map(str::to_owned);
        self.terminal.paint(key_use, |buffer| {
            let own_well = Canvas::fill(buffer, theme, |canvas| {
                draw(canvas, &self.context);
                if let Some(cost) = warning {
                    let text = format!("{cost} Press Ctrl-C again to quit, or any other key to stay.");
                    canvas.dialog("Are you sure?", canvas.wrapped(&text, Tone::Warning, 44));
                }
            });
            self.own_well = own_well.map(|well| (well, theme));
        })
    }
}

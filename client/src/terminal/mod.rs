//! The crossterm shell: keys and signals in, cells out.

mod environment;
mod modes;
mod painter;
mod pen;
mod quit_guard;
mod reading;
mod secret_line;
mod signals;

use std::io::{self, IsTerminal};

use linefeud_client_logic::private::Bindings;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Position, Rect};

pub(crate) use self::environment::{auto_theme, terminal_name};
use self::painter::Painter;
pub(crate) use self::quit_guard::QuitGuard;
use self::reading::{Event, KeyEvent, Reader};
pub use self::secret_line::ask_for_secret;
use self::signals::{Request, Signals};
use crate::draw::Canvas;
use crate::input::{Input, KeyUse};

/// Why the program must end, whichever screen is up.
#[derive(Debug, thiserror::Error)]
pub enum Quit {
    /// The player chose to quit, with Ctrl-C.
    #[error("interrupted")]
    Interrupted,
    /// A signal came, or the terminal closed. The player may well come back.
    #[error("terminated")]
    Terminated,
}

impl From<io::Error> for Quit {
    fn from(_: io::Error) -> Self {
        Self::Terminated
    }
}

pub(crate) struct Terminal {
    reader: Reader,
    signals: Signals,
    painter: Painter,
    /// What the frame on show uses keys for.
    key_use: KeyUse,
    pub(crate) quit_guard: QuitGuard,
}

impl Terminal {
    pub(crate) fn is_present() -> bool {
        io::stdin().is_terminal()
            && io::stdout().is_terminal()
            && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
    }

    pub(crate) fn open() -> io::Result<Self> {
        let (signals, painter) = (Signals::listen()?, Painter::default());
        let mut terminal = Self {
            reader: Reader::open()?,
            signals,
            painter,
            key_use: KeyUse::Menu,
            quit_guard: QuitGuard::default(),
        };
        terminal.set_up()?;
        Ok(terminal)
    }

    /// Whether a real release has arrived. Nothing else proves that more will.
    pub(crate) fn has_releases(&self) -> bool {
        self.reader.has_releases()
    }

    /// The area that the next frame is drawn in.
    pub(crate) fn window(&self) -> Rect {
        self.painter.area()
    }

    pub(crate) fn ring_bell(&mut self) {
        self.painter.ring_bell();
    }

    /// Puts text on the clipboard. A terminal may ignore this, as the old Windows console does.
    pub(crate) fn copy(&mut self, text: &str) {
        self.painter.copy(text).ok();
    }

    pub(crate) fn paint(&mut self, key_use: KeyUse, draw: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        self.key_use = key_use;
        modes::ask_for_releases(key_use != KeyUse::Typing);
        self.painter.paint(&mut io::stdout().lock(), draw)
    }

    pub(crate) fn touch_up(&mut self, draw: impl FnOnce(&mut Buffer) -> Vec<Position>) -> io::Result<()> {
        self.painter.touch_up(&mut io::stdout().lock(), draw)
    }

    /// Waits for the next input. It is cancel-safe.
    pub(crate) async fn next(&mut self, bindings: &Bindings) -> Result<Input, Quit> {
        tokio::select! {
            biased;
            request = self.signals.next() => self.obey(request),
            event = self.reader.next((self.key_use, bindings)) => match event? {
                Event::Key(event) => self.read_key(event),
                Event::Paste(text) => Ok(Input::Paste(text)),
                Event::FocusLost => Ok(Input::KeysLost),
                Event::Resized => self.resize(),
            },
        }
    }

    fn read_key(&mut self, event: KeyEvent) -> Result<Input, Quit> {
        let is_held_back = self.quit_guard.holds_back(event);
        match event.command() {
            Some('c') if is_held_back => Ok(Input::KeysLost),
            Some('c') => self.obey(Request::Interrupt),
            Some('z') => self.obey(Request::Suspend),
            Some('l') => self.set_up().map(|()| Input::Resized).map_err(Quit::from),
            _ => Ok(Input::Key(event.stroke)),
        }
    }

    fn resize(&mut self) -> Result<Input, Quit> {
        let (columns, rows) = window_size();
        self.painter.reset((columns, rows))?;
        Ok(if Canvas::fits(columns, rows) { Input::Resized } else { Input::Shrunk })
    }

    fn obey(&mut self, request: Request) -> Result<Input, Quit> {
        match request {
            Request::Interrupt => return Err(Quit::Interrupted),
            Request::Terminate => return Err(Quit::Terminated),
            Request::Suspend => {
                modes::restore();
                signals::suspend()?;
            }
            Request::Resize => return self.resize(),
            Request::Continue => {}
        }
        self.reader.release_all();
        self.set_up()?;
        Ok(Input::KeysLost)
    }

    fn set_up(&mut self) -> io::Result<()> {
        // After a stop that could not be caught, the shell has changed the modes behind our back.
        modes::restore();
        modes::set_up()?;
        modes::ask_for_releases(true);
        self.painter.reset(window_size())
    }
}

fn window_size() -> (u16, u16) {
    // A window of no size is an error to crossterm.
    crossterm::terminal::size().unwrap_or_default()
}

impl Drop for Terminal {
    fn drop(&mut self) {
        modes::restore();
    }
}

//! The crossterm shell: keys and signals in, cells out.

mod environment;
mod escapes;
mod keystrokes;
mod modes;
mod painter;
mod pen;
mod secret_line;
mod signals;

use std::io::{self, IsTerminal};
use std::time::Duration;

use crossterm::event::{Event, KeyEvent, KeyModifiers};
use linefeud_client_logic::private::{Key, KeyPhase};

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use tokio::sync::mpsc;
use tokio::time::{Instant, Interval, interval, sleep_until};

pub(crate) use self::environment::{auto_theme, terminal_name};
use self::escapes::Escapes;
use self::keystrokes::keystroke;
use self::painter::Painter;
pub use self::secret_line::ask_for_secret;
use self::signals::{Request, Signals};
use crate::draw::Canvas;
use crate::input::Input;

const MAX_WAITING_EVENTS: usize = 256;
/// How often to check that the terminal is still there. It may close without a SIGHUP, under an idle screen.
const HANG_UP_CHECK: Duration = Duration::from_secs(5);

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
    events: mpsc::Receiver<io::Result<Event>>,
    signals: Signals,
    escapes: Escapes,
    escape_deadline: Instant,
    hang_up_check: Interval,
    painter: Painter,
    has_releases: bool,
}

impl Terminal {
    pub(crate) fn is_present() -> bool {
        io::stdin().is_terminal()
            && io::stdout().is_terminal()
            && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
    }

    pub(crate) fn open() -> io::Result<Self> {
        let (sender, events) = mpsc::channel(MAX_WAITING_EVENTS);
        let mut terminal = Self {
            events,
            signals: Signals::listen()?,
            escapes: Escapes::default(),
            escape_deadline: Instant::now(),
            hang_up_check: interval(HANG_UP_CHECK),
            painter: Painter::default(),
            has_releases: false,
        };
        terminal.set_up()?;
        // Reading has a thread of its own: crossterm blocks on half a sequence, and spins once the
        // terminal has closed.
        std::thread::spawn(move || while sender.blocking_send(crossterm::event::read()).is_ok() {});
        Ok(terminal)
    }

    /// Whether a real release has arrived. Nothing else proves that more will.
    pub(crate) fn has_releases(&self) -> bool {
        self.has_releases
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

    pub(crate) fn paint(&mut self, is_typing: bool, draw: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        modes::ask_for_releases(!is_typing);
        self.painter.paint(&mut io::stdout().lock(), draw)
    }

    pub(crate) fn touch_up(&mut self, draw: impl FnOnce(&mut Buffer) -> Vec<Position>) -> io::Result<()> {
        self.painter.touch_up(&mut io::stdout().lock(), draw)
    }

    /// Waits for the next input. It is cancel-safe.
    pub(crate) async fn next(&mut self) -> Result<Input, Quit> {
        loop {
            if let Some(event) = self.escapes.pop() {
                return self.read_key(event);
            }
            tokio::select! {
                biased;
                request = self.signals.next() => return self.obey(request),
                event = self.events.recv() => match event.ok_or(Quit::Terminated)?? {
                    Event::Key(event) => {
                        self.escapes.push(event);
                        self.escape_deadline = Instant::now() + escapes::PATIENCE;
                    }
                    Event::Paste(text) => return Ok(Input::Paste(text)),
                    Event::FocusLost => return Ok(Input::KeysLost),
                    Event::Resize(columns, rows) => {
                        self.painter.reset((columns, rows))?;
                        return Ok(if Canvas::fits(columns, rows) { Input::Resized } else { Input::Shrunk });
                    }
                    Event::FocusGained | Event::Mouse(_) => {}
                },
                () = sleep_until(self.escape_deadline), if self.escapes.is_waiting() => self.escapes.give_up(),
                _ = self.hang_up_check.tick() => if !io::stdin().is_terminal() {
                    return Err(Quit::Terminated);
                },
            }
        }
    }

    fn read_key(&mut self, event: KeyEvent) -> Result<Input, Quit> {
        let stroke = keystroke(event);
        self.has_releases |= stroke.phase == KeyPhase::Release;
        let is_command = event.modifiers.contains(KeyModifiers::CONTROL) && stroke.phase == KeyPhase::Press;
        match stroke.key {
            Key::Char('c') if is_command => self.obey(Request::Interrupt),
            Key::Char('z') if is_command => self.obey(Request::Suspend),
            Key::Char('l') if is_command => self.set_up().map(|()| Input::Resized).map_err(Quit::from),
            _ => Ok(Input::Key(stroke)),
        }
    }

    fn obey(&mut self, request: Request) -> Result<Input, Quit> {
        match request {
            Request::Interrupt => return Err(Quit::Interrupted),
            Request::Terminate => return Err(Quit::Terminated),
            Request::Suspend => {
                modes::restore();
                signals::suspend()?;
            }
            Request::Continue => {}
        }
        self.set_up()?;
        Ok(Input::KeysLost)
    }

    fn set_up(&mut self) -> io::Result<()> {
        // After a stop that could not be caught, the shell has changed the modes behind our back.
        modes::restore();
        modes::set_up()?;
        modes::ask_for_releases(true);
        // A window of no size is an error to crossterm.
        self.painter.reset(crossterm::terminal::size().unwrap_or_default())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        modes::restore();
    }
}

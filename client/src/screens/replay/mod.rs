//! Views a replay on the spectator's screen.

mod fumen;
mod list;
mod takeover;
mod transport;
mod view;

use std::time::Duration;

use linefeud_client_logic::private::{Control, Key, KeyPhase};
use linefeud_protocol::PlayerId;
use linefeud_protocol::replay::{Moment, Playback};

pub(crate) use self::list::ReplayList;
use self::takeover::Takeover;
use self::transport::Transport;
use super::Context;
use super::camera::Camera;
use super::widgets::pressed;
use crate::terminal::Input;

const SEEK_TICKS: u32 = 5 * 60;

/// What covers the boards.
enum Page {
    Keys,
    Result,
    Fumen(String),
}

pub(crate) struct ReplayScreen {
    transport: Transport,
    camera: Camera,
    page: Option<Page>,
    takeover: Option<Takeover>,
    /// Text for the clipboard, until the shell takes it.
    pub(crate) copied: Option<String>,
}

impl ReplayScreen {
    pub(crate) fn new(playback: Playback) -> Self {
        Self {
            transport: Transport::new(playback),
            camera: Camera::default(),
            page: None,
            takeover: None,
            copied: None,
        }
    }

    /// Returns whether the viewer wants to leave.
    pub(crate) fn handle(&mut self, input: &Input, context: &Context) -> bool {
        if self.takeover.is_some() {
            self.play(input, context);
            return false;
        }
        let (Some(key), Input::Key(stroke)) = (pressed(input), input) else { return false };
        let is_help = context.settings.keys.control(*stroke) == Some(Control::Help);
        if self.page.take().is_some() && (is_help || matches!(key, Key::Esc | Key::Enter)) {
            return false;
        }
        let (lock, tick) =
            (Moment::Lock { board: self.board_in_view() as u8 }, self.transport.playback.tick());
        match key {
            _ if is_help => self.open(Page::Keys),
            Key::Esc | Key::Char('q') => return true,
            Key::Char(' ') => self.transport.toggle(),
            Key::Up => self.transport.change_speed(1),
            Key::Down => self.transport.change_speed(-1),
            Key::Left => self.transport.seek(tick.back(SEEK_TICKS)),
            Key::Right => self.transport.seek(tick + SEEK_TICKS),
            Key::Char(digit @ '0'..='9') => self.transport.seek_tenths(u32::from(digit) - u32::from('0')),
            Key::Home => self.transport.seek_tenths(0),
            Key::End => self.transport.seek_tenths(10),
            Key::Char(key @ (',' | '.')) => self.step(lock, key == '.'),
            Key::Char(key @ ('b' | 'n')) => self.transport.jump(key == 'n'),
            Key::Tab => self.pan(0, 1),
            Key::BackTab => self.pan(0, -1),
            Key::Char('s') => self.pan(1, 1),
            Key::Char('d') => self.camera = Camera::default(),
            Key::Enter => self.open(Page::Result),
            Key::Char('t') => self.take_over(self.board_in_view()),
            Key::Char('f') => self.export(),
            _ => {}
        }
        false
    }

    /// Lets time pass.
    pub(crate) fn update(&mut self, context: &Context, now: Duration) {
        if self.transport.advance(now) {
            self.page = Some(Page::Result);
        }
        if let Some(takeover) = &mut self.takeover {
            takeover.update(&context.settings.handling, now);
            self.transport.seek(takeover.game().tick());
        }
    }

    /// When the screen next changes by itself.
    pub(crate) fn deadline(&self) -> Option<Duration> {
        self.takeover.as_ref().map_or_else(|| self.transport.deadline(), Takeover::deadline)
    }

    fn play(&mut self, input: &Input, context: &Context) {
        let Some(takeover) = &mut self.takeover else { return };
        let (board, from) = (takeover.board, takeover.from);
        let is_restart = matches!(input, Input::Key(stroke)
            if stroke.phase == KeyPhase::Press && context.settings.keys.control(*stroke) == Some(Control::Restart));
        if is_restart || pressed(input) == Some(Key::Esc) {
            self.takeover = None;
            self.transport.seek(from);
            if is_restart {
                self.take_over(board);
            }
        } else {
            takeover.handle(input, context);
        }
    }

    fn open(&mut self, page: Page) {
        self.transport.pause();
        self.page = Some(page);
    }

    fn players(&self) -> Vec<PlayerId> {
        self.transport.playback.header().round.entrants.iter().map(|entrant| entrant.player).collect()
    }

    /// The first in focus, by its place among the entrants.
    fn board_in_view(&self) -> usize {
        let focus = self.camera.focus(self.transport.playback.director().commentary());
        self.players().iter().position(|player| focus.first() == Some(player)).unwrap_or(0)
    }

    fn pan(&mut self, slot: usize, step: i8) {
        self.camera.pan(slot, step, &self.players(), self.transport.playback.director().commentary());
    }

    fn step(&mut self, lock: Moment, is_forward: bool) {
        // Or the director could cut away between two steps.
        self.pan(0, 0);
        self.transport.step(lock, is_forward);
    }

    fn take_over(&mut self, board: usize) {
        self.transport.pause();
        self.takeover = Takeover::new(&self.transport.playback, board, self.transport.now);
    }

    fn export(&mut self) {
        self.copied = self.transport.playback.games().nth(self.board_in_view()).map(fumen::export);
        if let Some(fumen) = self.copied.clone() {
            self.open(Page::Fumen(fumen));
        }
    }
}

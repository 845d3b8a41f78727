//! Views a replay on the spectator's screen.

mod controls;
mod fumen;
mod list;
mod takeover;
mod view;

use std::time::Duration;

use linefeud_client_logic::private::{Control, Key, KeyPhase};
use linefeud_protocol::PlayerId;
use linefeud_protocol::replay::{Moment, Playback};

use self::controls::PlaybackControls;
pub(crate) use self::list::ReplayList;
use self::takeover::Takeover;
use super::camera::Camera;
use super::screen::Context;
use super::widgets::pressed;
use crate::input::Input;

const SEEK_TICKS: u32 = 5 * 60;

/// A page that covers the boards.
enum Page {
    Keys,
    Result,
    Fumen(String),
}

pub(crate) enum ReplayAnswer {
    /// This text is to go on the clipboard, and the screen goes on.
    Copy(String),
    Leave,
}

pub(crate) struct ReplayScreen {
    controls: PlaybackControls,
    camera: Camera,
    page: Option<Page>,
    takeover: Option<Takeover>,
}

impl ReplayScreen {
    pub(crate) fn new(playback: Playback) -> Self {
        Self {
            controls: PlaybackControls::new(playback),
            camera: Camera::default(),
            page: None,
            takeover: None,
        }
    }

    pub(crate) fn handle(&mut self, input: &Input, context: &Context) -> Option<ReplayAnswer> {
        if self.takeover.is_some() {
            self.play(input, context);
            return None;
        }
        let (Some(key), Input::Key(stroke)) = (pressed(input), input) else { return None };
        let is_help = context.settings.keys.control(*stroke) == Some(Control::Help);
        if self.page.take().is_some() && (is_help || matches!(key, Key::Esc | Key::Enter)) {
            return None;
        }
        let (lock, tick) =
            (Moment::Lock { board: self.board_in_view() as u8 }, self.controls.playback.tick());
        match key {
            _ if is_help => self.open(Page::Keys),
            Key::Esc | Key::Char('q') => return Some(ReplayAnswer::Leave),
            Key::Char(' ') => self.controls.toggle(),
            Key::Up => self.controls.change_speed(1),
            Key::Down => self.controls.change_speed(-1),
            Key::Left => self.controls.seek(tick.back(SEEK_TICKS)),
            Key::Right => self.controls.seek(tick + SEEK_TICKS),
            Key::Char(digit @ '0'..='9') => self.controls.seek_tenths(u32::from(digit) - u32::from('0')),
            Key::Home => self.controls.seek_tenths(0),
            Key::End => self.controls.seek_tenths(10),
            Key::Char(key @ (',' | '.')) => self.step(lock, key == '.'),
            Key::Char(key @ ('b' | 'n')) => self.controls.jump(key == 'n'),
            Key::Tab => self.pan(0, 1),
            Key::BackTab => self.pan(0, -1),
            Key::Char('s') => self.pan(1, 1),
            Key::Char('d') => self.camera = Camera::default(),
            Key::Enter => self.open(Page::Result),
            Key::Char('t') => self.take_over(self.board_in_view()),
            Key::Char('f') => return self.export().map(ReplayAnswer::Copy),
            _ => {}
        }
        None
    }

    /// Lets time pass for the replay, or for the board that has been taken over.
    pub(crate) fn update(&mut self, context: &Context, now: Duration) {
        if self.controls.advance(now) {
            self.page = Some(Page::Result);
        }
        if let Some(takeover) = &mut self.takeover {
            takeover.update(&context.settings.handling, now);
            self.controls.seek(takeover.game().tick());
        }
    }

    /// The time at which the screen next changes by itself.
    pub(crate) fn deadline(&self) -> Option<Duration> {
        self.takeover.as_ref().map_or_else(|| self.controls.deadline(), Takeover::deadline)
    }

    fn play(&mut self, input: &Input, context: &Context) {
        let Some(takeover) = &mut self.takeover else { return };
        let (board, from) = (takeover.board, takeover.from);
        let is_restart = matches!(input, Input::Key(stroke)
            if stroke.phase == KeyPhase::Press && context.settings.keys.control(*stroke) == Some(Control::Restart));
        if is_restart || pressed(input) == Some(Key::Esc) {
            self.takeover = None;
            self.controls.seek(from);
            if is_restart {
                self.take_over(board);
            }
        } else {
            takeover.handle(input, context);
        }
    }

    fn open(&mut self, page: Page) {
        self.controls.pause();
        self.page = Some(page);
    }

    fn players(&self) -> Vec<PlayerId> {
        self.controls.playback.header().round.entrants.iter().map(|entrant| entrant.player).collect()
    }

    /// The index among the entrants of the first board in focus.
    fn board_in_view(&self) -> usize {
        let focus = self.camera.focus(self.controls.playback.director().commentary());
        self.players().iter().position(|player| focus.first() == Some(player)).unwrap_or(0)
    }

    fn pan(&mut self, slot: usize, step: i8) {
        self.camera.pan(slot, step, &self.players(), self.controls.playback.director().commentary());
    }

    fn step(&mut self, lock: Moment, is_forward: bool) {
        // The camera is pinned, or the director could cut away between two steps.
        self.pan(0, 0);
        self.controls.step(lock, is_forward);
    }

    fn take_over(&mut self, board: usize) {
        self.controls.pause();
        self.takeover = Takeover::new(&self.controls.playback, board, self.controls.now);
    }

    /// Shows the board in view as a fumen, and returns that.
    fn export(&mut self) -> Option<String> {
        let fumen = self.controls.playback.games().nth(self.board_in_view()).map(fumen::export)?;
        self.open(Page::Fumen(fumen.clone()));
        Some(fumen)
    }
}

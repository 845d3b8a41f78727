//! Views a replay on the spectator's screen.

mod list;
mod view;

use std::time::Duration;

use linefeud_client_logic::private::{Control, Key, ReplayRequest, ReplayViewer};
use linefeud_protocol::replay::Playback;

pub(crate) use self::list::ReplayList;
use super::screen::Context;
use super::widgets::pressed;
use crate::input::Input;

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
    viewer: ReplayViewer,
    page: Option<Page>,
}

impl ReplayScreen {
    pub(crate) fn new(playback: Playback) -> Self {
        Self { viewer: ReplayViewer::new(playback, rand::random(), Duration::ZERO), page: None }
    }

    pub(crate) fn handle(&mut self, input: &Input, context: &Context) -> Option<ReplayAnswer> {
        match *input {
            Input::Key(stroke) if self.viewer.is_taken_over() => self.viewer.play(stroke, context.keyboard()),
            Input::Key(stroke) => {
                return self
                    .press(pressed(input)?, context.settings.keys.control(stroke) == Some(Control::Help));
            }
            Input::KeysLost => self.viewer.release_all(),
            Input::Paste(_) | Input::Resized | Input::Shrunk => {}
        }
        None
    }

    /// Lets time pass for the replay, or for the board that has been taken over.
    pub(crate) fn update(&mut self, context: &Context, now: Duration) {
        if self.viewer.update(&context.settings.handling, now) {
            self.page = Some(Page::Result);
        }
    }

    /// The time at which the screen next changes by itself.
    pub(crate) fn deadline(&self) -> Option<Duration> {
        self.viewer.deadline()
    }

    fn press(&mut self, key: Key, is_help: bool) -> Option<ReplayAnswer> {
        if self.page.take().is_some() && (is_help || matches!(key, Key::Esc | Key::Enter)) {
            return None;
        }
        if is_help {
            self.viewer.controls.pause();
            self.page = Some(Page::Keys);
            return None;
        }
        match self.viewer.press(key)? {
            ReplayRequest::Leave => Some(ReplayAnswer::Leave),
            ReplayRequest::Result => {
                self.page = Some(Page::Result);
                None
            }
            ReplayRequest::Fumen(fumen) => {
                self.page = Some(Page::Fumen(fumen.clone()));
                Some(ReplayAnswer::Copy(fumen))
            }
        }
    }
}

//! The last round's replay, as it is watched or saved from inside a room.

use std::path::PathBuf;
use std::time::Duration;

use linefeud_client_logic::private::{ClientExt, Phrase};
use linefeud_client_logic::{Client, NoReplay};
use linefeud_protocol::replay::{Playback, Replay};

use crate::draw::{Canvas, Tone};
use crate::input::Input;
use crate::screens::replay::{ReplayAnswer, ReplayScreen};
use crate::screens::screen::Context;

const NOTICE_SHOWN_FOR: Duration = Duration::from_secs(3);

/// The screen of a replay, on the room's clock.
pub(super) struct OpenReplay {
    screen: Box<ReplayScreen>,
    opened: Duration,
}

impl OpenReplay {
    pub(super) fn open(fetched: Result<&Replay, &NoReplay>, now: Duration) -> Result<Self, ReplayNotice> {
        let playback = fetched
            .map_err(NoReplay::to_string)
            .and_then(|replay| Playback::new(replay.clone()).map_err(|why| why.to_string()));
        match playback {
            Ok(playback) => Ok(Self { screen: Box::new(ReplayScreen::new(playback)), opened: now }),
            Err(why) => Err(ReplayNotice::new((format!("There is no replay: {why}"), Tone::Bad), now)),
        }
    }

    pub(super) fn handle(&mut self, input: &Input, context: &Context, now: Duration) -> Option<ReplayAnswer> {
        self.update(context, now);
        self.screen.handle(input, context)
    }

    pub(super) fn update(&mut self, context: &Context, now: Duration) {
        self.screen.update(context, now - self.opened);
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        self.screen.deadline().map(|deadline| self.opened + deadline)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, context: &Context) {
        self.screen.draw(canvas, context);
    }
}

/// Says for a few seconds what came of asking for the replay.
pub(super) struct ReplayNotice {
    pub(super) text: Phrase,
    pub(super) shown_until: Duration,
}

impl ReplayNotice {
    fn new(text: Phrase, now: Duration) -> Self {
        Self { text, shown_until: now + NOTICE_SHOWN_FOR }
    }

    /// `saved` is the file's path or why there is no file. The path goes in the chat, where it stays.
    pub(super) fn of_saving(saved: Result<PathBuf, String>, client: &mut Client, now: Duration) -> Self {
        let text = match saved {
            Ok(path) => {
                client.note(&format!("Saved as {}", path.display()));
                ("Replay saved: open it under Replays in the main menu".to_owned(), Tone::Good)
            }
            Err(why) => (format!("No replay is saved: {why}"), Tone::Bad),
        };
        Self::new(text, now)
    }
}

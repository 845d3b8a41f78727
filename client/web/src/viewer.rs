//! The page's replay viewer.

use std::time::Duration;

use linefeud_client_logic::private::{
    Button, Control, Key, KeyPhase, Keystroke, REPLAY_KEYS, ReplayRequest, ReplayViewer, SPEEDS, words,
};
use linefeud_core::Tick;
use linefeud_protocol::PlayerId;
use linefeud_protocol::replay::{BadReplay, Playback, Replay};
use serde::Serialize;
use tsify::Tsify;

use crate::boards::{BoardChanges, Boards, Ranking, Shot};
use crate::keys::{KeyEvent, KeyReader, KeySettings};
use crate::scoresheet::Scoresheet;
use crate::text::Text;

/// A panel that covers the boards.
#[derive(PartialEq)]
enum Page {
    Keys,
    Result,
    Fumen(String),
}

pub(crate) struct Viewer {
    replay: ReplayViewer,
    settings: KeySettings,
    reader: KeyReader,
    boards: Boards,
    page: Option<Page>,
    has_motion: bool,
    is_closed: bool,
}

#[derive(PartialEq, Serialize, Tsify)]
pub(crate) struct ViewerView {
    /// The room, the round's number there, and when it ended, in seconds since 1970.
    origin: (String, u32, u32),
    /// The position and the length, in ticks.
    ticks: (u32, u32),
    time: String,
    is_paused: bool,
    speed: &'static str,
    /// The name on the board that can be taken over, which is the first in focus unless it is out.
    in_view: Option<String>,
    takeover: Option<Text>,
    ranking: Option<Ranking>,
    page: Option<PageView>,
    is_closed: bool,
}

#[derive(PartialEq, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum PageView {
    Keys { keys: Vec<(&'static str, &'static str)> },
    Result { scores: Scoresheet },
    Fumen { fumen: String },
}

impl Viewer {
    pub(crate) fn open(
        file: &[u8],
        settings: KeySettings,
        has_motion: bool,
        seed: u64,
        now: Duration,
    ) -> Result<Self, BadReplay> {
        let replay = ReplayViewer::new(Playback::new(Replay::decode(file)?)?, seed, now);
        let (reader, boards) = Default::default();
        Ok(Self { replay, settings, reader, boards, page: None, has_motion, is_closed: false })
    }

    /// Lets time pass, and returns whether the boards move on by themselves.
    pub(crate) fn update(&mut self, now: Duration) -> bool {
        if self.replay.update(self.settings.keyboard().handling, now) {
            self.page = Some(Page::Result);
        }
        self.replay.deadline().is_some()
    }

    /// Returns whether the key was taken.
    pub(crate) fn key(&mut self, event: &KeyEvent) -> bool {
        let Some(stroke) = self.reader.read(event, self.settings.bindings()) else { return false };
        let control = self.settings.bindings().control(stroke);
        if self.replay.is_taken_over() {
            self.replay.play(stroke, self.settings.keyboard());
            return control.is_some() || stroke.key == Key::Esc;
        }
        match stroke.phase {
            KeyPhase::Press if control == Some(Control::Help) => self.toggle_keys(),
            KeyPhase::Press if stroke.key == Key::Tab && event.shift_key => self.press(Key::BackTab),
            KeyPhase::Press => self.press(stroke.key),
            KeyPhase::Repeat if stroke.key.steps() => self.press(stroke.key),
            KeyPhase::Repeat | KeyPhase::Release => {}
        }
        // The function keys stay the browser's.
        !matches!(stroke.key, Key::F(2..) | Key::Other(_))
    }

    /// Does what this key does.
    pub(crate) fn press(&mut self, key: Key) {
        if self.replay.is_taken_over() {
            return self.replay.play(Keystroke::press(key), self.settings.keyboard());
        }
        if self.page.take().is_some() && matches!(key, Key::Esc | Key::Enter) {
            return;
        }
        match self.replay.press(key) {
            Some(ReplayRequest::Leave) => self.is_closed = true,
            Some(ReplayRequest::Result) => self.page = Some(Page::Result),
            Some(ReplayRequest::Fumen(fumen)) => self.page = Some(Page::Fumen(fumen)),
            None => {}
        }
    }

    pub(crate) fn push(&mut self, button: Button) {
        self.replay.push(button, self.settings.keyboard().handling);
    }

    pub(crate) fn toggle_keys(&mut self) {
        self.replay.controls.pause();
        self.page = (self.page != Some(Page::Keys)).then_some(Page::Keys);
    }

    pub(crate) fn try_again(&mut self) {
        self.replay.try_again();
    }

    pub(crate) fn release_all(&mut self) {
        self.replay.release_all();
    }

    pub(crate) fn seek(&mut self, tick: Tick) {
        self.page = None;
        self.replay.controls.seek(tick);
    }

    pub(crate) fn pick(&mut self, player: PlayerId) {
        self.replay.pick(player);
    }

    pub(crate) fn click_board(&mut self, slot: usize) {
        self.boards.player_in(slot).into_iter().for_each(|player| self.pick(player));
    }

    pub(crate) fn board_changes(&mut self) -> Option<BoardChanges> {
        self.boards.changes(&shot(&self.replay, self.has_motion))
    }

    pub(crate) fn view(&self) -> ViewerView {
        let (replay, playback) = (&self.replay, self.replay.playback());
        let (header, shot) = (playback.header(), shot(replay, self.has_motion));
        let in_view = shot.cards.get(replay.board_in_view()).filter(|card| card.view.end.is_none());
        ViewerView {
            origin: (header.room.to_string(), header.outcome.round, header.ended as u32),
            ticks: (playback.tick().0, playback.length().0),
            time: format!("{} / {}", words::minutes(playback.tick()), words::minutes(playback.length())),
            is_paused: replay.controls.is_paused(),
            speed: SPEEDS[replay.controls.speed()].1,
            in_view: in_view.map(|card| card.name.to_owned()),
            takeover: replay.takeover_status(str::to_owned).map(Text::from),
            ranking: Ranking::of(&shot),
            page: self.page.as_ref().map(|page| match page {
                Page::Keys => PageView::Keys { keys: REPLAY_KEYS.into() },
                Page::Result => PageView::Result {
                    scores: Scoresheet::of(&header.outcome, Some(playback.tallies()), None),
                },
                Page::Fumen(fumen) => PageView::Fumen { fumen: fumen.clone() },
            }),
            is_closed: self.is_closed,
        }
    }
}

fn shot(replay: &ReplayViewer, has_motion: bool) -> Shot<'_> {
    let commentary = replay.commentary();
    Shot {
        cards: replay.cards(has_motion),
        watched: (!replay.is_taken_over()).then(|| (commentary, replay.camera.focus(commentary))),
        tick: (!replay.controls.is_at_end()).then(|| replay.playback().tick()),
    }
}

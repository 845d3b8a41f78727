//! Views a replay, and lets the viewer play on from one of its boards.

mod cards;
mod controls;
mod takeover;

use std::time::Duration;

use linefeud_protocol::replay::{Moment, Playback};
use linefeud_protocol::{Commentary, PlayerId};

pub use self::controls::{PlaybackControls, SPEEDS};
pub use self::takeover::Takeover;
use crate::keys::{Button, Control, Handling, Key, KeyPhase, Keyboard, Keystroke};
use crate::practice::{Sandbox, fumen};
use crate::show::{BoardCard, Camera, Phrase, Tone, words};

const SEEK_TICKS: u32 = 5 * 60;

/// The keys of [`ReplayViewer::press`], and what they do.
pub const REPLAY_KEYS: [(&str, &str); 12] = [
    ("Space", "Pause, or play"),
    ("Up, Down", "Faster, slower"),
    ("Left, Right", "5 seconds back, or on"),
    ("0 to 9", "Go to that tenth"),
    (", .", "A piece back, or on"),
    ("B, N", "Last or next big attack or knock-out"),
    ("Tab, S", "Another board in view, or beside it"),
    ("D", "Leave that to the director"),
    ("T", "Take over the board in view"),
    ("F", "Export it as a fumen"),
    ("Enter", "The result"),
    ("Esc", "Leave"),
];

/// What a key asks the screen around the viewer to do.
pub enum ReplayRequest {
    Result,
    Fumen(String),
    Leave,
}

pub struct ReplayViewer {
    pub controls: PlaybackControls,
    pub camera: Camera,
    takeover: Option<Takeover>,
    /// A board that is taken over gets its pieces from this once the recorded ones run out.
    seed: u64,
}

impl ReplayViewer {
    pub fn new(playback: Playback, seed: u64, now: Duration) -> Self {
        Self {
            controls: PlaybackControls::new(playback, now),
            camera: Camera::default(),
            takeover: None,
            seed,
        }
    }

    /// Takes one of [`REPLAY_KEYS`], while no board is taken over.
    pub fn press(&mut self, key: Key) -> Option<ReplayRequest> {
        let (lock, tick) = (Moment::Lock { board: self.board_in_view() as u8 }, self.playback().tick());
        match key {
            Key::Esc | Key::Char('q') => return Some(ReplayRequest::Leave),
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
            Key::Char('t') => self.take_over(self.board_in_view()),
            Key::Enter => {
                self.controls.pause();
                return Some(ReplayRequest::Result);
            }
            Key::Char('f') => {
                self.controls.pause();
                return self
                    .playback()
                    .games()
                    .nth(self.board_in_view())
                    .map(fumen::export)
                    .map(ReplayRequest::Fumen);
            }
            _ => {}
        }
        None
    }

    /// Takes a keystroke for the board that is taken over.
    pub fn play(&mut self, stroke: Keystroke, keyboard: Keyboard<'_>) {
        if stroke.phase == KeyPhase::Press && stroke.key == Key::Esc {
            self.give_back();
        } else if self.sandbox().and_then(|sandbox| sandbox.play(stroke, keyboard)) == Some(Control::Restart)
        {
            self.try_again();
        }
    }

    /// Takes a button for the board that is taken over.
    pub fn push(&mut self, button: Button, handling: &Handling) {
        if self.sandbox().and_then(|sandbox| sandbox.push(button, handling)) == Some(Control::Restart) {
            self.try_again();
        }
    }

    /// Starts the takeover again from where it began.
    pub fn try_again(&mut self) {
        if let Some(board) = self.give_back() {
            self.take_over(board);
        }
    }

    pub fn release_all(&mut self) {
        self.sandbox().into_iter().for_each(Sandbox::release_all);
    }

    /// Lets time pass, and returns whether that has brought the replay to its end.
    pub fn update(&mut self, handling: &Handling, now: Duration) -> bool {
        let has_ended = self.controls.advance(now);
        if let Some(takeover) = &mut self.takeover {
            takeover.sandbox.update(handling, now);
            self.controls.seek(takeover.sandbox.game().tick());
        }
        has_ended
    }

    /// The time at which the boards next change by themselves.
    pub fn deadline(&self) -> Option<Duration> {
        self.takeover
            .as_ref()
            .map_or_else(|| self.controls.deadline(), |takeover| takeover.sandbox.deadline())
    }

    pub fn playback(&self) -> &Playback {
        self.controls.playback()
    }

    pub fn commentary(&self) -> &Commentary {
        self.playback().director().commentary()
    }

    pub fn is_taken_over(&self) -> bool {
        self.takeover.is_some()
    }

    /// The index among the entrants of the first board in focus.
    pub fn board_in_view(&self) -> usize {
        let focus = self.camera.focus(self.commentary());
        self.players().iter().position(|player| focus.first() == Some(player)).unwrap_or(0)
    }

    pub fn pick(&mut self, player: PlayerId) {
        self.camera.pick(player, self.controls.playback().director().commentary());
    }

    /// The boards, in the order of the entrants. One that is taken over is the viewer's own.
    pub fn cards(&self, has_motion: bool) -> Vec<BoardCard<'_>> {
        cards::of(&self.controls, self.takeover.as_ref(), has_motion)
    }

    /// How the board that is taken over fares beside its player's. `shortened` fits their name in.
    pub fn takeover_status(&self, shortened: impl Fn(&str) -> String) -> Option<Phrase> {
        let (takeover, playback) = (self.takeover.as_ref()?, self.playback());
        let name = shortened(playback.header().round.entrants[takeover.board].name.as_str());
        let (game, original) = (takeover.sandbox.game(), playback.games().nth(takeover.board)?);
        Some(match (game.is_over(), original.state().end) {
            (false, _) if !takeover.sandbox.has_started() => {
                (format!("You take over from {name}: any move starts"), Tone::Warning)
            }
            (true, _) => (format!("Your game ended at {}", words::minutes(game.tick())), Tone::Warning),
            (false, Some(end)) => {
                (format!("{name}'s game ended at {}; you are still in", words::minutes(end.tick)), Tone::Good)
            }
            (false, None) if self.controls.is_at_end() => {
                ("The round is over; you are still in".to_owned(), Tone::Good)
            }
            (false, None) => (format!("Playing on from {name}"), Tone::Quiet),
        })
    }

    fn sandbox(&mut self) -> Option<&mut Sandbox> {
        self.takeover.as_mut().map(|takeover| &mut takeover.sandbox)
    }

    fn players(&self) -> Vec<PlayerId> {
        self.playback().header().round.entrants.iter().map(|entrant| entrant.player).collect()
    }

    fn pan(&mut self, slot: usize, step: i8) {
        self.camera.pan(slot, step, &self.players(), self.controls.playback().director().commentary());
    }

    fn step(&mut self, lock: Moment, is_forward: bool) {
        // The camera is pinned, or the director could cut away between two steps.
        self.pan(0, 0);
        self.controls.step(lock, is_forward);
    }

    fn take_over(&mut self, board: usize) {
        self.controls.pause();
        self.seed = self.seed.wrapping_add(1);
        self.takeover = Takeover::new(self.playback(), board, self.seed, self.controls.now());
    }

    /// Ends the takeover where it began, and returns its board.
    fn give_back(&mut self) -> Option<usize> {
        let takeover = self.takeover.take()?;
        self.controls.seek(takeover.from);
        Some(takeover.board)
    }
}

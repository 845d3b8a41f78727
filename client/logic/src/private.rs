//! Private: what only Linefeud's own crates need of this one. Any release may change it.

pub use crate::client::{ClientExt, TournamentExt};
pub use crate::keys::{
    BadTtc, Bindings, Button, Control, Controller, Fault, Handling, Hints, Import, Key, KeyPhase, Keyboard,
    Keystroke, MAX_KEYS_PER_CONTROL, Playfield, Preset, Presses, Switch, TimeUnit, Timing, codes,
};
pub use crate::practice::{PRACTICE_CONTROLS, Practice, PracticeBoard, Sandbox, Setup, SetupRow};
pub use crate::replay::{PlaybackControls, REPLAY_KEYS, ReplayRequest, ReplayViewer, SPEEDS, Takeover};
pub use crate::room::{
    Choice, Confirmation, GameKeys, KeyRequest, KeyboardNeed, LastReplay, Mutes, ReplayWishes, ResultPhase,
    RoomCamera, RoomOptions, Wish, choices, is_watch_key, lobby, practice_cards, round_cards, status,
    ticks_of_the_phase, tournament, watch_hint,
};
pub use crate::show::{BoardCard, Camera, Cue, CueFinder, Drops, Phrase, Tone, cycled, scores, words};

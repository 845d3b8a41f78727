//! Lets keys, fingers and gamepads play on the client's own board.

use std::time::Duration;

use linefeud_core::{Action, Game};
use linefeud_protocol::{Flow, Stage};

use super::{Client, ClientExt};
use crate::keys::Playfield;

impl Playfield for Client {
    fn play(&mut self, actions: &[Action], now: Duration) -> bool {
        self.act(actions, now)
    }

    fn since_self_lock(&self) -> Option<Duration> {
        let locked = self.stage.round()?.prediction()?.locked_itself()?;
        Some(self.tick().back(locked.0).time())
    }

    fn playable(&self) -> Option<&Game> {
        self.game().filter(|_| self.can_act())
    }

    fn is_counting_down(&self) -> bool {
        matches!(self.stage(), Stage::Round { flow: Flow::Countdown { .. }, .. })
    }
}

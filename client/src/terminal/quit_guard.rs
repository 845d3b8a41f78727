//! Asks for a second Ctrl-C where quitting would cost others their game.

use linefeud_client_logic::private::{Key, KeyPhase};

use super::reading::KeyEvent;

#[derive(Default)]
pub(crate) struct QuitGuard {
    /// The guard is a part of `Ui`, which was released as `Send` and `Sync`.
    cost: Option<Box<dyn Fn() -> Option<String> + Send + Sync>>,
    /// What quitting would cost, from a first Ctrl-C until the next key.
    warning: Option<String>,
}

impl QuitGuard {
    /// `cost` says what quitting would cost just now, if anything.
    pub(crate) fn of(cost: impl Fn() -> Option<String> + Send + Sync + 'static) -> Self {
        Self { cost: Some(Box::new(cost)), warning: None }
    }

    pub(crate) fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// Sees each key. Returns whether it is a first Ctrl-C, which only warns.
    pub(super) fn holds_back(&mut self, event: KeyEvent) -> bool {
        if event.stroke.phase != KeyPhase::Press || matches!(event.stroke.key, Key::LeftCtrl | Key::RightCtrl)
        {
            return false;
        }
        if self.warning.take().is_none() && event.command() == Some('c') {
            self.warning = self.cost.as_ref().and_then(|cost| cost());
        }
        self.warning.is_some()
    }
}

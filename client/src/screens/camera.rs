//! Which boards a spectator has in focus.

use linefeud_protocol::{Commentary, PlayerId};

/// The camera follows the director until a key takes over.
#[derive(Default)]
pub(super) struct Camera {
    chosen: Vec<PlayerId>,
}

impl Camera {
    /// The boards that the viewer has chosen, which are none while the director chooses.
    pub(super) fn chosen(&self) -> &[PlayerId] {
        &self.chosen
    }

    pub(super) fn focus<'a>(&'a self, commentary: &'a Commentary) -> &'a [PlayerId] {
        if self.chosen.is_empty() { &commentary.focus } else { &self.chosen }
    }

    /// Moves the first or the second board in focus through `players`, wrapping around. The first can take
    /// the second's player, who then changes places with it.
    pub(super) fn pan(&mut self, slot: usize, step: i8, players: &[PlayerId], commentary: &Commentary) {
        self.chosen = self.focus(commentary).to_vec();
        let others: Vec<_> = players
            .iter()
            .copied()
            .filter(|player| slot == 0 || self.chosen.first() != Some(player))
            .collect();
        if let Some(&old) = self.chosen.get(slot).filter(|_| !others.is_empty()) {
            let new = super::widgets::cycled(&others, Some(old), step);
            self.chosen.iter_mut().filter(|player| **player == new).for_each(|player| *player = old);
            self.chosen[slot] = new;
        }
    }
}

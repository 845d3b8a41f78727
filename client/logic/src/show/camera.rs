//! Which boards a spectator has in focus.

use linefeud_protocol::{Commentary, PlayerId};

/// The camera follows the director until the viewer takes over.
#[derive(Default)]
pub struct Camera {
    chosen: Vec<PlayerId>,
}

impl Camera {
    /// The boards that the viewer has chosen, which are none while the director chooses.
    pub fn chosen(&self) -> &[PlayerId] {
        &self.chosen
    }

    pub fn focus<'a>(&'a self, commentary: &'a Commentary) -> &'a [PlayerId] {
        if self.chosen.is_empty() { &commentary.focus } else { &self.chosen }
    }

    /// Moves the first or the second board in focus through `players`, wrapping around. The first can take
    /// the second's player, who then changes places with it.
    pub fn pan(&mut self, slot: usize, step: i8, players: &[PlayerId], commentary: &Commentary) {
        self.chosen = self.focus(commentary).to_vec();
        let others: Vec<_> = players
            .iter()
            .copied()
            .filter(|player| slot == 0 || self.chosen.first() != Some(player))
            .collect();
        if let Some(&old) = self.chosen.get(slot).filter(|_| !others.is_empty()) {
            let new = cycled(&others, Some(old), step);
            self.chosen.iter_mut().filter(|player| **player == new).for_each(|player| *player = old);
            self.chosen[slot] = new;
        }
    }

    /// Puts this board first, with the one that was first beside it.
    pub fn pick(&mut self, player: PlayerId, commentary: &Commentary) {
        let beside = self.focus(commentary).iter().copied().find(|&other| other != player);
        self.chosen = [player].into_iter().chain(beside).collect();
    }

    /// Lets go of the chosen boards that are gone. The director takes over from the first, and replaces the
    /// second.
    pub(crate) fn drop_gone(&mut self, is_gone: impl Fn(PlayerId) -> bool, commentary: &Commentary) {
        match self.chosen[..] {
            [first, ..] if is_gone(first) => self.chosen.clear(),
            [first, second] if is_gone(second) => {
                let mut others = commentary.focus.iter().filter(|&&other| other != first && !is_gone(other));
                self.chosen[1] = others.next().copied().unwrap_or(second);
            }
            _ => {}
        }
    }
}

/// The item `step` away from `current`. It wraps around at the ends.
pub fn cycled<T: Copy + PartialEq>(items: &[T], current: Option<T>, step: i8) -> T {
    let index = items
        .iter()
        .position(|&item| Some(item) == current)
        .map_or(0, |index| index as isize + isize::from(step));
    items[index.rem_euclid(items.len() as isize) as usize]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn focus_once_gone(gone: u32) -> Vec<u32> {
        let directed = |players: [u32; 2]| Commentary {
            focus: players.into_iter().map(PlayerId).collect(),
            ..Commentary::default()
        };
        let (mut camera, later) = (Camera::default(), directed([3, 4]));
        camera.pick(PlayerId(9), &directed([1, 2]));
        camera.drop_gone(|player| player.0 == gone, &later);
        camera.focus(&later).iter().map(|player| player.0).collect()
    }

    #[test]
    fn the_director_takes_over_from_a_chosen_board_that_is_out() {
        assert_eq!([2, 1, 9].map(focus_once_gone), [[9, 1], [9, 3], [3, 4]]);
    }
}

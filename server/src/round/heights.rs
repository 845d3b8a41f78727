//! The height of each stack over time, in a fixed number of samples however long the round lasts.

use linefeud_core::Tick;
use linefeud_protocol::MAX_HEIGHTS;

use super::contestant::Contestant;

pub(super) struct Heights {
    pub(super) sample_ticks: u32,
    stacks: Vec<Stack>,
}

#[derive(Clone, Default)]
struct Stack {
    /// The heights until the contestant was out.
    samples: Vec<u8>,
    /// The height when it was last measured, which holds until the next time.
    height: u8,
}

impl Heights {
    pub(super) fn new(contestants: usize) -> Self {
        Self { sample_ticks: Tick::PER_SECOND / 4, stacks: vec![Stack::default(); contestants] }
    }

    pub(super) fn of(&self, contestant: usize) -> &[u8] {
        &self.stacks[contestant].samples
    }

    /// Each sample is the highest that a stack was seen in its time.
    pub(super) fn measure(&mut self, contestants: &[Contestant], tick: Tick) {
        while tick.0 / self.sample_ticks >= MAX_HEIGHTS as u32 {
            for Stack { samples, .. } in &mut self.stacks {
                *samples = samples.chunks(2).filter_map(|pair| pair.iter().copied().max()).collect();
            }
            self.sample_ticks *= 2;
        }
        for (Stack { samples, height }, contestant) in self.stacks.iter_mut().zip(contestants) {
            let before = std::mem::replace(height, contestant.game().state().board.field().height() as u8);
            let until = if contestant.is_alive() { tick } else { contestant.game().tick() };
            samples.resize(samples.len().max((until.0 / self.sample_ticks) as usize + 1), before);
            samples.last_mut().into_iter().for_each(|last| *last = (*height).max(*last));
        }
    }
}

//! The order of pieces, given a source of chance.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::piece::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Randomizer {
    /// All seven pieces in a shuffled order, again and again.
    Bags,
    Uniform,
}

/// The pieces that can come next.
#[derive(Clone, Debug, Default)]
pub struct Bag(ArrayVec<Kind, 7>);

impl Bag {
    /// What is left of the last bag once `dealt` have been drawn.
    pub fn after(dealt: &[Kind]) -> Self {
        let (_, drawn) = dealt.as_chunks::<7>();
        Self(Kind::ALL.into_iter().filter(|kind| !drawn.contains(kind)).collect())
    }

    /// `pick` gives a random number below the one that it is passed.
    pub fn draw(&mut self, randomizer: Randomizer, pick: impl FnOnce(usize) -> usize) -> Kind {
        let refills = match randomizer {
            Randomizer::Bags => self.0.is_empty(),
            Randomizer::Uniform => true,
        };
        if refills {
            self.0 = Kind::ALL.into();
        }
        self.0.swap_remove(pick(self.0.len()))
    }
}

//! The solo games, and what is noted of a run.

mod game;
mod mode;
mod run;

pub use game::{Opposition, SoloGame};
pub use mode::Mode;
pub(crate) use run::{Run, RunLog};

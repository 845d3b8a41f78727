//! This commit's binary beside the released one. To run these tests:
//!
//!     LINEFEUD_RELEASED_BINARY=$(.ci/build-release) cargo test --test binary -- --ignored release::

mod homes;
mod invites;
mod names;
mod rounds;
mod rulesets;
mod tournaments;

use std::path::{Path, PathBuf};

use linefeud_protocol::replay::Shelf;

use crate::rig::eventually;

/// Waits until a home holds a replay, and returns the newest.
fn wait_for_replay(home: &Path) -> PathBuf {
    eventually(|| Shelf::list(home).into_iter().next().ok_or("there is no replay".to_owned()))
}

//! Private: what only Linefeud's own crates need of this one. Any release may change it.

pub use crate::options::PermanentRoomExt;

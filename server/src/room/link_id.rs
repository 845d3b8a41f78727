//! The name of one connection to a room.

/// One connection to a room; later ones have greater ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LinkId(u64);

impl LinkId {
    /// No link has either of these ids, and every link lies between them.
    pub(super) const BEFORE_ALL: Self = Self(0);
    pub(super) const AFTER_ALL: Self = Self(u64::MAX);

    pub(super) fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

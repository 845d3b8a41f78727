//! The people whose chat is left out, on this screen only.

use linefeud_protocol::{ChatLine, Name};

#[derive(Default)]
pub struct Mutes(Vec<Name>);

impl Mutes {
    pub fn has(&self, name: &Name) -> bool {
        self.0.contains(name)
    }

    pub(super) fn toggle(&mut self, name: Name) {
        if self.has(&name) {
            self.0.retain(|muted| *muted != name);
        } else {
            self.0.push(name);
        }
    }

    pub fn lets_through(&self, line: &ChatLine) -> bool {
        line.from.as_ref().is_none_or(|name| !self.has(name))
    }
}

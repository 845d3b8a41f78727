//! Tells the shell whenever the room's [`Memory`] changes.

use super::event::Event;
use super::members::Members;
use super::memory::Memory;
use super::outbox::Outbox;
use super::settings::Settings;

/// The memory that the shell was last told.
#[derive(Default)]
pub(super) struct Remembered(Option<Memory>);

impl Remembered {
    pub(super) fn follow(&mut self, settings: &Settings, members: &Members, outbox: &mut Outbox) {
        let (options, bans, leader) = (settings.option_set(), members.bans(), members.leaders_identity());
        // Bans are only ever added, so their number shows whether they have changed.
        if self
            .0
            .as_ref()
            .is_none_or(|told| (told.options, told.bans.len(), told.leader) != (options, bans.len(), leader))
        {
            let memory = memory_of(settings, members);
            outbox.emit(Event::Remember(Box::new(self.0.insert(memory).clone())));
        }
    }
}

pub(super) fn memory_of(settings: &Settings, members: &Members) -> Memory {
    Memory {
        options: settings.option_set(),
        scope: settings.standings_scope(),
        bans: members.bans().clone(),
        leader: members.leaders_identity(),
    }
}

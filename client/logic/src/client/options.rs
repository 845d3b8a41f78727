//! What the server supports, and the room's options as it tells them by key.
//!
//! Each connection starts by knowing neither, since the server may have been replaced. What the last
//! connection knew stays on show until the new server has had its chance to answer, so nothing flickers.

use linefeud_protocol::private::OptionSet;
use linefeud_protocol::{ClientMessage, KeyValues, Options, Order, Support};

#[derive(Default)]
pub(super) struct OptionsTracker {
    this_connection: Heard,
    last_connection: Heard,
}

#[derive(Default)]
struct Heard {
    support: Option<Support>,
    values: Option<KeyValues>,
}

impl OptionsTracker {
    pub(super) fn reconnect(&mut self) {
        let Heard { support, values } = std::mem::take(&mut self.this_connection);
        let last = &mut self.last_connection;
        *last = Heard { support: support.or(last.support), values: values.or(last.values.take()) };
    }

    pub(super) fn hear_support(&mut self, support: Support) {
        self.this_connection.support = Some(support);
    }

    pub(super) fn hear_values(&mut self, values: KeyValues) {
        self.this_connection.values = Some(values);
    }

    /// Call it once the server has read past this client's `Support`, and so has answered if it ever will.
    pub(super) fn forget_last_connection(&mut self) {
        self.last_connection = Heard::default();
    }

    pub(super) fn shown_support(&self) -> Support {
        self.this_connection.support.or(self.last_connection.support).unwrap_or(Support::RELEASED)
    }

    /// All the room's options. `released` is the part of them that the roster carries.
    pub(super) fn current(&self, released: Options) -> OptionSet {
        let options = OptionSet::from(released);
        match (&self.this_connection.values, &self.last_connection.values) {
            (Some(values), _) => options.told(values),
            (None, Some(values)) => options.told(values).with_released(released),
            (None, None) => options,
        }
    }

    /// The message that asks this connection's server for the `wanted` options.
    pub(super) fn request(&self, wanted: &OptionSet, released: Options) -> ClientMessage {
        if self.this_connection.support.is_some_and(Support::has_options_by_key) {
            ClientMessage::ChangeOptions(wanted.changes_from(&self.current(released)))
        } else {
            ClientMessage::Order(Order::SetOptions(wanted.released))
        }
    }
}

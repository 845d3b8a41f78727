//! Private: what only Linefeud's own crates need of this one. Any release may change it.

use linefeud_protocol::RoomName;

use crate::address::Address;
pub use crate::home::{ImportError, TomlDialect, TomlEntry, TomlFile, TomlProblem, import_ttc};
pub use crate::net::{check_invite, open_checked};
pub use crate::screens::{HostPanel, Invite};
pub use crate::solo::{Opposition, SoloGame};
pub use crate::terminal::ask_for_secret;
pub use crate::ui::{HostedServer, follow_invite, host_server, practise};
pub use linefeud_client_logic::private::{ClientExt, Import, Setup, SetupRow};

/// Whether `address` is an invite to `room`: a link that ends in `?locked`, and so never makes the room.
pub fn is_invite_to(address: &Address, room: &RoomName) -> bool {
    address.is_invite_to(room)
}

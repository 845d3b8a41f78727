//! How a server is reached from other networks: through the router, or by a tunnel's or a proxy's address.

use linefeud_server::private::ServerExt;

use super::invite::Entrance;
use super::router::PortState;
use super::{ListeningServer, passphrase};

impl ListeningServer {
    /// The password comes first, so that the port is never open without one. It stays when the port closes.
    pub(super) fn set_public(&self, is_public: bool) {
        if is_public {
            self.password.get_or_init(|| {
                let password = passphrase::make_up();
                self.server.add_password(password.clone());
                password
            });
        }
        self.opener.set_wanted(is_public);
    }

    pub(super) fn outer_entrance(&self, state: PortState) -> Option<Entrance<'_>> {
        match (&self.public_url, state) {
            (Some(url), _) => Some(Entrance::Url(url)),
            (None, PortState::Open(port)) => Some(Entrance::Direct(port.outer.into())),
            (None, _) => None,
        }
    }

    /// What the host should know of the port, beyond its invite.
    pub(super) fn remark_on(&self, state: PortState) -> Option<String> {
        match state {
            PortState::Asking => Some("Asking the router to open the port…".to_owned()),
            PortState::Failed(problem) => Some(problem.to_string()),
            PortState::Open(port)
                if self.public_url.is_some() && port.outer.port() != self.address.port() =>
            {
                Some(format!("The router has opened another port, {}; check the link.", port.outer.port()))
            }
            PortState::Open(port) if port.is_permanent => {
                Some("If the server is killed, this router leaves the port open.".to_owned())
            }
            PortState::Open(_) | PortState::Closed => None,
        }
    }
}

//! The checks that a client passes before any room hears of it.

use linefeud_protocol::{ClientMessage, Goodbye, Hello, Join, Message, Password, Role};
use subtle::ConstantTimeEq;

#[derive(Clone, Debug, Default)]
pub struct Door {
    pub password: Option<Password>,
}

impl Door {
    /// Reads a connection's first two packets.
    pub fn admit(&self, hello: &[u8], join: &[u8]) -> Result<Join, Goodbye> {
        let hello = Hello::read(hello)
            .ok_or_else(|| Goodbye::for_good("this is a Linefeud server; use its client"))?;
        hello.can_talk_to(Hello::OURS).map_err(|older| {
            Goodbye::for_good(&format!("the server speaks another protocol version; {older}"))
        })?;
        let Ok(Ok([ClientMessage::Join(mut join)])) = ClientMessage::read_all(join).map(<[_; 1]>::try_from)
        else {
            return Err(Goodbye::for_good("the server could not read the request to join; check the name"));
        };
        check_password(self.password.as_ref(), join.password.as_ref(), "server", "--password")?;
        if join.clocked && hello.can_play_on(Hello::OURS).is_err() {
            join.role = Role::Spectator;
        }
        Ok(join)
    }
}

pub(crate) fn check_password(
    wanted: Option<&Password>,
    given: Option<&Password>,
    owner: &str,
    flag: &str,
) -> Result<(), Goodbye> {
    let reason = match (wanted, given) {
        (None, _) => return Ok(()),
        (Some(wanted), Some(given)) if wanted.as_str().as_bytes().ct_eq(given.as_str().as_bytes()).into() => {
            return Ok(());
        }
        (Some(_), Some(_)) => format!("that is the wrong password for this {owner}; ask the host for it"),
        (Some(_), None) => format!("this {owner} needs a password; give it with {flag}"),
    };
    Err(Goodbye::for_good(&reason))
}

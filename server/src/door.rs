//! The checks that a client passes before any room hears of it.

use linefeud_protocol::{ClientMessage, Goodbye, Hello, Join, Lock, Message, Password, Role};
use subtle::ConstantTimeEq;

#[derive(Clone, Debug, Default)]
pub struct Door {
    pub password: Option<Password>,
}

/// What an admitted client has come for.
#[derive(Debug)]
pub enum Errand {
    Join(Join),
    List,
}

impl Door {
    /// Reads a connection's first two packets.
    pub fn admit(&self, hello: &[u8], request: &[u8]) -> Result<Errand, Goodbye> {
        let hello = Hello::read(hello)
            .ok_or_else(|| Goodbye::for_good("this is a Linefeud server; use its client"))?;
        hello.can_talk_to(Hello::OURS).map_err(|older| {
            Goodbye::for_good(&format!("the server speaks another protocol version; {older}"))
        })?;
        match ClientMessage::read_all(request).map(<[_; 1]>::try_from) {
            Ok(Ok([ClientMessage::List(password)])) => {
                check_password(self.password.as_ref(), password.as_ref(), Lock::Server).map(|()| Errand::List)
            }
            Ok(Ok([ClientMessage::Join(mut join)])) => {
                check_password(self.password.as_ref(), join.password.as_ref(), Lock::Server)?;
                if join.clocked && hello.can_play_on(Hello::OURS).is_err() {
                    join.role = Role::Spectator;
                }
                Ok(Errand::Join(join))
            }
            _ => Err(Goodbye::for_good("the server could not read the request to join; check the name")),
        }
    }
}

pub(crate) fn check_password(
    wanted: Option<&Password>,
    given: Option<&Password>,
    lock: Lock,
) -> Result<(), Goodbye> {
    let (owner, flag) =
        if lock == Lock::Server { ("server", "--password") } else { ("room", "--room-password") };
    let reason = match (wanted, given) {
        (None, _) => return Ok(()),
        (Some(wanted), Some(given)) if wanted.as_str().as_bytes().ct_eq(given.as_str().as_bytes()).into() => {
            return Ok(());
        }
        (Some(_), Some(_)) => format!("that is the wrong password for this {owner}; ask the host for it"),
        (Some(_), None) => format!("this {owner} needs a password; give it with {flag}"),
    };
    Err(Goodbye { locked: Some(lock), ..Goodbye::for_good(&reason) })
}

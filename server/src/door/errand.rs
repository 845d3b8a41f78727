//! What a websocket has come for.

use linefeud_protocol::{ClientMessage, Goodbye, Hello, Join, Message, Operation, Password, Role};

#[derive(Debug)]
#[non_exhaustive]
pub enum Errand {
    Join(Join),
    List(Option<Password>),
    Operate(Operation),
}

impl Errand {
    /// Reads a connection's first two packets.
    pub fn read(hello: &[u8], request: &[u8]) -> Result<Self, Goodbye> {
        let hello = Self::read_hello(hello)?;
        match ClientMessage::read_all(request).map(<[_; 1]>::try_from) {
            Ok(Ok([ClientMessage::List(password)])) => Ok(Self::List(password)),
            Ok(Ok([ClientMessage::Operate(operation)])) => Ok(Self::Operate(operation)),
            Ok(Ok([ClientMessage::Join(mut join)])) => {
                if join.clocked && hello.can_play_on(Hello::OURS).is_err() {
                    join.role = Role::Spectator;
                }
                Ok(Self::Join(join))
            }
            _ => Err(Goodbye::for_good("the server could not read the request to join; check the name")),
        }
    }

    pub(crate) fn read_hello(hello: &[u8]) -> Result<Hello, Goodbye> {
        let hello = Hello::read(hello)
            .ok_or_else(|| Goodbye::for_good("this is a Linefeud server; use its client"))?;
        let refuse =
            |older| Goodbye::for_good(&format!("the server speaks another protocol version; {older}"));
        hello.can_talk_to(Hello::OURS).map(|()| hello).map_err(refuse)
    }
}

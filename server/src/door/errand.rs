//! What a websocket has come for.

use linefeud_protocol::{ClientMessage, Goodbye, Hello, Join, Operation, Password, Role};

#[derive(Debug)]
#[non_exhaustive]
pub enum Errand {
    Join(Join),
    List(Option<Password>),
    Operate(Operation),
}

impl Errand {
    /// `request` is the packet after the hello.
    pub fn read(hello: Hello, request: Vec<ClientMessage>) -> Result<Self, Goodbye> {
        match <[_; 1]>::try_from(request) {
            Ok([ClientMessage::List(password)]) => Ok(Self::List(password)),
            Ok([ClientMessage::Operate(operation)]) => Ok(Self::Operate(operation)),
            Ok([ClientMessage::Join(mut join)]) => {
                join.name.check_visible().map_err(|why| Goodbye::for_good(&why.to_string()))?;
                if join.clocked && hello.can_play_on(Hello::OURS).is_err() {
                    join.role = Role::Spectator;
                }
                Ok(Self::Join(join))
            }
            _ => Err(Goodbye::for_good("the server could not read the request to join; check the name")),
        }
    }

    pub(crate) fn check_hello(hello: Option<Hello>) -> Result<Hello, Goodbye> {
        let hello = hello.ok_or_else(|| Goodbye::for_good("this is a Linefeud server; use its client"))?;
        let refuse =
            |older| Goodbye::for_good(&format!("the server speaks another protocol version; {older}"));
        hello.can_talk_to(Hello::OURS).map(|()| hello).map_err(refuse)
    }
}

//! What a page joins a room with, and what it must keep to come back as the same player.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::{ClientExt, words};
use linefeud_protocol::{BadText, Join, Name, Role, Sentence, ServerId, Token};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A place in a room, as a browser keeps it. The names in it are released.
#[derive(Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub(crate) struct Place {
    name: String,
    #[tsify(type = "\"player\" | \"spectator\"")]
    role: String,
    #[tsify(type = "string | null | undefined")]
    seat: Option<String>,
}

#[derive(Deserialize, Tsify)]
pub(crate) struct Request {
    place: Place,
    #[tsify(type = "string | null")]
    password: Option<String>,
    #[tsify(type = "string | null")]
    room_password: Option<String>,
    unlisted: bool,
    /// The id of each server that knows this name, and the identity that it gave.
    identities: Vec<(String, String)>,
}

#[derive(PartialEq, Serialize, Tsify)]
pub(super) struct Membership {
    place: Place,
    unlisted: bool,
    /// The server's id, and the identity that it knows this player by.
    identity: Option<(String, String)>,
}

impl Request {
    /// A damaged token counts as none, and so does text that can be nobody's password.
    pub(super) fn client(self) -> Client {
        let Place { name, role, seat } = self.place;
        let role = if role == "player" { Role::Player } else { Role::Spectator };
        let name = typed_name(&name).or_else(|_| "guest".parse()).expect("that is a name");
        let [password, room_password] = [self.password, self.room_password].map(|text| text?.parse().ok());
        let seat = seat.and_then(|seat| token(&seat));
        let join = Join { password, room_password, unlisted: self.unlisted, seat, ..Join::new(name, role) };
        let mut identities = std::collections::BTreeMap::new();
        for (server, identity) in self.identities {
            identities.extend(token(&server).map(ServerId).zip(token(&identity)));
        }
        Client::new(join).with_identities(identities)
    }
}

impl Membership {
    /// Gives `None` until the room has let the client in.
    pub(super) fn of(client: &Client) -> Option<Self> {
        let request = client.id().and(Some(client.request()))?;
        let role = if request.role == Role::Player { "player" } else { "spectator" }.to_owned();
        Some(Self {
            place: Place {
                name: request.name.to_string(),
                role,
                seat: request.seat.map(|seat| seat.to_string()),
            },
            unlisted: request.unlisted,
            identity: client
                .identity()
                .map(|(server, identity)| (server.0.to_string(), identity.to_string())),
        })
    }
}

/// The name in a field, without the unseen marks that pasted text often has. An error is a sentence.
pub(crate) fn typed_name(text: &str) -> Result<Name, String> {
    Sentence::new(text).as_str().parse().map_err(|why: BadText| words::capitalised(&format!("{why}.")))
}

fn token(text: &str) -> Option<Token> {
    text.parse().ok().filter(|_| text.len() == 32)
}

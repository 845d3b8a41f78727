//! One websocket, from its hello to its close.

use std::sync::Arc;

use linefeud_protocol::{ClientMessage, Goodbye, Message, Name, RoomName, Sentence, ServerMessage, Token};
use tracing::info;

use super::socket::{Parting, Socket};
use crate::door::{Caller, Errand, Refusal, Ticket, Visitor};
use crate::hall::{Destination, Hall, Link, Report, Requests};
use crate::http::Upgrade;
use crate::stream::Stream;

pub(super) struct Connection {
    socket: Socket,
    guest: Guest,
}

struct Guest {
    link: Link,
    _ticket: Ticket,
    caller: Caller,
    room: RoomName,
    /// The name that the client asked for.
    name: Name,
    /// Whether the door has yet to see who they say they are.
    is_unknown: bool,
}

/// The next thing that a connection has to carry.
enum Traffic {
    /// The room has a packet, or has written only a part of one.
    Out,
    In(Vec<ClientMessage>),
    /// The peer has closed the socket or broken the protocol, or is gone.
    End(Option<Parting>),
}

impl Connection {
    /// `None` if the peer has not come to join a room, or was refused.
    pub(super) async fn open(
        stream: Stream,
        Upgrade { caller, destination, is_json, read }: Upgrade,
        hall: &Arc<Hall>,
    ) -> Option<Self> {
        let mut socket = Socket::new(stream, read, is_json).await;
        socket.send_hello().await?;
        match greet(&mut socket, caller, destination, hall).await {
            Ok(guest) => {
                info!(peer = %caller, room = %guest.room, name = guest.name.as_str(), "connected");
                Some(Self { socket, guest })
            }
            Err(parting) => {
                socket.part(count_breach(parting, caller, hall)?).await;
                None
            }
        }
    }

    /// Carries packets both ways. Returns how to end, unless the peer is gone.
    pub(super) async fn relay(&mut self, hall: &Arc<Hall>) -> Option<Parting> {
        let Self { socket, guest } = self;
        guest.link.lend(socket.sink());
        loop {
            let traffic = tokio::select! {
                biased;
                () = socket.woken() => Traffic::Out,
                received = socket.receive() => received.map_or_else(Traffic::End, Traffic::In),
            };
            match traffic {
                Traffic::Out => {
                    socket.reserve().await?;
                    match guest.link.transmit() {
                        Some(transmit) if transmit.is_last => return Some(Parting::with(transmit.packet)),
                        Some(transmit) => socket.send(transmit.packet).await?,
                        None => {}
                    }
                    socket.release();
                }
                Traffic::End(parting) => return count_breach(parting, guest.caller, hall),
                Traffic::In(mut messages) => {
                    if let Err(refusal) = guest.pass_door(&mut messages, hall) {
                        return refuse(&refusal, guest.caller, hall);
                    }
                    let Requests { bans, replay } = guest.link.receive(messages);
                    if let Some(stem) = replay {
                        guest.link.send_replay(Box::pin(hall.match_replay(&guest.room, &stem)).await);
                    }
                    for ban in bans {
                        let (Ok(report) | Err(report)) = Box::pin(hall.ban(ban)).await;
                        guest.link.tell(&format!("The server: {report}."));
                    }
                }
            }
        }
    }

    pub(super) async fn end(self, parting: Option<Parting>) {
        let Guest { link, _ticket, caller, room, name, .. } = self.guest;
        drop(link);
        info!(peer = %caller, %room, name = name.as_str(), "disconnected");
        if let Some(parting) = parting {
            self.socket.part(parting).await;
        }
    }
}

impl Guest {
    /// A room takes only the first `Identify` of a link, so that is the one to check. A new identity is made
    /// here, so that the door counts it once and not again when it comes back.
    fn pass_door(&mut self, messages: &mut [ClientMessage], hall: &Hall) -> Result<(), Refusal> {
        for message in messages {
            if let ClientMessage::Identify(token) = message
                && std::mem::take(&mut self.is_unknown)
            {
                hall.door.check_identity(
                    self.caller,
                    self.link.standings_scope(),
                    *token.get_or_insert_with(|| Token(rand::random())),
                )?;
            }
        }
        Ok(())
    }
}

/// Reads the errand. All but a join end there.
async fn greet(
    socket: &mut Socket,
    caller: Caller,
    destination: Destination,
    hall: &Arc<Hall>,
) -> Result<Guest, Option<Parting>> {
    let refused = |refusal| refuse(&refusal, caller, hall);
    // The hello is checked first: another program, or another version, may never send a request.
    let hello =
        Errand::check_hello(socket.receive_hello().await?).map_err(Refusal::Protocol).map_err(refused)?;
    let request = socket.receive_request().await?;
    let answer = match Errand::read(hello, request).map_err(Refusal::Protocol).map_err(refused)? {
        Errand::Join(join) => {
            let (link, _ticket) = hall.join(&destination, caller, &join).await.map_err(refused)?;
            return Ok(Guest {
                link,
                _ticket,
                caller,
                room: destination.room,
                name: join.name,
                is_unknown: join.operator_secret.is_none(),
            });
        }
        Errand::List(password) => {
            let listing = hall
                .rooms(&Visitor { password: password.as_ref(), ..Visitor::new(caller) })
                .map_err(refused)?;
            Parting::with(ServerMessage::Listing(listing).to_packet())
        }
        Errand::Operate(operation) => {
            match hall.operate(&destination.room, caller, operation).await.map_err(refused)? {
                Report::Done(lines) => Parting::with(
                    lines
                        .iter()
                        .flat_map(|line| ServerMessage::Report(Sentence::new(line)).to_packet())
                        .collect(),
                ),
                Report::Failed(reason) => Parting::saying(Goodbye::for_good(&reason)),
            }
        }
    };
    Err(Some(answer))
}

fn refuse(refusal: &Refusal, caller: Caller, hall: &Hall) -> Option<Parting> {
    hall.metrics().refused(caller, refusal.cause());
    Some(Parting::saying(refusal.goodbye()))
}

fn count_breach(parting: Option<Parting>, caller: Caller, hall: &Hall) -> Option<Parting> {
    parting.inspect(|parting| {
        if parting.is_breach() {
            hall.metrics().refused(caller, "protocol");
        }
    })
}

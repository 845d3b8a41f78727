//! What a client makes of the server's packets.

use std::time::Duration;

use linefeud_protocol::{ClientMessage, Frame, Hello, Message, Role, ServerMessage, Stage, Welcome};

use super::Client;
use super::link::{Failure, Socket};
use super::round::Round;

impl Client {
    pub fn receive(&mut self, packet: &[u8], now: Duration) {
        let read = match self.link.socket {
            Socket::None => Ok(()),
            Socket::AwaitingHello => self.read_hello(packet, now),
            Socket::AwaitingFrame | Socket::Open => self.read_messages(packet, now),
        };
        if let Err(failure) = read {
            self.link.lose(now);
            self.link.failure = Some(failure);
        }
        self.advance(now);
    }

    fn read_hello(&mut self, packet: &[u8], now: Duration) -> Result<(), Failure> {
        let server = Hello::read(packet).ok_or(Failure::NotLinefeud)?;
        Hello::OURS.can_talk_to(server).map_err(Failure::Version)?;
        self.rules_mismatch = Hello::OURS.can_play_on(server).err();
        self.link.hear(Socket::AwaitingFrame, now);
        Ok(())
    }

    fn read_messages(&mut self, packet: &[u8], now: Duration) -> Result<(), Failure> {
        for message in ServerMessage::read_all(packet).map_err(|what| Failure::Garbled(what.to_string()))? {
            match (message, &mut self.round) {
                (ServerMessage::Goodbye(goodbye), _) if !goodbye.retry => return Err(goodbye.into()),
                (ServerMessage::Goodbye(goodbye), _) => {
                    self.link.lose(now);
                    self.link.reason = Some(goodbye.reason);
                    break;
                }
                (ServerMessage::Welcome(welcome), _) => self.read_welcome(welcome),
                (ServerMessage::Roster(roster), _) => {
                    // In case this client has to make the room again.
                    self.join.unlisted = roster.options.unlisted;
                    self.roster = roster;
                }
                (ServerMessage::Chat(line), _) => {
                    self.social.hear(line, (self.link.socket == Socket::Open).then_some(now))
                }
                (ServerMessage::Tables(tables), _) => self.social.tables = tables,
                (ServerMessage::Rivals(rivals), _) => self.social.rivals = rivals,
                (ServerMessage::Tactics(tactics), Some(round)) => round.follow_tactics(tactics),
                (ServerMessage::Round(info), _) => {
                    (self.round, self.outcome) = (Some(Round::new(info)), None)
                }
                (ServerMessage::Rules(rules), Some(round)) => round.rules = Some(rules),
                (ServerMessage::Board(board), Some(round)) => round.show(board),
                (ServerMessage::Thumbnail(board), Some(round)) => round.show(board.view()),
                (ServerMessage::Commentary(commentary), Some(round)) => round.commentary = commentary,
                (ServerMessage::ReplayPart(part), _) => self.download.receive(&part),
                (ServerMessage::OwnBoard(snapshot), Some(round)) => {
                    round.confirm(&snapshot).map_err(|what| Failure::Garbled(what.to_string()))?;
                }
                (ServerMessage::Outcome(outcome), _) => {
                    if self.witnessed.take() == Some(outcome.id) {
                        self.unreported = Some(outcome.clone());
                    }
                    self.outcome = Some(outcome);
                }

                (ServerMessage::Frame(frame), _) => self.read_frame(frame, now),
                // For a round that is not known, or for another errand.
                _ => {}
            }
        }
        Ok(())
    }

    fn read_welcome(&mut self, welcome: Welcome) {
        if self.link.socket == Socket::AwaitingFrame {
            // What was known stayed on the screen until now; this packet tells it all anew.
            (self.round, self.outcome) = (None, None);
            self.social.chat.clear();
        }
        match welcome.identity {
            Some(identity) => _ = self.social.identities.insert(welcome.server, identity),
            None => self.send(ClientMessage::Identify(self.social.identities.get(&welcome.server).copied())),
        }
        if welcome.identity.is_some() {
            self.resume_download();
        }
        // A new link must ask for what this one has now.
        self.join.seat = welcome.seat;
        if self.join.role != Role::Bot {
            self.join.role = if welcome.wants_seat { Role::Player } else { Role::Spectator };
        }
        if welcome.seat.is_some() && std::mem::take(&mut self.is_eager) {
            self.send(ClientMessage::Ready(true));
        }
        self.welcome = Some(welcome);
    }

    fn read_frame(&mut self, frame: Frame, now: Duration) {
        self.link.hear(Socket::Open, now);
        self.last_frame = frame.number;
        (self.stage, self.stage_heard) = (frame.stage, now);
        if let Some(echo_ms) = frame.echo_ms {
            let millis = (now.as_millis() as u32).wrapping_sub(echo_ms) as i32;
            let sample = Duration::from_millis(millis.max(0) as u64);
            self.ping = Some(self.ping.map_or(sample, |ping| (ping * 3 + sample) / 4));
        }
        if frame.stage == Stage::Lobby {
            self.round = None;
        }
        if let Some(round) = &mut self.round {
            round.follow(frame.stage, now);
            if matches!(frame.stage, Stage::Round { .. }) {
                self.witnessed = Some(round.info.id);
            }
        }
    }
}

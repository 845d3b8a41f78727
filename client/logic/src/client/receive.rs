//! Hands each of the server's messages to the part of the client that it concerns.

use std::time::Duration;

use linefeud_protocol::private::OlderClients;
use linefeud_protocol::{ChatLine, ClientMessage, Frame, Message, Sentence, ServerMessage, Welcome};

use super::chat::ChatLog;
use super::download::{Download, NoReplay};
use super::link::{Failure, Phase};
use super::{Client, TournamentExt};

const BROKEN_OFF: &str = "The round broke off while the link was down. The server may have restarted.";

impl Client {
    pub fn receive(&mut self, packet: &[u8], now: Duration) {
        let read = match self.link.phase() {
            Phase::Down => Ok(()),
            Phase::AwaitingHello => self.link.hear_hello(packet, now),
            Phase::AwaitingFrame | Phase::Open => self.read_messages(packet, now),
        };
        if let Err(failure) = read {
            self.link.fail(failure, now);
        }
        self.advance(now);
    }

    fn read_messages(&mut self, packet: &[u8], now: Duration) -> Result<(), Failure> {
        for message in ServerMessage::read_all(packet).map_err(|what| Failure::Garbled(what.to_string()))? {
            match (message, self.stage.round_mut()) {
                (ServerMessage::Goodbye(goodbye), _) if !goodbye.retry => return Err(goodbye.into()),
                (ServerMessage::Goodbye(goodbye), _) => {
                    self.link.lose_because(goodbye.reason, now);
                    break;
                }
                (ServerMessage::Welcome(welcome), _) => self.read_welcome(welcome),
                (ServerMessage::Support(support), _) => self.options.hear_support(support),
                (ServerMessage::Options(values), _) => self.options.hear_values(values),
                (ServerMessage::Roster(roster), _) => {
                    self.membership.set_unlisted(roster.options.unlisted);
                    self.roster = roster;
                }
                (ServerMessage::Chat(line), _) => self.chat.hear(line, self.link.is_open().then_some(now)),
                (ServerMessage::Tables(tables), _) => self.tables = tables,
                (ServerMessage::Rivals(rivals), _) => self.rivals = rivals,
                (ServerMessage::OlderClients(clients), _) => self.older_clients = clients,
                (ServerMessage::Tournament(tournament), _) => self.tournament.hear(tournament),
                (ServerMessage::Schedule(schedule), _) => self.tournament.schedule = schedule,
                (ServerMessage::Glimpses(glimpses), _) => self.tournament.glimpses = glimpses,
                (ServerMessage::Question(question), _) => self.tournament.question = Some(question),
                (ServerMessage::Champions(champions), _) => self.tournament.champions = champions,
                (ServerMessage::ReplayPart(part), _) => {
                    let has_delay = self.roster.options.spectator_delay > 0;
                    self.download.receive(&part, NoReplay::answering(&self.replay_request, has_delay));
                }
                (ServerMessage::Round(info), _) => {
                    self.chat.begin_round(info.id);
                    self.stage.begin_round(info);
                }
                (ServerMessage::Rules(rules), Some(round)) => round.rules = Some(rules),
                (ServerMessage::Tactics(tactics), Some(round)) => round.follow_tactics(tactics),
                (ServerMessage::Board(board), Some(round)) => round.show(board),
                (ServerMessage::Feats(feats), Some(round)) => round.add_feats(feats),
                (ServerMessage::Thumbnail(board), Some(round)) => round.show(board.view()),
                (ServerMessage::Commentary(commentary), Some(round)) => round.commentary = commentary,
                (ServerMessage::OwnBoard(snapshot), Some(round)) => {
                    round.confirm(&snapshot).map_err(|what| Failure::Garbled(what.to_string()))?;
                }
                (ServerMessage::Outcome(outcome), _) => {
                    // A new connection is told of a round that ended before all that it has read.
                    if self.link.is_open() {
                        self.chat.finish_round();
                    }
                    self.stage.end_round(outcome);
                }
                (ServerMessage::Tallies(tallies), _) => self.stage.hear_tallies(tallies),
                (ServerMessage::Frame(frame), _) => self.read_frame(frame, now),
                // The rest are about an unknown round, or answer a request other than `Join`.
                _ => {}
            }
        }
        Ok(())
    }

    fn read_welcome(&mut self, welcome: Welcome) {
        if self.link.phase() == Phase::AwaitingFrame {
            // What was known stayed on the screen until now; this packet tells it all anew.
            self.stage.forget_round();
            self.chat = ChatLog::default();
            self.older_clients = OlderClients::default();
            self.tournament.reconnect();
        }
        if welcome.identity.is_none() {
            self.send(ClientMessage::Identify(self.membership.identity_for(welcome.server)));
        } else {
            // A new connection has to ask again for what the last one had asked for.
            if matches!(self.download, Download::UnderWay(_)) {
                self.request_replay(self.replay_request.clone());
            }
            self.tournament.watch.into_iter().for_each(|watch| self.send(ClientMessage::Watch(watch)));
        }
        let was_seated = self.me().is_some();
        self.membership.hear(welcome);
        if self.link.is_open() && was_seated != self.me().is_some() {
            self.watch(self.usual_watch());
        }
        if self.membership.poll_ready() {
            self.send(ClientMessage::Ready(true));
        }
    }

    fn read_frame(&mut self, frame: Frame, now: Duration) {
        let is_first = !self.link.is_open();
        self.link.hear_frame(frame.echo_ms, now);
        self.outbox.acknowledge(frame.number);
        self.stage.follow(frame.stage, now);
        self.chat.follow(frame.stage);
        // On a link that stays up, the room itself says why it has called a round off.
        if self.stage.poll_broken_off() && is_first {
            self.chat.note(ChatLine { from: None, text: Sentence::new(BROKEN_OFF) }, Some(now));
        }
        // The heartbeat that is echoed went out after this client's `Support`.
        if frame.echo_ms.is_some() {
            self.options.forget_last_connection();
            self.tournament.forget_last_connection();
        }
        // The review reads the stage, whose time must not lie before this frame's.
        self.now = now;
        self.review_watch();
    }
}

//! A room under arbitrary sequences of messages, from links that come and go.

use std::collections::BTreeMap;
use std::time::Duration;

use linefeud_core::{Action, Tick};
use linefeud_protocol::replay::{Playback, Replay};
use linefeud_protocol::*;
use linefeud_server::{Charter, LinkId, Room, RoomOptions};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::mutation::{Rng, fuzz, samples, twisted};

/// What a link has been told, so that some of its actions are valid.
#[derive(Default)]
struct Known {
    welcome: Option<Welcome>,
    next: Option<(Epoch, u32)>,
}

struct Run<'a> {
    room: Room,
    links: BTreeMap<LinkId, Known>,
    tokens: Vec<Token>,
    now: Duration,
    rounds: u32,
    rng: &'a mut Rng,
}

impl Run<'_> {
    fn join(&mut self) {
        let role = *[Role::Player, Role::Player, Role::Bot, Role::Spectator].choose(self.rng).unwrap();
        let seat = self.tokens.choose(self.rng).copied().filter(|_| self.rng.random_ratio(1, 3));
        let operator_secret = "secret".parse().ok().filter(|_| self.rng.random_ratio(1, 20));
        let join = Join {
            clocked: self.rng.random(),
            seat,
            operator_secret,
            ..Join::new(Name::salvage("ada"), role)
        };
        if let Ok(link) = self.room.join(&join, self.now) {
            self.links.insert(link, Known::default());
            if self.rng.random_ratio(9, 10) {
                self.send(link, &ClientMessage::Identify(None));
            }
        }
    }

    fn play(&mut self, link: LinkId) {
        let known = self.links.get_mut(&link).unwrap();
        let Some((welcome, (epoch, sequence))) = known.welcome.as_ref().zip(known.next.as_mut()) else {
            return self.send(link, &ClientMessage::Ready(true));
        };
        *sequence += 1;
        let game = self.room.games().find(|&(player, _)| player == welcome.you).map(|(_, game)| game);
        let tick = game
            .map(|game| game.tick() + self.rng.random_range(0..70))
            .filter(|_| self.rng.random_ratio(1, 4));
        let actions = Action::ALL.sample(self.rng, 3).copied().chain([Action::HardDrop]).collect();
        let actions = Actions {
            epoch: *epoch,
            sequence: *sequence,
            tick,
            piece: game.map_or(0, |game| game.piece_number()),
            actions,
        };
        let heartbeat = Heartbeat {
            seen: u32::MAX,
            clock_ms: 0,
            played_to: Some(Stamp { epoch: *epoch, tick: Tick(self.rng.random()) }),
        };
        [ClientMessage::Actions(actions), ClientMessage::Heartbeat(heartbeat), ClientMessage::Ready(true)]
            .iter()
            .for_each(|message| self.send(link, message));
    }

    /// A link without a seat that does not lead can change no board.
    fn send(&mut self, link: LinkId, message: &ClientMessage) {
        let is_onlooker = self.links[&link]
            .welcome
            .as_ref()
            .is_some_and(|welcome| welcome.identity.is_some() && !welcome.wants_seat);
        let pieces = |room: &Room| room.games().map(|(_, game)| game.piece_number()).collect::<Vec<_>>();
        self.room.advance(self.now);
        let before = pieces(&self.room);
        self.room.receive(link, vec![message.clone()], self.now);
        assert!(
            !(is_onlooker && matches!(message, ClientMessage::Actions(_))) || before == pieces(&self.room)
        );
    }

    fn wait(&mut self) {
        let end =
            self.now + Duration::from_millis(*[1, 5, 20, 20, 20, 100, 100, 400].choose(self.rng).unwrap());
        while let Some(deadline) = self.room.deadline().filter(|&deadline| deadline <= end) {
            self.now = self.now.max(deadline);
            self.room.advance(self.now);
            assert!(self.room.deadline().is_none_or(|next| next > self.now), "the room would spin");
        }
        // Now and then the server itself stands still.
        self.now = end
            + Duration::from_secs(if self.rng.random_ratio(1, 500) {
                self.rng.random_range(1..200)
            } else {
                0
            });
    }

    fn drain(&mut self) {
        while let Some(thought) = self.room.poll_thought() {
            self.room.decide(&thought.think(), self.now);
        }
        if let Some(file) = self.room.poll_replay() {
            Replay::decode(file.bytes()).and_then(Playback::new).unwrap();
            self.rounds += 1;
        }
        while let Some(link) = self.room.poll_ready() {
            let Some((transmit, known)) =
                self.room.poll_transmit(link, self.now).zip(self.links.get_mut(&link))
            else {
                continue;
            };
            assert!(transmit.packet.len() <= MAX_SERVER_PACKET);
            for message in ServerMessage::read_all(&transmit.packet).unwrap() {
                match message {
                    ServerMessage::Welcome(welcome) => self.tokens.extend(known.welcome.insert(welcome).seat),
                    ServerMessage::OwnBoard(own) => known.next = Some((own.epoch, own.applied)),
                    _ => {}
                }
            }
            if transmit.is_last {
                self.disconnect(link);
            }
        }
    }

    fn disconnect(&mut self, link: LinkId) {
        self.links.remove(&link);
        self.room.disconnect(link, self.now);
    }
}

#[test]
fn arbitrary_sequences() {
    let (samples, mut rounds) = (samples(include_str!("../formats/from-client.txt")), 0);
    fuzz(150, |rng| {
        let setup = RoomOptions {
            min_players: rng.random_range(1..=2),
            countdown: Duration::from_millis(200),
            ..RoomOptions::default()
        };
        let charter = Charter {
            name: RoomName::main(),
            founded: Duration::ZERO,
            server: ServerId(Token([0; 16])),
            password: None,
            unlisted: false,
            secret: rng.random(),
        };
        let mut run = Run {
            room: Room::new(setup, charter),
            links: BTreeMap::new(),
            tokens: Vec::new(),
            now: Duration::ZERO,
            rounds: 0,
            rng,
        };
        for _ in 0..2000 {
            match (run.links.keys().copied().choose(run.rng), run.rng.random_range(0..200)) {
                (None, _) | (_, 0..2) => run.join(),
                (Some(link), 2) => run.disconnect(link),
                (Some(link), 3..35) => {
                    let message = twisted(samples.choose(run.rng).unwrap(), run.rng);
                    run.send(link, &message);
                }
                (Some(link), 35..140) => run.play(link),
                _ => run.wait(),
            }
            run.drain();
        }
        rounds += run.rounds;
    });
    assert!(rounds > 100, "only {rounds} rounds were played to their end");
}

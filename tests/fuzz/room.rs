//! A room under arbitrary sequences of messages, from links that come and go.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use linefeud_core::{Action, Tick};
use linefeud_protocol::private::{Act, MatchId, Ruling};
use linefeud_protocol::replay::{Playback, Replay};
use linefeud_protocol::*;
use linefeud_server::private::{Organiser, TournamentRecord};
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
    organiser: Organiser,
    /// The record that is being stored.
    storing: Option<Arc<TournamentRecord>>,
    stored_records: u32,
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
        self.organiser.hear(link, std::slice::from_ref(message));
        self.room.receive(link, vec![message.clone()], self.now);
        assert!(
            !(is_onlooker && matches!(message, ClientMessage::Actions(_))) || before == pieces(&self.room)
        );
        self.organise();
    }

    /// Only the leader or the referee is heeded, so everyone asks.
    fn ask_for_tournament(&mut self) {
        let format = ["knockout", "double_knockout", "round_robin"].choose(self.rng).unwrap();
        let changes = serde_json::from_str(&format!(r#"{{"format": "{format}"}}"#)).unwrap();
        let (id, competitor) = (MatchId(self.rng.random_range(0..8)), self.rng.random_range(0..6));
        let acts = [
            Act::Pause(id),
            Act::Resume(id),
            Act::PlayAgain(id),
            Act::SetScore(id, [competitor % 2, competitor / 2]),
            Act::WalkOver(id, competitor),
            Act::Remove(competitor),
            Act::Readmit(competitor),
            Act::Enter(PlayerId(self.rng.random_range(0..12))),
        ];
        let ruling = ClientMessage::Ruling(Ruling { act: *acts.choose(self.rng).unwrap(), consent: 0 });
        let messages = [ClientMessage::ChangeOptions(changes), ClientMessage::Order(Order::Start), ruling];
        for link in self.links.keys().copied().collect::<Vec<_>>() {
            messages.iter().for_each(|message| self.send(link, message));
        }
    }

    fn organise(&mut self) {
        if let Some(record) = self.storing.take_if(|_| self.rng.random()) {
            assert_eq!(TournamentRecord::from_json(&record.to_json()).as_ref(), Some(&*record));
            self.organiser.stored(&record, self.rng.random_ratio(9, 10), &mut self.room);
            self.stored_records += 1;
        }
        self.organiser.follow(&mut self.room);
        self.storing = self.organiser.poll_store().or(self.storing.take());
    }

    fn wait(&mut self) {
        let end =
            self.now + Duration::from_millis(*[1, 5, 20, 20, 20, 100, 100, 400].choose(self.rng).unwrap());
        while let Some(deadline) = self.room.deadline().filter(|&deadline| deadline <= end) {
            self.now = self.now.max(deadline);
            self.room.advance(self.now);
            self.organise();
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
        self.organise();
        let mut answers = Vec::new();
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
                    ServerMessage::Question(question) => answers.push((link, question.ruling)),
                    _ => {}
                }
            }
            if transmit.is_last {
                self.disconnect(link);
            }
        }
        answers.into_iter().for_each(|(link, ruling)| self.send(link, &ClientMessage::Ruling(ruling)));
    }

    fn disconnect(&mut self, link: LinkId) {
        self.links.remove(&link);
        self.room.disconnect(link, self.now);
    }
}

#[test]
fn arbitrary_sequences() {
    let (samples, mut rounds) = (samples(include_str!("../formats/from-client.txt")), 0);
    let mut stored_records = 0;
    fuzz(200, |rng| {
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
        let (mut room, wants_tournaments) = (Room::new(setup, charter), rng.random_ratio(1, 4));
        let mut run = Run {
            organiser: Organiser::new(&mut room, rng.random(), None),
            storing: None,
            stored_records: 0,
            room,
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
                (_, 140..144) if wants_tournaments => run.ask_for_tournament(),
                _ => run.wait(),
            }
            run.drain();
        }
        rounds += run.rounds;
        stored_records += run.stored_records;
    });
    assert!(rounds > 100, "only {rounds} rounds were played to their end");
    assert!(stored_records > 200, "tournaments changed only {stored_records} times");
}

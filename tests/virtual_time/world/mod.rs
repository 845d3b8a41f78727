//! A server, its clients and the network between them, in virtual time. Every world checks the
//! netcode's promises as it runs.

mod disk;
mod hands;
mod organising;
mod peer;
mod pipe;
mod promises;

use std::time::Duration;

use linefeud_client::Client;
use linefeud_core::{Game, Tick};
use linefeud_protocol::replay::ReplayFile;
use linefeud_protocol::{
    ClientMessage, Flow, Hello, Join, Message, Name, Role, RoomName, ServerId, ServerMessage, Stage, Token,
};
use linefeud_server::{Charter, Errand, LinkId, Room, RoomOptions};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

pub(crate) use self::hands::Hands;
use self::organising::Organising;
pub(crate) use self::peer::Peer;
use self::pipe::Pipe;
use self::promises::Promises;

pub(crate) const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

pub(crate) const fn secs(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

const DIAL_TIME: Duration = secs(10);

struct Connection {
    peer: usize,
    up: Pipe,
    down: Pipe,
    server_end: ServerEnd,
    /// The room has a packet for it.
    is_flagged: bool,
    /// Nothing more gets through, and neither end is told.
    is_severed: bool,
    /// Until this time nothing gets through to the server on this connection, while others are unaffected.
    held_until: Duration,
}

enum ServerEnd {
    Greeting(Option<Vec<u8>>),
    Joined(LinkId),
    Closed,
}

pub(crate) struct World {
    pub(crate) now: Duration,
    pub(crate) room: Room,
    pub(crate) peers: Vec<Peer>,
    pub(crate) promises: Promises,
    pub(crate) replays: Vec<ReplayFile>,
    pub(crate) server_stalled_until: Duration,
    /// How often the room's timer has run.
    pub(crate) alarms: u32,
    /// `None` unless the room can hold tournaments.
    organising: Option<Organising>,
    /// When the room's clock read zero, which is at the server's last start.
    room_opened: Duration,
    connections: Vec<Connection>,
    /// Those of `connections` that can still carry something.
    open: Vec<usize>,
    steps_at_once: u32,
    rng: ChaCha8Rng,
}

fn charter(opened: Duration, secret: [u8; 32]) -> Charter {
    Charter {
        name: RoomName::main(),
        founded: secs(1_798_200_000) + opened,
        server: ServerId(Token([0; 16])),
        password: None,
        unlisted: false,
        secret,
    }
}

impl World {
    pub(crate) fn new(seed: u64, options: RoomOptions) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        Self {
            now: Duration::ZERO,
            promises: Promises::default(),
            room: Room::new(options, charter(Duration::ZERO, rng.random())),
            organising: None,
            room_opened: Duration::ZERO,
            peers: Vec::new(),
            replays: Vec::new(),
            server_stalled_until: Duration::ZERO,
            alarms: 0,
            connections: Vec::new(),
            open: Vec::new(),
            steps_at_once: 0,
            rng,
        }
    }

    /// Returns the peer's number. It is ready for its first round.
    pub(crate) fn add(&mut self, name: &str, role: Role, hands: Hands, round_trip: Duration) -> usize {
        let mut peer = Peer::new(Join::new(Name::salvage(name), role), hands, round_trip);
        peer.client.set_ready(true);
        self.peers.push(peer);
        self.peers.len() - 1
    }

    /// Does something with a client as its user would, and sends what comes of it.
    pub(crate) fn with<T>(&mut self, peer: usize, call: impl FnOnce(&mut Client, Duration) -> T) -> T {
        let now = self.peers[peer].clock(self.now);
        self.peers[peer].client.advance(now);
        let result = call(&mut self.peers[peer].client, now);
        self.run_peer(peer);
        result
    }

    /// A link that the test speaks and reads for, with no delay.
    pub(crate) fn join_directly(&mut self, join: &Join) -> LinkId {
        let link = self.room.join(join, self.now).unwrap();
        self.room.receive(link, vec![ClientMessage::Identify(None)], self.now);
        link
    }

    /// A peer's board as the server has it.
    pub(crate) fn truth(&self, peer: usize) -> Option<&Game> {
        let me = self.peers[peer].client.me();
        self.room.games().find(|&(player, _)| Some(player) == me).map(|(_, game)| game)
    }

    /// The room's tick and flow, as of its last call.
    pub(crate) fn round(&self) -> Option<(Tick, Flow)> {
        if let Stage::Round { tick, flow } = self.room.stage() { Some((tick, flow)) } else { None }
    }

    /// Resets a peer's connection; both ends learn of it at once.
    pub(crate) fn cut(&mut self, peer: usize) {
        if let Some(index) = self.peers[peer].connection {
            let connection = &mut self.connections[index];
            (connection.up, connection.down) = Default::default();
            connection.up.send(None, Duration::ZERO, None, self.now);
            connection.down.send(None, Duration::ZERO, None, self.now);
        }
    }

    /// A peer's connection goes dead without a word, as when its address changes.
    pub(crate) fn sever(&mut self, peer: usize) {
        if let Some(index) = self.peers[peer].connection {
            self.connections[index].is_severed = true;
        }
    }

    pub(crate) fn kill(&mut self, peer: usize) {
        self.cut(peer);
        self.peers[peer].is_running = false;
        (self.peers[peer].connection, self.peers[peer].wakes_at) = (None, None);
        self.peers[peer].attempts.clear();
    }

    /// Starts a killed peer again, with the tokens that it kept.
    pub(crate) fn restart(&mut self, peer: usize) {
        self.restart_with(peer, self.peers[peer].client.token());
    }

    /// Starts a killed peer again, with its identity and this token for a seat.
    pub(crate) fn restart_with(&mut self, peer: usize, seat: Option<Token>) {
        let peer = &mut self.peers[peer];
        let identities = peer.client.identity().into_iter().collect();
        peer.client = Client::new(Join { seat, ..peer.join.clone() }).with_identities(identities);
        (peer.is_running, peer.wakes_at) = (true, Some(self.now));
    }

    pub(crate) fn run_for(&mut self, time: Duration) {
        let end = self.now + time;
        while self.step(end) {}
    }

    /// Returns how long that took.
    #[track_caller]
    pub(crate) fn run_until(
        &mut self,
        limit: Duration,
        what: &str,
        is_done: impl Fn(&Self) -> bool,
    ) -> Duration {
        let start = self.now;
        while !is_done(self) {
            assert!(self.step(start + limit), "still waiting after {limit:?} until {what}");
        }
        self.now - start
    }

    /// Runs the next thing that happens by `end`. Returns false if there is none.
    fn step(&mut self, end: Duration) -> bool {
        let stall = self.server_stalled_until;
        let arrivals =
            self.open.iter().filter(|&&index| !self.connections[index].is_severed).flat_map(|&index| {
                let Connection { peer, up, down, held_until, .. } = &self.connections[index];
                let peer = &self.peers[*peer];
                let down =
                    down.next_arrival(peer.down_stalled_until).filter(|_| peer.connection == Some(index));
                [up.next_arrival(peer.up_stalled_until.max(stall).max(*held_until)), down]
            });
        let timers = self.peers.iter().flat_map(|peer| [peer.wakes_at, peer.connects_at(stall)]);
        let of_server =
            [self.room_deadline(), self.disk_deadline()].map(|due| due.map(|time| time.max(stall)));
        let next = arrivals.chain(timers).chain(of_server).flatten().min();
        let Some(next) = next.filter(|&next| next <= end) else {
            self.now = end;
            return false;
        };
        self.steps_at_once = if next > self.now { 0 } else { self.steps_at_once + 1 };
        assert!(self.steps_at_once < 10_000, "at {:?} something keeps asking to run in the past", self.now);
        self.now = self.now.max(next);
        if self.now >= stall {
            self.run_server();
        }
        for peer in 0..self.peers.len() {
            self.deliver(peer);
        }
        self.open.retain(|&index| {
            let connection = &self.connections[index];
            !matches!(connection.server_end, ServerEnd::Closed)
                || self.peers[connection.peer].connection == Some(index)
        });
        true
    }

    /// The timer comes before the sockets, which is the worse order after a stall.
    pub(crate) fn run_server(&mut self) {
        let now = self.now;
        if self.room_deadline().is_some_and(|deadline| deadline <= now) {
            self.alarms += 1;
            self.room.advance(self.room_time());
            self.after_server_call();
        }
        self.run_disk();
        for position in 0..self.open.len() {
            let index = self.open[position];
            let Connection { peer, held_until, .. } = self.connections[index];
            let stalled_until = self.peers[peer].up_stalled_until.max(held_until);
            while !self.connections[index].is_severed
                && let Some(parcel) = self.connections[index].up.take(stalled_until, now)
            {
                self.serve(index, parcel.packet);
            }
        }
        while let Some(thought) = self.room.poll_thought() {
            self.room.decide(&thought.think(), self.room_time());
            self.after_server_call();
        }
        self.take_replay();
        while let Some(link) = self.room.poll_ready() {
            let is_link = |index: &&usize| matches!(self.connections[**index].server_end, ServerEnd::Joined(id) if id == link);
            if let Some(&index) = self.open.iter().find(is_link) {
                self.connections[index].is_flagged = true;
            }
        }
        for position in 0..self.open.len() {
            self.transmit(self.open[position]);
        }
    }

    fn room_time(&self) -> Duration {
        self.now - self.room_opened
    }

    fn room_deadline(&self) -> Option<Duration> {
        self.room.deadline().map(|deadline| self.room_opened + deadline)
    }

    fn after_server_call(&mut self) {
        self.follow_organiser();
        self.promises.after_server_call(&self.room, self.now);
    }

    fn take_replay(&mut self) {
        if let Some(file) = self.room.poll_replay() {
            self.promises.check_replay(&self.room, &file);
            self.replays.push(file);
        }
    }

    fn serve(&mut self, index: usize, packet: Option<Vec<u8>>) {
        let (now, connection) = (self.room_time(), &mut self.connections[index]);
        match (&mut connection.server_end, packet) {
            (ServerEnd::Greeting(hello @ None), Some(packet)) => *hello = Some(packet),
            (ServerEnd::Greeting(Some(hello)), Some(packet)) => {
                let Ok(Errand::Join(join)) =
                    Errand::read(Hello::read(hello).unwrap(), ClientMessage::read_all(&packet).unwrap())
                else {
                    panic!("not admitted")
                };
                connection.server_end = ServerEnd::Joined(self.room.join(&join, now).unwrap());
            }
            (&mut ServerEnd::Joined(link), Some(packet)) => {
                let packet = self.peers[connection.peer].as_it_would_send(packet);
                if let Some(organising) = &mut self.organising {
                    organising.hear(link, &packet);
                }
                self.promises.receive(&mut self.room, link, &packet, now)
            }
            (&mut ServerEnd::Joined(link), None) => {
                self.room.disconnect(link, now);
                connection.server_end = ServerEnd::Closed;
            }
            (ServerEnd::Greeting(_), None) | (ServerEnd::Closed, _) => {
                connection.server_end = ServerEnd::Closed
            }
        }
        self.after_server_call();
    }

    fn transmit(&mut self, index: usize) {
        let connection = &mut self.connections[index];
        let ServerEnd::Joined(link) = connection.server_end else { return };
        if !connection.down.has_room() || !std::mem::take(&mut connection.is_flagged) {
            return;
        }
        let Some(transmit) = self.room.poll_transmit(link, self.room_time()) else { return };
        let messages = ServerMessage::read_all(&transmit.packet).unwrap();
        self.promises.transmit(&self.room, link, &messages, self.now);
        self.organising.iter().for_each(|organising| organising.check_stored(&messages, &self.promises));
        self.send_down(index, Some(transmit.packet));
        if transmit.is_last {
            self.send_down(index, None);
            self.serve(index, None);
        }
    }

    fn send_down(&mut self, index: usize, packet: Option<Vec<u8>>) {
        let peer = self.connections[index].peer;
        let delay = self.trip(peer);
        self.connections[index].down.send(packet, delay, self.peers[peer].down_bytes_per_second, self.now);
    }

    fn trip(&mut self, peer: usize) -> Duration {
        self.peers[peer].delay + self.peers[peer].jitter.mul_f64(self.rng.random())
    }

    fn deliver(&mut self, number: usize) {
        let now = self.now;
        if self.peers[number].connects_at(self.server_stalled_until).is_some_and(|time| time <= now) {
            self.connect(number);
        }
        let peer = &mut self.peers[number];
        let mut has_work = peer.wakes_at.is_some_and(|time| time <= now);
        if let Some(connection) =
            peer.connection.map(|index| &mut self.connections[index]).filter(|each| !each.is_severed)
        {
            while let Some(parcel) = connection.down.take(peer.down_stalled_until, now) {
                has_work = true;
                match parcel.packet {
                    Some(packet) => self.promises.deliver(peer, &packet, now - parcel.sent, now),
                    None => peer.client.disconnected(peer.clock(now)),
                }
            }
        }
        if has_work {
            self.run_peer(number);
        }
    }

    fn connect(&mut self, number: usize) {
        let index = self.connections.len();
        let mut down = Pipe::default();
        down.send(Some(Hello::OURS.to_packet()), Duration::ZERO, None, self.now);
        let server_end = ServerEnd::Greeting(None);
        self.connections.push(Connection {
            peer: number,
            up: Pipe::default(),
            down,
            server_end,
            is_flagged: false,
            is_severed: false,
            held_until: self.now + std::mem::take(&mut self.peers[number].next_connection_held_for),
        });
        self.open.push(index);
        let peer = &mut self.peers[number];
        peer.attempts.clear();
        peer.connection = Some(index);
        peer.client.connected(peer.clock(self.now));
    }

    /// What the client's shell does after anything has happened.
    fn run_peer(&mut self, number: usize) {
        let now = self.now;
        let peer = &mut self.peers[number];
        if !peer.is_running {
            return;
        }
        let clock = peer.clock(now);
        let wish = peer.think(clock);
        let is_unready = peer.client.me().and_then(|me| peer.client.seat(me)).is_some_and(|seat| !seat.ready);
        if peer.is_keen
            && is_unready
            && peer.client.stage() == Stage::Lobby
            && peer.client.deadline().is_some_and(|due| due <= clock)
        {
            peer.client.set_ready(true);
        }
        peer.answer_call(clock);
        while let Some(index) = self.peers[number].connection {
            let packet = self.peers[number].client.poll_transmit(clock);
            if packet.is_none() && self.peers[number].client.wants_socket() {
                break;
            } else if packet.is_none() {
                self.peers[number].connection = None;
            }
            let delay = self.trip(number);
            self.connections[index].up.send(packet, delay, None, now);
        }
        let peer = &mut self.peers[number];
        peer.attempts.retain(|&began| now < began + DIAL_TIME);
        if peer.client.poll_dial(clock) {
            peer.attempts.push(now);
        }
        peer.wakes_at = peer.client.deadline().into_iter().chain(wish).min().map(|time| peer.true_time(time));
    }
}

//! The real client, played as a person would: each key press is a message of its own.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;

use linefeud_client::Client;
use linefeud_core::Action;
use linefeud_protocol::{BoardView, PlayerId, Role};
use tokio::time::{Instant, sleep_until};

use super::traffic::{Meter, Socket};
use super::{guest, placing};

pub(crate) const PIECES_PER_SECOND: f64 = 2.0;

/// The presses of a duel that the opponent has not seen yet, oldest first.
pub(crate) type Table = RefCell<VecDeque<Press>>;

pub(crate) struct Press {
    player: PlayerId,
    at: Instant,
    look: Look,
}

/// The piece's number and its cells.
type Look = (u32, Option<[(i8, i8); 4]>);

fn look(board: &BoardView) -> Look {
    (board.stats.pieces, board.falling.map(|shape| shape.cells))
}

pub(crate) struct Player {
    client: Client,
    socket: Socket,
    started: Instant,
    table: Option<Rc<Table>>,
    /// The presses that are left for this piece, each with its time.
    plan: VecDeque<(Duration, Action)>,
}

impl Player {
    pub(crate) async fn join(address: &str, room: &str, role: Role, table: Option<Rc<Table>>) -> Self {
        let (socket, mut client) = (Socket::open(address, room).await, Client::new(guest(role)));
        client.connected(Duration::ZERO);
        client.set_ready(true);
        Self { client, socket, started: Instant::now(), table, plan: VecDeque::new() }
    }

    pub(crate) fn meter(&self) -> Rc<Meter> {
        self.socket.meter.clone()
    }

    /// Ends only if the link does.
    pub(crate) async fn play(self) {
        self.play_and_look(|_| ()).await;
    }

    /// `look` is given the client after each packet.
    pub(crate) async fn play_and_look(mut self, mut look: impl FnMut(&Client)) {
        let mut alarm = pin!(sleep_until(self.started));
        while self.client.wants_socket() {
            let now = self.started.elapsed();
            self.press(now);
            while let Some(packet) = self.client.poll_transmit(now) {
                self.socket.send(packet).await;
            }
            let deadline =
                self.client.deadline().into_iter().chain(self.plan.front().map(|press| press.0)).min();
            alarm.as_mut().reset(self.started + deadline.unwrap());
            tokio::select! {
                biased;
                packet = self.socket.receive() => {
                    self.client.receive(&packet, self.started.elapsed());
                    self.see();
                    look(&self.client);
                }
                () = &mut alarm => {}
            }
            if self.client.poll_outcome().is_some() {
                self.table.iter().for_each(|table| table.borrow_mut().clear());
                self.client.set_ready(true);
            }
        }
    }

    fn press(&mut self, now: Duration) {
        self.client.advance(now);
        if !self.client.can_act() {
            return self.plan.clear();
        }
        if let Some((_, action)) = self.plan.pop_front_if(|(time, _)| *time <= now)
            && self.client.act(&[action], now)
        {
            self.socket.meter.borrow_mut().pieces += u64::from(action == Action::HardDrop);
            if let Some((table, player)) = self.table.as_ref().zip(self.client.me()) {
                let look = look(&self.client.board(player).unwrap());
                table.borrow_mut().push_back(Press { player, at: self.started + now, look });
            }
        }
        if let Some(game) = self.client.game().filter(|_| self.plan.is_empty()) {
            let actions = placing::presses(game);
            let gap = rand::random_range(0.8..1.2) / PIECES_PER_SECOND / actions.len() as f64;
            self.plan = (1..)
                .map(|count| now + Duration::from_secs_f64(gap * f64::from(count)))
                .zip(actions)
                .collect();
        }
    }

    /// A press has arrived once its own outcome, or that of a later one, is on show.
    fn see(&self) {
        let Some(mut table) = self.table.as_ref().map(|table| table.borrow_mut()) else { return };
        let is_theirs = |press: &Press| Some(press.player) != self.client.me();
        let is_shown =
            |press: &Press| self.client.board(press.player).is_some_and(|board| look(&board) == press.look);
        let Some(seen) = table.iter().find(|press| is_theirs(press) && is_shown(press)).map(|press| press.at)
        else {
            return;
        };
        table.retain(|press| {
            let has_arrived = is_theirs(press) && press.at <= seen;
            self.socket.meter.borrow_mut().delays.extend(has_arrived.then(|| press.at.elapsed()));
            !has_arrived
        });
    }
}

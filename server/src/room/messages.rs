//! What a room does with each message of a client.

use std::time::Duration;

use linefeud_protocol::{Aim, ClientMessage, Goodbye, PlayerId, Presence};

use super::phase::Phase;
use super::{LinkId, Room};

impl Room {
    /// Takes one packet's messages; a ping has none.
    pub fn receive(&mut self, link: LinkId, messages: Vec<ClientMessage>, time: Duration) {
        use ClientMessage::{Actions, Focus, Heartbeat};
        let now = self.wake(time);
        let Some(viewer) = self.viewers.get_mut(&link) else { return };
        viewer.hear(now);
        let player = viewer.seat;
        let mut is_routine =
            messages.iter().all(|message| matches!(message, Heartbeat(_) | Actions(_) | Focus(_)));
        if viewer.budget.spend(messages.len().max(1), now) {
            messages.into_iter().for_each(|message| self.handle(link, message, now));
        } else {
            self.dismiss(link, Goodbye::for_good("the server closed this link for sending too fast"));
            is_routine = false;
        }
        if let Some(seat) = player.and_then(|player| self.seat_mut(player)) {
            is_routine &= seat.presence(now) == Presence::Here;
            seat.hear(now);
        }
        // Nearly every packet concerns one link or one board, and need not pay for a look at the whole room.
        match player {
            None if is_routine => self.schedule(link..=link, now),
            Some(player) if is_routine && self.update_board(player, now) => {}
            _ => self.update(now),
        }
    }

    /// Returns false if more than this board may have changed.
    fn update_board(&mut self, player: PlayerId, now: Duration) -> bool {
        let Phase::Playing(round) = &mut self.phase else { return false };
        let is_watched = self.seats.len() > 2 || self.audience.count > 0 || self.options.spectator_delay > 0;
        let Some(board) = round.update_alone(player, is_watched, now) else { return false };
        self.publish_board(board);
        self.publish_late(now);
        self.schedule_all(now);
        true
    }

    fn handle(&mut self, link: LinkId, message: ClientMessage, now: Duration) {
        let Some(viewer) = self.viewers.get_mut(&link) else { return };
        if let ClientMessage::Heartbeat(heartbeat) = message {
            viewer.take_heartbeat(heartbeat, now);
        }
        match (message, viewer.seat, &mut self.phase) {
            (ClientMessage::Leave(()), _, _) => self.leave(link, now),
            (ClientMessage::Identify(identity), _, _) => self.identify(link, identity, now),
            _ if viewer.identity.is_none() => {}
            (ClientMessage::Focus(focus), _, _) => viewer.focus = focus,
            (ClientMessage::WantReplay(()), _, _) => {
                let download = self.last_replay();
                self.viewers.entry(link).and_modify(|viewer| viewer.download = Some(download));
            }
            (ClientMessage::WantSeat(wants), _, _) => self.want_seat(link, wants, now),
            (ClientMessage::Say(text), _, _) => self.say(link, text, now),
            (ClientMessage::Order(order), _, _) => {
                let player = viewer.id;
                if let Err(reason) = self.obey(player, order, now) {
                    self.tell(link, reason);
                }
            }
            (ClientMessage::Aim(aim), Some(player), phase) => {
                phase.round_mut().into_iter().for_each(|round| round.aim(player, aim));
                // A chosen player is for this round only.
                let lasting = if matches!(aim, Aim::Player(_)) { Aim::Random } else { aim };
                self.seat_mut(player).into_iter().for_each(|seat| seat.aim = lasting);
            }
            (ClientMessage::Ready(ready), Some(player), _) => {
                self.seat_mut(player).into_iter().for_each(|seat| seat.marked_ready = ready);
            }
            (ClientMessage::Heartbeat(heartbeat), Some(player), Phase::Playing(round)) => {
                heartbeat.played_to.into_iter().for_each(|stamp| round.hear(player, stamp, now));
            }
            (ClientMessage::Actions(actions), Some(player), Phase::Playing(round)) => {
                round.submit(player, actions, now)
            }
            (ClientMessage::WantPause(wants), Some(player), Phase::Playing(round)) => {
                round.want_pause(player, wants, now);
            }
            _ => {}
        }
    }
}

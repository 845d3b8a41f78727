//! What a room does with each message of a client.

use std::time::Duration;

use linefeud_protocol::replay::ReplayFile;
use linefeud_protocol::{
    ClientMessage, Goodbye, PlayerId, Presence, Sentence, ServerMessage, Support, Token,
};

use super::link_id::LinkId;
use super::members::{Settlement, Viewer};
use super::visibility::Visibility;
use super::{Room, chat, results};

const OUTDATED: &str =
    "This room's rules are newer than your Linefeud, so you watch. Upgrade it to play here.";

impl Room {
    /// Takes one packet's messages; a ping has none.
    pub fn receive(&mut self, link: LinkId, messages: Vec<ClientMessage>, time: Duration) {
        use ClientMessage::{Actions, Focus, Heartbeat};
        let now = self.wake(time);
        let is_claiming = self.members.viewers().of(link).is_some_and(Viewer::is_claiming);
        if is_claiming && let Some(proof) = Settlement::by_packet(&messages) {
            self.settle_claim(link, proof, now);
        }
        let (Some(viewer), Some(channel)) = (self.members.viewers().of(link), self.outbox.channel(link))
        else {
            return;
        };
        channel.hear(now);
        let (player, has_shown_support) = (viewer.seat(), viewer.has_shown_support());
        let mut is_routine = !is_claiming
            && messages.iter().all(|message| matches!(message, Heartbeat(_) | Actions(_) | Focus(_)));
        if self.members.hear(link, messages.len(), now) {
            // A client that opens with anything else is a released one.
            if !has_shown_support
                && messages.first().is_some_and(|first| !matches!(first, ClientMessage::Support(_)))
            {
                self.members.set_support(link, Support::RELEASED);
                is_routine &= !self.check_rules(link, now);
            }
            messages.into_iter().for_each(|message| self.handle(link, message, now));
        } else {
            let goodbye = Goodbye::for_good("the server closed this link for sending too fast");
            self.members.dismiss(link, goodbye, &mut self.outbox);
            is_routine = false;
        }
        if let Some(seat) = player.and_then(|player| self.members.seats().of(player)) {
            is_routine &= seat.presence(now) == Presence::Here;
            let player = seat.player;
            self.members.seats_mut().hear(player, now);
        }
        // Nearly every packet concerns one link or one board, and need not pay for a look at the whole room.
        match player {
            None if is_routine => self.schedule(link..=link, now),
            Some(player) if is_routine && self.update_board(player, now) => {}
            _ => self.update(now),
        }
    }

    fn handle(&mut self, link: LinkId, message: ClientMessage, now: Duration) {
        let (Some(viewer), Some(channel)) = (self.members.viewers().of(link), self.outbox.channel(link))
        else {
            return;
        };
        if let ClientMessage::Heartbeat(heartbeat) = message {
            channel.take_heartbeat(heartbeat, now);
        }
        let outcome_of_order = match message {
            ClientMessage::Leave(()) => return self.leave(link, now),
            // A client says once what it supports, or it could take and leave its seat in the middle of a
            // round.
            ClientMessage::Support(_) if viewer.support() != Support::RELEASED => return,
            ClientMessage::Support(support) => return self.take_support(link, support, now),
            ClientMessage::Identify(identity) => return self.identify(link, identity, now),
            _ if !viewer.is_identified() || viewer.is_claiming() => return,
            ClientMessage::Focus(focus) => return channel.set_focus(focus),
            ClientMessage::WantReplay(()) => {
                let visibility =
                    Visibility::new(&self.arena, &self.publisher, &self.members, &self.settings, now);
                let replay = visibility.sight(viewer, &[]).views.replay.as_ref().or(channel.last_replay());
                return channel.start_download(replay.map(|file| ReplayFile::clone(file)));
            }
            ClientMessage::Watch(watch) => return self.members.set_watch(link, watch),
            ClientMessage::Lead(lead) => self.lead(viewer.id, lead),
            ClientMessage::WantSeat(wants) => return self.want_seat(link, wants, now),
            ClientMessage::Say(text) => return self.say(link, text, now),
            ClientMessage::Order(order) => self.obey(viewer.id, order, now),
            ClientMessage::ChangeOptions(changes) => self.change_options(viewer.id, &changes, now),
            ClientMessage::WantPause(true) if !self.arena.may_pause(viewer.id, &self.members, now) => {
                Err("Others are waiting, and the time for pauses is used up.".into())
            }
            _ => return viewer.seat().map_or((), |player| self.handle_player(player, message, now)),
        };
        if let Err(reason) = outcome_of_order {
            chat::tell(link, &reason, &mut self.outbox);
        }
    }

    /// Handles the messages that need a seat.
    fn handle_player(&mut self, player: PlayerId, message: ClientMessage, now: Duration) {
        match (message, self.arena.playing_mut(player)) {
            (ClientMessage::Ready(is_ready), _) => self.members.seats_mut().set_ready(&[player], is_ready),
            (ClientMessage::Aim(aim), _) => {
                self.arena.round_mut(player).into_iter().for_each(|round| round.aim(player, aim));
                self.members.seats_mut().set_aim(player, aim);
            }
            (ClientMessage::Heartbeat(heartbeat), Some(round)) => {
                heartbeat.played_to.into_iter().for_each(|stamp| round.hear(player, stamp, now));
            }
            (ClientMessage::Actions(actions), Some(round)) => round.submit(player, actions, now),
            (ClientMessage::WantPause(wants), Some(round)) => round.want_pause(player, wants, now),
            (ClientMessage::Concede(()), Some(round)) => {
                if let Some(notice) = round.concede(player).map(|name| format!("{name} concedes.")) {
                    self.announce(&notice);
                }
            }
            _ => {}
        }
    }

    /// An explicit quit frees the seat at once.
    fn leave(&mut self, link: LinkId, now: Duration) {
        let Some(viewer) = self.members.viewers().of(link) else { return };
        let (seat, was_identified) = (viewer.seat(), viewer.is_identified());
        self.members.dismiss(link, Goodbye::for_good("you left the room"), &mut self.outbox);
        seat.into_iter().for_each(|player| self.unseat(player, now));
        self.members.note_leave(was_identified);
    }

    fn take_support(&mut self, link: LinkId, support: Support, now: Duration) {
        self.members.set_support(link, support);
        self.outbox.send(link, &ServerMessage::Support(Support::OURS));
        self.check_rules(link, now);
        // A returning player could not use a snapshot that came before the rules.
        if let Some(contestant) = self.arena.contestant_mut(self.members.viewers().seat_of(link)) {
            contestant.owe_snapshot_at_once();
        }
    }

    /// Moves a client that cannot play by the room's rules to the spectators, and lets it ask for a seat
    /// again once it can. Returns whether its place has changed.
    pub(super) fn check_rules(&mut self, link: LinkId, now: Duration) -> bool {
        let Some(viewer) = self.members.check_rules(link, &self.settings.rules()) else { return false };
        let (is_outdated, seat, name) = (viewer.is_outdated, viewer.seat(), viewer.name.clone());
        match seat {
            Some(player) => {
                self.unseat(player, now);
                self.announce(&format!("{name} watches: their Linefeud is older than these rules."));
            }
            None if viewer.is_identified() => self.members.welcome(link, &mut self.outbox),
            None => {}
        }
        if is_outdated {
            chat::tell(link, OUTDATED, &mut self.outbox);
        }
        true
    }

    fn identify(&mut self, link: LinkId, identity: Option<Token>, now: Duration) {
        if self.members.identify(link, identity, &mut self.rng, &mut self.outbox) {
            self.seat_or_welcome(link, now);
            self.look_up(link);
        }
    }

    pub(super) fn look_up(&mut self, link: LinkId) {
        if let Some(viewer) = self.members.viewers().of(link) {
            results::look_up(viewer, &self.settings, &mut self.outbox);
        }
    }

    fn want_seat(&mut self, link: LinkId, wants: bool, now: Duration) {
        let Some(viewer) = self.members.viewers().of(link) else { return };
        match viewer.seat() {
            Some(_) if wants => {}
            Some(player) if self.arena.has_playing(player) => {
                chat::tell(link, "You can change to watching once this round is over.", &mut self.outbox);
            }
            Some(player) => self.unseat(player, now),
            None => {
                if wants && viewer.is_outdated {
                    chat::tell(link, OUTDATED, &mut self.outbox);
                }
                self.members.set_wants_seat(link, wants);
                self.seat_or_welcome(link, now);
            }
        }
    }

    /// Answers a client that may have asked for a seat, whether or not it gets one.
    fn seat_or_welcome(&mut self, link: LinkId, now: Duration) {
        if !self.offer_seat(link, now) {
            self.members.welcome(link, &mut self.outbox);
        }
    }

    fn say(&mut self, link: LinkId, text: Sentence, now: Duration) {
        if text.as_str().is_empty() {
            return;
        } else if !(self.members.allow_chat(link, now) && self.chat.allow_line(now)) {
            return chat::tell(link, &format!("Too fast; this was not sent: {text}"), &mut self.outbox);
        }
        let (arena, viewers) = (&self.arena, self.members.viewers());
        let is_held =
            self.options().holds_chat && arena.is_playing() && !arena.has_living(viewers.seat_of(link));
        let living = is_held.then(|| viewers.links(|_, viewer| arena.has_living(viewer.player())));
        let from = viewers.of(link).map(|viewer| viewer.name.clone());
        self.chat.say(from, text, living.as_deref(), &mut self.outbox);
    }
}

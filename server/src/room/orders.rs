//! What a room's leader can order, and what the server and its operator can do to it.

use std::borrow::Cow;
use std::time::Duration;

use linefeud_core::bot::Level;
use linefeud_protocol::private::{BANNED_FROM_ROOM, Lead, OptionSet};
use linefeud_protocol::replay::ReplayFile;
use linefeud_protocol::{Format, Goodbye, KeyValues, Name, Order, PlayerId};

use super::event::Event;
use super::link_id::LinkId;
use super::members::{Member, Viewer};
use super::rounds::{Lineup, Phase};
use super::{Room, chat};

/// Why an order was not carried out, in words for whoever gave it.
type OrderError = Cow<'static, str>;

const ONLY_THE_LEADER: &str = "Only the room's leader can do that.";
const BETWEEN_ROUNDS: &str = "That has to wait until this round is over.";
const AFTER_THE_TOURNAMENT: &str = "That has to wait until the tournament is over.";
const HAS_LEFT: &str = "They have left the room.";
const HAS_NO_SEAT: &str = "They have left their seat.";

/// The leader's orders.
impl Room {
    pub(super) fn obey(&mut self, from: PlayerId, order: Order, now: Duration) -> Result<(), OrderError> {
        self.check_order(from, order)?;
        match order {
            Order::Start => self.start_early(from, now)?,
            Order::SetOptions(released) => {
                self.set_options(self.settings.option_set().with_released(released), now)?
            }
            Order::AddBot { level } => self.add_bot(level, now)?,
            Order::Bench(player) => {
                let name = self.members.seats().of(player).ok_or(HAS_NO_SEAT)?.name.clone();
                self.unseat(player, now);
                self.announce(&format!("The leader moved {name} to the spectators."));
            }
            Order::Kick(player) => {
                let member = self.member(player).ok_or(HAS_LEFT)?;
                self.expel(&member, "the leader has removed you from the room; you may join again", now);
                self.announce(&format!("The leader removed {}.", member.name));
            }
            Order::Ban(player) => self.ban(self.member(player).ok_or(HAS_LEFT)?, now)?,
            Order::HandOver(player) => {
                let heir: Option<Name> = self.members.hand_over(player, now);
                self.announce_leader(&heir.ok_or("Only a person who is here and has a seat can lead.")?);
            }
            Order::SetShare(player, share) => {
                self.members.seats_mut().set_share(player, share).ok_or(HAS_NO_SEAT)?
            }
            Order::SetTeam(player, team) => {
                self.members.seats_mut().set_team(player, team).ok_or(HAS_NO_SEAT)?
            }
        }
        Ok(())
    }

    pub(super) fn change_options(
        &mut self,
        from: PlayerId,
        changes: &KeyValues,
        now: Duration,
    ) -> Result<(), OrderError> {
        self.check_order(from, Order::SetOptions(*self.options()))?;
        let options = self.settings.option_set().changed_by(changes);
        self.set_options(options.map_err(|(key, why)| format!("The option {key} {why}."))?, now)
    }

    pub(super) fn lead(&mut self, from: PlayerId, lead: Lead) -> Result<(), OrderError> {
        let (is_playing, is_in_set) = (self.arena.own.phase().is_playing(), self.arena.own.is_in_set());
        match lead {
            _ if self.members.leader() != Some(from) => Err(ONLY_THE_LEADER)?,
            _ if self.members.reservation().is_some() => Err(AFTER_THE_TOURNAMENT)?,
            Lead::EndRound | Lead::EndSet if !(is_playing || is_in_set && lead == Lead::EndSet) => {
                Err("That is over already.")?
            }
            Lead::EndRound => {
                self.arena.own.call_off();
                self.announce("The leader ended the round without a result.");
            }
            Lead::EndSet => {
                self.arena.own.call_off();
                self.arena.own.end_set(self.members.seats_mut(), &self.settings);
                self.members.seats_mut().clear_set_wins();
                self.announce("The leader ended the set without a result.");
            }
            Lead::BalanceTeams | Lead::MoveSeat(..) if is_playing => Err(BETWEEN_ROUNDS)?,
            Lead::BalanceTeams | Lead::MoveSeat(..) if is_in_set => {
                Err("That has to wait until the set is over.")?
            }
            Lead::BalanceTeams if self.options().format != Format::Teams => {
                Err("This room does not play in teams.")?
            }
            Lead::BalanceTeams => {
                let ratings: Vec<_> = self.seats().iter().map(|seat| self.rating(seat.player)).collect();
                self.members.seats_mut().balance_teams(&ratings);
                self.announce("The leader balanced the teams by rating.");
            }
            Lead::MoveSeat(player, place) => {
                self.members.seats_mut().move_to(player, place.into()).ok_or(HAS_NO_SEAT)?
            }
        }
        Ok(())
    }

    /// Whether this member may give this order now.
    fn check_order(&self, from: PlayerId, order: Order) -> Result<(), &'static str> {
        let is_own_team = matches!(order, Order::SetTeam(player, _) if player == from);
        let phase = self.arena.own.phase();
        Err(match order {
            _ if self.members.leader() != Some(from) && !is_own_team => ONLY_THE_LEADER,
            Order::Start | Order::SetOptions(_) | Order::SetShare(..) | Order::HandOver(_)
                if self.members.reservation().is_some() =>
            {
                AFTER_THE_TOURNAMENT
            }
            Order::Start | Order::SetOptions(_) if phase.is_playing() => BETWEEN_ROUNDS,
            Order::Bench(player) | Order::SetShare(player, _) | Order::SetTeam(player, _)
                if self.arena.has_playing(player) =>
            {
                BETWEEN_ROUNDS
            }
            Order::SetTeam(..) if self.arena.own.is_in_set() => {
                "Teams stay as they are until the set is over."
            }
            Order::Kick(player) | Order::Ban(player) if player == from => "To leave, choose Quit.",
            Order::Start if self.arena.own.has_stopped_dealing() => "The server is stopping.",
            Order::Start if matches!(phase, Phase::Result { .. }) => {
                "The next round can start once the result has been shown."
            }
            Order::HandOver(_) if self.members.has_operator() => {
                "An operator leads for as long as they are here."
            }
            _ => return Ok(()),
        })
    }

    /// Starts with the leader and whoever is ready. The rest keep their seats, and watch.
    fn start_early(&mut self, leader: PlayerId, now: Duration) -> Result<(), &'static str> {
        if self.settings.is_directed() {
            self.handover.is_start_ordered = self.seats().len() > 1;
            return if self.handover.is_start_ordered {
                Ok(())
            } else {
                Err("A tournament needs two players.")
            };
        }
        let lineup = Lineup { seats: self.members.seats(), settings: &self.settings, now };
        let players = lineup.willing(Some(leader)).ok_or("No opponent is ready yet.")?;
        self.deal(&players, now);
        Ok(())
    }

    fn set_options(&mut self, options: OptionSet, now: Duration) -> Result<(), OrderError> {
        let had_automatic_handicaps = self.options().automatic_handicaps;
        if !self.settings.set_options(options, self.members.seats().len())? {
            return Ok(());
        }
        self.members.seats_mut().clear_ready_marks();
        if had_automatic_handicaps && !self.options().automatic_handicaps {
            self.members.seats_mut().clear_handicaps();
        }
        self.arena.own.end_set(self.members.seats_mut(), &self.settings);
        self.announce("The options have changed: get ready again.");
        for link in self.members.viewers().links(|_, _| true) {
            self.check_rules(link, now);
        }
        Ok(())
    }

    fn add_bot(&mut self, level: u8, now: Duration) -> Result<(), &'static str> {
        let level = Level::new(level).ok_or("There is no bot of that level.")?;
        if self.members.seats().len() >= self.settings.seats() {
            return Err("All seats are taken; add more in the options.");
        }
        self.bots.follow_seats(self.members.seats());
        let permit = self.bots.take_permit().ok_or("The server can seat no more bots.")?;
        self.bots.seat((level, None), Some(permit), &mut self.members, &mut self.rng, now);
        Ok(())
    }

    /// An operator bans from the whole server, and any other leader from this room.
    fn ban(&mut self, member: Member, now: Duration) -> Result<(), &'static str> {
        if self.members.has_operator() {
            let identity = member.identity.ok_or("They have no identity; kick them.")?;
            self.outbox.emit(Event::ServerBan { identity, name: member.name });
        } else if self.members.ban(member.identity) {
            self.expel(&member, BANNED_FROM_ROOM, now);
            self.announce(&format!("The leader banned {}.", member.name));
        } else {
            return Err("This room can hold no more bans.");
        }
        Ok(())
    }

    pub(super) fn member(&self, player: PlayerId) -> Option<Member> {
        self.members.all().find(|member| member.player == player)
    }

    /// Sends away a player or a spectator.
    fn expel(&mut self, member: &Member, reason: &str, now: Duration) {
        if let Some(link) = member.link {
            self.members.dismiss(link, Goodbye::for_good(reason), &mut self.outbox);
        }
        if let Some(contestant) = self.arena.contestant_mut(Some(member.player)) {
            contestant.expel();
        }
        self.unseat(member.player, now);
    }
}

/// What the server and its operator do.
impl Room {
    pub(crate) fn remove(&mut self, player: PlayerId, goodbye: &Goodbye, time: Duration) {
        let now = self.wake(time);
        if let Some(member) = self.member(player) {
            self.expel(&member, goodbye.reason.as_str(), now);
            self.announce(&format!("The operator removed {}.", member.name));
        }
        self.update(now);
    }

    /// Sends one link a notice.
    pub(crate) fn notify(&mut self, link: LinkId, text: &str, time: Duration) {
        let now = self.wake(time);
        chat::tell(link, text, &mut self.outbox);
        self.schedule(link..=link, now);
    }

    /// Starts sending a link a replay, or tells it that there is none.
    pub(crate) fn send_replay(&mut self, link: LinkId, file: Option<ReplayFile>, time: Duration) {
        let now = self.wake(time);
        // A client that has not said who it is may be banned.
        if let Some(channel) = self
            .outbox
            .channel(link)
            .filter(|_| self.members.viewers().of(link).is_some_and(Viewer::is_identified))
        {
            channel.start_download(file);
        }
        self.schedule(link..=link, now);
    }

    pub(crate) fn notify_all(&mut self, text: &str, time: Duration) {
        let now = self.wake(time);
        self.announce(text);
        self.schedule_all(now);
    }

    /// The server is stopping, so the round that is being played is the last.
    pub(crate) fn stop_dealing(&mut self) {
        self.arena.own.stop_dealing();
    }
}

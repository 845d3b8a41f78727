//! Who leads a room, and what they can order.

use std::time::Duration;

use linefeud_protocol::{Goodbye, Name, Options, Order, PlayerId, RoomName, Share};

use super::Room;
use super::phase::Phase;
use crate::door::{Ban, Target};

const MAX_BANS: usize = 1024;

/// Why an order was not carried out, in words for whoever gave it.
pub(super) type Refusal = &'static str;

const BETWEEN_ROUNDS: Refusal = "That has to wait until this round is over.";
const LEFT: Refusal = "They have left the room.";
const GONE: Refusal = "They have left their seat.";

impl Room {
    /// The role goes to an operator, or else to whichever player came first.
    pub(super) fn review_leader(&mut self, now: Duration) {
        self.operators.retain(|link| self.viewers.contains_key(link));
        let operator = self.operators.first().map(|link| self.viewers[link].id);
        if operator.is_some() || self.is_permanent {
            self.leader = operator;
            return;
        }
        let present = self.leader.and_then(|leader| self.seat(leader));
        if present.is_some_and(|seat| seat.can_lead(now)) {
            return;
        }
        let heir = self
            .seats
            .iter()
            .filter(|seat| seat.can_lead(now) && seat.is_present(now))
            .map(|seat| seat.player)
            .min();
        match heir {
            Some(heir) => self.appoint(heir),
            // With nobody to take over, a leader who is away stays one.
            None => self.leader = present.map(|seat| seat.player),
        }
    }

    fn appoint(&mut self, player: PlayerId) {
        if let Some(seat) = self.leader.replace(player).and(self.seat(player)) {
            self.announce(&format!("{} leads the room now.", seat.name));
        }
    }

    pub(super) fn obey(&mut self, from: PlayerId, order: Order, now: Duration) -> Result<(), Refusal> {
        let is_own_team = matches!(order, Order::SetTeam(player, _) if player == from);
        if self.leader != Some(from) && !is_own_team {
            return Err("Only the room's leader can do that.");
        }
        match order {
            Order::Start | Order::SetOptions(_) if matches!(self.phase, Phase::Playing(_)) => {
                return Err(BETWEEN_ROUNDS);
            }
            Order::Bench(player) | Order::SetShare(player, _) | Order::SetTeam(player, _)
                if self.is_playing(player) =>
            {
                return Err(BETWEEN_ROUNDS);
            }
            Order::SetTeam(..) if self.set.is_some() => {
                return Err("Teams stay as they are until the set is over.");
            }
            Order::Kick(player) | Order::Ban(player) if player == from => {
                return Err("To leave, choose Quit.");
            }
            Order::Start if self.is_closing => return Err("The server is stopping."),
            Order::HandOver(_) if !self.operators.is_empty() => {
                return Err("An operator leads for as long as they are here.");
            }
            Order::Start => self.start_early(from, now)?,
            Order::SetOptions(options) => self.set_options(options)?,
            Order::AddBot { level } => self.add_house_bot(level, now)?,
            Order::Bench(player) => {
                let notice =
                    format!("The leader moved {} to the spectators.", self.seat(player).ok_or(GONE)?.name);
                self.bench(player, now);
                self.announce(&notice);
            }
            Order::Kick(player) => {
                let name =
                    self.expel(player, "the leader has removed you from the room; you may join again", now)?;
                self.announce(&format!("The leader removed {name}."));
            }
            Order::Ban(player) => self.ban(player, now)?,
            Order::HandOver(player) => {
                self.seat(player)
                    .filter(|seat| seat.can_lead(now))
                    .ok_or("Only a person who is here and has a seat can lead.")?;
                self.appoint(player);
            }
            Order::SetShare(player, share) => self.seat_mut(player).ok_or(GONE)?.share = share.stepped(0),
            Order::SetTeam(player, team) => self.seat_mut(player).ok_or(GONE)?.team = team,
        }
        Ok(())
    }

    /// With the leader and whoever is ready. The rest keep their seats, and watch.
    fn start_early(&mut self, leader: PlayerId, now: Duration) -> Result<(), Refusal> {
        let willing = self
            .seats
            .iter()
            .filter(|seat| seat.is_present(now) && (seat.is_ready() || seat.player == leader));
        let players: Vec<_> = willing.map(|seat| seat.player).take(self.places_in_a_round()).collect();
        if matches!(self.phase, Phase::Result { .. }) {
            return Err("The next round can start once the result has been shown.");
        } else if !self.is_contest(&players) {
            return Err("No opponent is ready yet.");
        }
        self.deal(&players, now);
        Ok(())
    }

    fn set_options(&mut self, options: Options) -> Result<(), Refusal> {
        if options.broken_range().is_some() {
            return Err("Those options are out of range.");
        } else if usize::from(options.seats) < self.seats.len().max(self.setup.min_players.into()) {
            return Err("That is fewer seats than are taken, or than a round needs.");
        } else if options.unlisted && self.name == RoomName::main() {
            return Err("The room main is always listed.");
        } else if options == self.options {
            return Ok(());
        }
        let ends_handicaps = self.options.automatic_handicaps && !options.automatic_handicaps;
        for seat in &mut self.seats {
            (seat.marked_ready, seat.idle_since) = (false, None);
            if ends_handicaps {
                seat.share = Share::FULL;
            }
        }
        (self.options, self.set) = (options, None);
        self.announce("The options have changed: get ready again.");
        Ok(())
    }

    fn ban(&mut self, player: PlayerId, now: Duration) -> Result<(), Refusal> {
        let member = self.members().find(|member| member.player == player).ok_or(LEFT)?;
        let identity = member.identity;
        if !self.operators.is_empty() {
            let target = Target::Identity(identity.ok_or("They have no identity; kick them.")?);
            self.server_bans.push(Ban { target, name: Some(member.name) });
            return Ok(());
        } else if self.banned.len() >= MAX_BANS {
            return Err("This room can hold no more bans.");
        }
        let name =
            self.expel(player, "the leader has banned you from this room; join another with --room", now)?;
        self.banned.extend(identity);
        self.announce(&format!("The leader banned {name}."));
        Ok(())
    }

    /// Sends away a player or a spectator.
    pub(super) fn expel(&mut self, player: PlayerId, reason: &str, now: Duration) -> Result<Name, Refusal> {
        let viewer = self
            .viewers
            .iter()
            .find(|(_, viewer)| viewer.id == player)
            .map(|(&link, viewer)| (link, viewer.name.clone()));
        if let Some((link, _)) = viewer {
            self.dismiss(link, Goodbye::for_good(reason));
        }
        // Their loss is not theirs, so it stays off their record, and the round is not rated.
        let contestant = self.phase.round_mut().and_then(|round| round.contestant_mut(player));
        contestant.filter(|each| each.is_alive()).into_iter().for_each(|each| each.entry.person = None);
        let seat = self.remove_seat(player, now);
        seat.map(|seat| seat.name).or(viewer.map(|(_, name)| name)).ok_or(LEFT)
    }
}

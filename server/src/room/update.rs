//! Brings a room's parts in line with each other and with the time, and works out who must hear of it.

use std::ops::RangeBounds;
use std::time::Duration;

use linefeud_core::Tick;
use linefeud_protocol::private::{NO_SPECTATORS, NO_SPECTATORS_AND_OUTDATED};
use linefeud_protocol::{Goodbye, Name, PlayerId};

use super::link_id::LinkId;
use super::members::{Settlement, goodbye_for_silence};
use super::outbox::Priority;
use super::rounds::{Lineup, Phase};
use super::uptime::Alarm;
use super::visibility::Visibility;
use super::{Room, audience, chat, results};

/// A client sends something within this time.
const ALARM_NOTICE: Duration = Tick(10).time();

impl Room {
    /// Does whatever has come due by `time`, and returns the room's own time.
    pub(super) fn wake(&mut self, time: Duration) -> Duration {
        let (now, alarm) = self.uptime.read(time);
        if matches!(alarm, Alarm::Late | Alarm::Overslept) {
            for round in self.arena.each_playing_mut() {
                round.hold_off_forcing(now);
                if alarm == Alarm::Overslept {
                    round.suspend(now);
                }
            }
        }
        if alarm != Alarm::NotYet {
            self.update(now);
        }
        now
    }

    pub(super) fn update(&mut self, now: Duration) {
        self.uptime.clear_alarm();
        self.handover.has_news = true;
        let is_roll_call = self.audience.is_roll_call(&self.members, now);
        self.free_expired_seats(now);
        self.bench_idlers(now);
        if is_roll_call {
            self.call_the_roll(now);
        }
        while let Some((link, why)) = self.members.settled_claim(now) {
            self.settle_claim(link, why, now);
        }
        if let Some(heir) = self.members.review_leader(self.settings.is_directed(), now) {
            self.announce_leader(&heir);
        }
        self.remembered.follow(&self.settings, &self.members, &mut self.outbox);
        self.run_rounds(now);
        self.bots.follow_seats(self.members.seats());
        // A bot's move is played at once, and may bring it a new piece to steer.
        while self.bots.play(&mut self.arena, &mut self.rng, &mut self.outbox, now) {
            self.run_rounds(now);
        }

        let (arena, viewers) = (&self.arena, self.members.viewers());
        self.chat.release(
            |link| arena.has_living(viewers.player_of(link)),
            arena.is_playing(),
            &mut self.outbox,
        );
        let next_views =
            self.publisher.publish(&self.arena, &self.members, &self.audience, &self.settings, now);
        self.uptime.wake_by(next_views);
        self.wake_for_the_clocks(now);
        self.schedule_all(now);
    }

    fn wake_for_the_clocks(&mut self, now: Duration) {
        for alarm in [self.arena.deadline(now), self.members.deadline(now), self.bots.deadline()] {
            self.uptime.wake_by(alarm);
        }
    }

    /// Does the work of [`Self::update`] after one player's input. Returns false if more than their board may
    /// have changed.
    pub(super) fn update_board(&mut self, player: PlayerId, now: Duration) -> bool {
        let is_watched =
            self.members.seats().len() > 2 || self.audience.count() > 0 || self.options().spectator_delay > 0;
        let board =
            self.arena.playing_mut(player).and_then(|round| round.update_alone(player, is_watched, now));
        let Some(board) = board else { return false };
        // A duel's alarm is nearly always for a silence that has since been broken. With nobody watching or directing,
        // only the clocks and the frames set it, so it can be worked out anew before it rings for nothing.
        if !is_watched && !self.settings.is_directed() && self.uptime.rings_by(now + ALARM_NOTICE) {
            self.uptime.clear_alarm();
            self.wake_for_the_clocks(now);
        }
        self.uptime.wake_by(self.publisher.publish_board((player, board), &self.arena, &self.settings, now));
        self.schedule_all(now);
        true
    }

    /// Tells the shell of those `links` whose frame is due, and sets the alarm for the rest.
    pub(super) fn schedule(&mut self, links: impl RangeBounds<LinkId>, now: Duration) {
        let visibility = Visibility::new(&self.arena, &self.publisher, &self.members, &self.settings, now);
        let next_frame = self.outbox.schedule(links, |link, focus| {
            let viewer = self.members.viewers().of(link)?;
            let sight = visibility.sight(viewer, focus);
            self.uptime.wake_by((sight.priority != Priority::Crowd).then(|| viewer.silence_deadline()));
            Some(sight)
        });
        self.uptime.wake_by(next_frame);
    }

    /// Schedules the players, and the spectators whose turn it is.
    pub(super) fn schedule_all(&mut self, now: Duration) {
        if !audience::is_large(&self.members) {
            return self.schedule(.., now);
        }
        for link in self.members.seats().iter().filter_map(|seat| seat.link).collect::<Vec<_>>() {
            self.schedule(link..=link, now);
        }
        if let Some(slice) = self.audience.take_slice(self.members.viewers(), now) {
            self.schedule(slice, now);
        }
        self.uptime.wake_by(Some(self.audience.next_slice()));
    }

    /// Frees a player's seat, and takes them out of the round and the set. If they are connected, they watch.
    pub(super) fn unseat(&mut self, player: PlayerId, now: Duration) {
        if self.members.seats().of(player).is_some() {
            self.members.unseat(player, &mut self.outbox);
            self.arena.withdraw(player, self.members.seats_mut(), &self.settings, &mut self.rng, now);
        }
    }

    /// Seats a viewer who asks for that, if a seat is free. Returns whether it did.
    pub(super) fn offer_seat(&mut self, link: LinkId, now: Duration) -> bool {
        self.members.offer_seat(link, self.settings.seats(), &mut self.rng, &mut self.outbox, now)
    }

    pub(super) fn settle_claim(&mut self, link: LinkId, why: Settlement, now: Duration) {
        self.members.settle_claim(link, why, &mut self.outbox, now);
        self.restart_input(link);
        self.check_rules(link, now);
    }

    /// Has the board of a link's seat take its actions from that link, and drop those of an earlier one.
    pub(super) fn restart_input(&mut self, link: LinkId) {
        let Some(viewer) = self.members.viewers().of(link) else { return };
        if let Some(contestant) = self.arena.contestant_mut(viewer.seat()) {
            contestant.reconnect(viewer.clocked);
        }
    }

    pub(super) fn deal(&mut self, players: &[PlayerId], now: Duration) {
        self.arena.deal_own(players, self.members.seats_mut(), &self.settings, &mut self.rng, now);
    }

    pub(super) fn announce(&mut self, text: &str) {
        self.chat.announce(text, &mut self.outbox);
    }

    pub(super) fn announce_leader(&mut self, name: &Name) {
        self.announce(&format!("{name} leads the room now."));
    }

    fn free_expired_seats(&mut self, now: Duration) {
        if self.arena.phases().filter_map(Phase::playing).any(|round| round.is_attended()) {
            self.members.seats_mut().keep_all(now);
        }
        while let Some(seat) = self.members.seats().iter().find(|seat| seat.has_expired(now)) {
            self.unseat(seat.player, now);
        }
        self.members.unseat_abandoned_bots();
        // The bots that a leader seated leave with the last person, unless the room is reserved for them.
        if self.bots.invited().next().is_some()
            && !self.members.has_person()
            && self.members.reservation().is_none()
        {
            self.bots.invited().collect::<Vec<_>>().into_iter().for_each(|player| self.unseat(player, now));
        }
    }

    fn bench_idlers(&mut self, now: Duration) {
        let idlers = self.arena.own.follow_lobby(Lineup {
            seats: self.members.seats(),
            settings: &self.settings,
            now,
        });
        self.members.seats_mut().set_idlers(&idlers, now);
        while let Some(seat) = self.members.seats().iter().find(|seat| seat.has_idled_out(now)) {
            let notice = format!("{} was not ready, and now watches.", seat.name);
            self.unseat(seat.player, now);
            self.announce(&notice);
        }
    }

    /// Closes dead links, seats those who have waited longest, and counts the rest or sends them away.
    fn call_the_roll(&mut self, now: Duration) {
        let viewers = self.members.viewers();
        for link in
            viewers.links(|link, viewer| now >= viewer.silence_deadline() || self.outbox.has_overflowed(link))
        {
            self.members.dismiss(link, goodbye_for_silence(), &mut self.outbox);
        }
        for link in self.members.viewers().links(|_, viewer| viewer.is_watching() && viewer.asks_for_seat()) {
            self.offer_seat(link, now);
        }
        if !self.options().allows_spectators {
            for link in self.members.viewers().links(|_, viewer| viewer.is_watching() && !viewer.is_operator)
            {
                self.turn_spectator_away(link);
            }
        }
        self.audience.recount(self.members.viewers());
    }

    fn turn_spectator_away(&mut self, link: LinkId) {
        let is_outdated = self.members.viewers().of(link).is_some_and(|viewer| viewer.is_outdated);
        let reason = if is_outdated { NO_SPECTATORS_AND_OUTDATED } else { NO_SPECTATORS };
        self.members.dismiss(link, Goodbye::for_good(reason), &mut self.outbox);
    }

    fn run_rounds(&mut self, now: Duration) {
        self.run_courts(now);
        self.arena.own.return_to_lobby(&self.members, now);
        self.give_up_on_no_show(now);
        let lineup = Lineup { seats: self.members.seats(), settings: &self.settings, now };
        if let Some(players) = self.arena.own.abandon_set(lineup) {
            results::report_set(players, &self.settings, &mut self.outbox);
            self.chat.announce("The set is over: too few of its players are left.", &mut self.outbox);
        } else if self.arena.own.is_set_in_the_way(lineup) {
            self.arena.own.end_set(self.members.seats_mut(), &self.settings);
            self.announce("The bots' set is over, since someone is waiting to play.");
        }
        let lineup = Lineup { seats: self.members.seats(), settings: &self.settings, now };
        if !self.settings.is_directed()
            && let Some(players) =
                self.arena.own.next_players(lineup, || self.members.viewers().has_player_arriving())
        {
            self.deal(&players, now);
        }
        if let Some(mut ended) = self.arena.play_own(self.members.seats_mut(), &self.settings, now) {
            let (idlers, date) =
                (std::mem::take(&mut ended.idlers), self.settings.date_of(self.uptime.shell_time(now)));
            let replay =
                results::report(ended, date, self.members.viewers(), &self.settings, &mut self.outbox);
            self.chat.forget_notices();
            if replay.is_none() {
                self.announce("That round was too long to keep as a replay.");
            }
            self.publisher.post_replay(replay);
            idlers.into_iter().for_each(|player| self.bench_after_round(player, now));
        }
        if let Some(news) = self.arena.own.follow_pause(&self.members, &self.settings, now) {
            self.announce(&news.notice());
        }
    }

    fn run_courts(&mut self, now: Duration) {
        let (date, (seats, viewers)) =
            (self.settings.date_of(self.uptime.shell_time(now)), self.members.seats_mut_and_viewers());
        self.arena.play_courts(seats, now, |ended| {
            results::report(ended, date, viewers, &self.settings, &mut self.outbox)
        });
        for court in self.arena.courts.values_mut() {
            let Some(news) = court.follow_pause(&self.settings, now) else { continue };
            let links = court.players.into_iter().flatten().filter_map(|player| viewers.link_of(player));
            links.for_each(|link| chat::tell(link, &news.notice(), &mut self.outbox));
        }
    }

    /// Calls off a duel that one of its players has stayed away from since before its first tick.
    fn give_up_on_no_show(&mut self, now: Duration) {
        let Some(absent) = self.arena.own.phase().playing().and_then(|round| round.no_show(now)) else {
            return;
        };
        let (player, notice) =
            (absent.player, format!("{} did not come back, so that round is off.", absent.name));
        self.arena.withdraw(player, self.members.seats_mut(), &self.settings, &mut self.rng, now);
        self.members.seats_mut().send_to_the_back(player);
        self.announce(&notice);
    }

    /// Benches someone who did not play the last round, unless they have shown that they are back.
    fn bench_after_round(&mut self, player: PlayerId, now: Duration) {
        if let Some(seat) =
            self.members.seats().of(player).filter(|seat| seat.is_present(now) && !seat.is_ready())
        {
            let notice = format!("{} was not playing, and now watches.", seat.name);
            self.unseat(player, now);
            self.announce(&notice);
        }
    }
}

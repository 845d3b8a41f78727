//! Benches those who keep a room waiting.

use std::time::Duration;

use super::Room;
use super::phase::Phase;

impl Room {
    pub(super) fn review_idlers(&mut self, now: Duration) {
        let waiting = || self.seats.iter().filter(|seat| seat.is_present(now) && seat.is_ready());
        // The server's own bots are patient.
        let others_wait = matches!(self.phase, Phase::Lobby)
            && self.options.benches_idlers
            && waiting().count() >= self.setup.min_players.into()
            && waiting().any(|seat| seat.house_bot.is_none());
        let idlers: Vec<_> = self
            .expected(now)
            .filter(|seat| others_wait && !seat.is_ready())
            .map(|seat| seat.player)
            .collect();
        for seat in &mut self.seats {
            seat.idle_since = idlers.contains(&seat.player).then(|| seat.idle_since.unwrap_or(now));
        }
        while let Some(seat) = self.seats.iter().find(|seat| seat.has_idled_out(now)) {
            let (player, notice) = (seat.player, format!("{} was not ready, and now watches.", seat.name));
            self.bench(player, now);
            self.announce(&notice);
        }
    }
}

//! Every wait ends, and nobody can keep pushing its end back. So the clock of a wait belongs to the room, and
//! nothing that the awaited player does starts it again. These are all the states in which a room waits:
//!
//! | It waits for | Until | Where |
//! | --- | --- | --- |
//! | Players to get ready | A minute after enough others are | [`LobbyWait`] |
//! | Latecomers, in a countdown | It has lasted four times as long as it should | [`Countdown`] |
//! | Players to end a pause | Others have waited 100 s, in all of a set | [`PauseWait`] |
//! | The absent player of a duel | 30 s in all of a round | `round/pause.rs` |
//! | A set whose players do not play | The end of the round in which they stopped | `Rounds::play` |
//! | A board whose player sends nothing | It trails by a second, and then it falls by itself |
//! `Round::update` |
//! | A leader, or a seat's holder, to come back | 10 s, and 2 minutes | `members/seat.rs` |
//! | Someone who has joined to say who they are | 10 s | `members/viewer.rs` |
//! | A court's players to get ready | The room's time to get ready | `tournament/calls.rs` |

use std::time::Duration;

use crate::round::Round;

const LOBBY_WAIT: Duration = Duration::from_secs(60);
/// While too few are ready, as when a change of options has cleared the marks, the lobby's clock runs on for
/// this long and then stands still. After a long gap nobody is waiting any more.
const COUNTED_GAP: Duration = Duration::from_secs(15);
const LONGEST_GAP: Duration = Duration::from_secs(5 * 60);

const LONGEST_COUNTDOWN_TIMES: u32 = 4;
/// A round that is dealt again for a latecomer still counts down for at least this long.
const SHORTEST_COUNTDOWN: Duration = Duration::from_secs(1);

/// With the countdown that follows it, a pause ends well within two minutes.
const PAUSE_WAIT: Duration = Duration::from_secs(100);
const LAST_WARNING: Duration = Duration::from_secs(15);

/// How long enough players have been ready, while others were not.
#[derive(Default)]
pub(super) struct LobbyWait {
    since: Option<Duration>,
    /// The time since which too few have been ready.
    gap_since: Option<Duration>,
}

impl LobbyWait {
    pub(super) fn follow(&mut self, is_waiting: bool, now: Duration) {
        if !is_waiting {
            self.gap_since.get_or_insert(now);
            return;
        }
        let gap = self.gap_since.take().map_or(Duration::ZERO, |since| now - since);
        let earlier = self.since.filter(|_| gap <= LONGEST_GAP);
        self.since = Some(earlier.map_or(now, |since| since + gap.saturating_sub(COUNTED_GAP)));
    }

    /// When the round starts with those who are ready.
    pub(super) fn end(&self) -> Option<Duration> {
        self.since.filter(|_| self.gap_since.is_none()).map(|since| since + LOBBY_WAIT)
    }
}

/// A round's first countdown, which starts again whenever someone is dealt in or out.
#[derive(Default)]
pub(super) struct Countdown {
    length: Duration,
    latest_end: Duration,
}

impl Countdown {
    pub(super) fn new(length: Duration, now: Duration) -> Self {
        Self { length, latest_end: now + length * LONGEST_COUNTDOWN_TIMES }
    }

    pub(super) fn takes_latecomers(&self, now: Duration) -> bool {
        now + self.length <= self.latest_end
    }

    /// When a round that is dealt now begins.
    pub(super) fn end(&self, now: Duration) -> Duration {
        now + self.latest_end.saturating_sub(now).max(SHORTEST_COUNTDOWN).min(self.length)
    }
}

/// How long pauses have kept other people waiting, in one set.
#[derive(Default)]
pub(super) struct PauseWait {
    spent: Duration,
    /// While others wait for a pause, the time up to which that has been counted.
    counted_to: Option<Duration>,
    /// The time that was left at the last warning in this pause.
    warned_at: Option<Duration>,
}

pub(crate) enum PauseNews {
    EndsIn(Duration),
    HasRunOut,
}

impl PauseNews {
    pub(crate) fn notice(&self) -> String {
        match self {
            Self::EndsIn(left) => {
                format!("Others are waiting, so this pause ends in {} s.", left.as_millis().div_ceil(1000))
            }
            Self::HasRunOut => "Others are waiting, so the round goes on.".to_owned(),
        }
    }
}

impl PauseWait {
    pub(super) fn is_spent(&self) -> bool {
        self.spent >= PAUSE_WAIT
    }

    /// Counts the time for which a pause that the players hold keeps others waiting, and ends it when that
    /// runs out.
    pub(super) fn follow_round(
        &mut self,
        round: Option<&mut Round>,
        others_wait: impl Fn(&Round) -> bool,
        countdown: Duration,
        now: Duration,
    ) -> Option<PauseNews> {
        let mut news = None;
        if let Some(round) = round.filter(|round| round.is_held() && !round.is_halted()) {
            news = self.follow(others_wait(round), now);
            if !matches!(news, Some(PauseNews::HasRunOut)) {
                return news;
            }
            round.cut_pause_short(now);
        }
        self.rest(countdown, now);
        news
    }

    /// Counts the time of a pause that is under way.
    fn follow(&mut self, others_wait: bool, now: Duration) -> Option<PauseNews> {
        self.count(now);
        self.counted_to = others_wait.then_some(now);
        let left = PAUSE_WAIT.saturating_sub(self.spent);
        if others_wait && left.is_zero() {
            return Some(PauseNews::HasRunOut);
        }
        let is_news = self.warned_at.is_none_or(|warned| warned > LAST_WARNING && left <= LAST_WARNING);
        (others_wait && is_news).then(|| PauseNews::EndsIn(*self.warned_at.insert(left)))
    }

    /// Notes that no pause is under way. The countdown after one is part of the wait, or players could stop a
    /// round for ever by pausing it again and again.
    fn rest(&mut self, countdown: Duration, now: Duration) {
        self.count(now + countdown);
        (self.counted_to, self.warned_at) = (None, None);
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        let left = PAUSE_WAIT.saturating_sub(self.spent);
        Some(self.counted_to? + if left > LAST_WARNING { left - LAST_WARNING } else { left })
    }

    fn count(&mut self, until: Duration) {
        self.spent += self.counted_to.map_or(Duration::ZERO, |counted| until - counted);
    }
}

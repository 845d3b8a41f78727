//! Attacks on their way from one board to another.

use linefeud_protocol::Attack;
use linefeud_protocol::private::BIG_ATTACK;
use ratatui_core::layout::Rect;
use ratatui_core::style::Modifier;

use super::Tone;
use super::canvas::Canvas;
use super::gallery::BoardAreas;
use super::watched_round::WatchedRound;
use super::words;

/// An attack flies for as long as garbage usually waits, and then stays a moment on its target.
const FLIGHT_TICKS: u32 = 30;
const LANDED_TICKS: u32 = 15;
const TRAIL_TICKS: u32 = 8;

pub(super) fn draw(canvas: &mut Canvas<'_>, round: &WatchedRound<'_>, areas: &BoardAreas) {
    // Attacks start and end high on a board, where there is seldom a stack to hide.
    let spot = |player| {
        let (_, area) = areas.iter().find(|&&(each, _)| each == player)?;
        Some((u32::from(area.x + area.width / 2), u32::from(area.y + area.height / 5)))
    };
    for &Attack { tick, from, to, lines } in round.commentary.attacks.iter() {
        let age = round.tick.since(tick);
        let Some((start, end)) = spot(from).zip(spot(to)).filter(|_| age < FLIGHT_TICKS + LANDED_TICKS)
        else {
            continue;
        };
        let at = |age: u32| {
            let age = if round.has_motion { age.min(FLIGHT_TICKS) } else { FLIGHT_TICKS };
            let between =
                |start: u32, end: u32| ((start * (FLIGHT_TICKS - age) + end * age) / FLIGHT_TICKS) as u16;
            (between(start.0, end.0), between(start.1, end.1))
        };
        let tone = if lines >= BIG_ATTACK { Tone::Bad } else { Tone::Warning };
        for (x, y) in (age.saturating_sub(TRAIL_TICKS)..age).map(at) {
            canvas.put(x, y, '•', canvas.theme.style(tone));
        }
        // Without motion the sender has to be named.
        let sender =
            round.card(from).filter(|_| !round.has_motion).map(|card| words::shortened(card.name, 8) + " ");
        let label = canvas.line(format!(" {}+{lines} ", sender.unwrap_or_default()), tone);
        let ((x, y), width) = (at(age), label.width() as u16);
        canvas.write(
            Rect::new(x.saturating_sub(width / 2), y, width, 1),
            label.patch_style(Modifier::REVERSED | Modifier::BOLD),
        );
    }
}

//! The lobby's list of who is seated, in as many rows as there are for it.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::{choices, lobby};
use linefeud_protocol::{Format, SeatView};
use ratatui_core::text::{Line, Span};

use super::players::seat_line;
use crate::draw::{Canvas, Tone, words};

/// Each seat has a row if they all fit, and else half of one. If even that is too little, it shows the player's
/// own, the leader's and those that the room waits for, and counts the rest.
pub(super) fn lines(canvas: &Canvas<'_>, client: &Client, rows: usize) -> Vec<Line<'static>> {
    let roster = client.roster();
    let mut seats: Vec<_> = roster.seats.iter().collect();
    if seats.len() <= rows {
        return seats.into_iter().map(|seat| seat_line(canvas, client, seat)).collect();
    }
    let is_ordered = roster.options.format == Format::WinnerStaysOn || choices::are_seats_seeds(client);
    // Half a row has no room to say who leads, so the leader keeps a whole one, unless the order matters more.
    let leads = |seat: &mut &SeatView| !is_ordered && rows > 2 && roster.leader == Some(seat.player);
    let leader = seats.extract_if(.., leads).next().map(|seat| seat_line(canvas, client, seat));
    let (rows, mut rest) = (rows - leader.iter().len(), None);
    if seats.len() > 2 * rows {
        seats.sort_by_key(|seat| (client.me() != Some(seat.player), !is_ordered && seat.ready));
        let hidden = seats.split_off(2 * rows.saturating_sub(1));
        let ready = hidden.iter().filter(|seat| seat.ready).count();
        rest = Some(canvas.line(format!("and {} more, {ready} of them ready", hidden.len()), Tone::Quiet));
    }
    let row = |pair: &[&SeatView]| {
        pair.iter()
            .map(|seat| half_line(canvas, client, seat))
            .collect::<Vec<_>>()
            .join(&Span::from(" "))
            .into()
    };
    leader.into_iter().chain(seats.chunks(2).map(row)).chain(rest).collect()
}

/// A name and its state, in 18 columns.
fn half_line(canvas: &Canvas<'_>, client: &Client, seat: &SeatView) -> Vec<Span<'static>> {
    let (state, tone) = lobby::seat_state(client.roster(), seat);
    let state = if state == "not ready" { "·".to_owned() } else { state };
    let name_tone = seat
        .team
        .map_or(if client.me() == Some(seat.player) { Tone::Accent } else { Tone::Strong }, Tone::from);
    let name = words::column(seat.name.as_str(), 16 - state.chars().count().max(5));
    vec![canvas.span(name, name_tone), canvas.span(format!(" {state:5} "), tone)]
}

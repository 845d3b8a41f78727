//! What a tournament waits for, and whom a player meets next.

use linefeud_protocol::private::{MatchId, MatchState, Prospect};

use crate::client::{Client, ClientExt, TournamentExt};
use crate::keys::{Control, Hints, Key, KeyPhase, Keystroke};
use crate::show::{Phrase, Tone, words};

/// It opens the bracket, unless it is bound to a control that a room has.
const BRACKET_KEY: Key = Key::Char('b');
/// With this many seconds left to get ready, a call becomes urgent.
const URGENT_SECONDS: u16 = 30;

/// A call to this player that they have not answered.
#[derive(Clone, Copy, PartialEq)]
pub struct Call {
    pub id: MatchId,
    pub is_urgent: bool,
}

/// The call, with the seconds that are left. A screen gives a cue whenever the call is another one.
pub fn call(client: &Client) -> Option<(Call, u16)> {
    let Prospect::Live(id, MatchState::Called { ready, seconds_left }) = client.prospect()? else {
        return None;
    };
    let side = client.tournament()?.get(id)?.side_of(client.competitor()?)?;
    let is_urgent = seconds_left <= URGENT_SECONDS.min(client.options().tournament.ready_seconds / 2);
    (!ready[side]).then_some((Call { id, is_urgent }, seconds_left))
}

/// Whether a tournament is under way in which this player has no match left, or never had one.
pub fn has_nothing_to_play(client: &Client) -> bool {
    client.is_in_tournament() && matches!(client.prospect(), None | Some(Prospect::Done))
}

/// Whom this player meets next or what they wait for, and then what they have to do about it.
pub fn own(client: &Client, hints: Hints<'_>) -> Vec<Phrase> {
    let Some(tournament) = client.tournament() else { return Vec::new() };
    let Some((competitor, prospect)) = client.competitor().zip(client.prospect()) else {
        let is_late = client.me().is_some() && tournament.is_running();
        let late = "The tournament began without you. The referee can put you in a bye, if one is unplayed.";
        return is_late.then(|| (late.to_owned(), Tone::Accent)).into_iter().collect();
    };
    // Without a key, the button of that name is meant.
    let key = hints.key(Control::Ready).unwrap_or_else(|| "Ready".to_owned());
    let step = match (prospect, call(client)) {
        (_, Some((call, seconds))) => {
            let seat = if client.me().is_none() { "Take a seat and press" } else { "Press" };
            Some((
                format!("{seat} {key} within {seconds} s, or you lose by walk-over."),
                if call.is_urgent { Tone::Bad } else { Tone::Warning },
            ))
        }
        (Prospect::Live(_, MatchState::Called { seconds_left, .. }), None) => {
            Some((format!("You are ready. They have {seconds_left} s."), Tone::Good))
        }
        (Prospect::Live(_, MatchState::Paused), _) => {
            Some(("The referee has paused your match.".to_owned(), Tone::Warning))
        }
        (Prospect::Waiting(_), _) if client.my_seat().is_some_and(|seat| seat.ready) => {
            Some(("You are ready, so it starts as soon as they are.".to_owned(), Tone::Good))
        }
        _ => None,
    };
    [(tournament.prospect_sentence(prospect, competitor), Tone::Accent)].into_iter().chain(step).collect()
}

/// What the lobby of a tournament's format waits for, while none is running.
pub(in crate::room) fn before_the_start(client: &Client) -> Option<String> {
    let players = client.roster().seats.len();
    let minutes = client.options().tournament_length(players)?.as_secs().div_ceil(60);
    let length = match minutes.next_multiple_of(if minutes > 15 { 5 } else { 1 }) {
        minutes @ ..90 => format!("{minutes} minutes"),
        minutes => format!("{} h {:02} min", minutes / 60, minutes % 60),
    };
    let players = words::counted(players as u32, "player");
    Some(match client.schedule().starts_in {
        Some(seconds) => format!("The tournament starts in {seconds} s, with {players}."),
        None => format!("The tournament starts when all are ready. With {players} it takes about {length}."),
    })
}

/// The round of the match on show and the wins that it takes, as in "Final, first to 3".
pub fn match_title(client: &Client) -> Option<String> {
    let (tournament, id) = client.tournament().zip(client.match_on_show())?;
    let each = tournament.get(id)?;
    let stake =
        if each.is_match_point() { "match point".to_owned() } else { format!("first to {}", each.first_to) };
    Some(format!("{}, {stake}", tournament.round_title(each)))
}

/// Whether a keystroke that has no control asks for the bracket.
pub fn is_bracket_key(stroke: Keystroke) -> bool {
    stroke.phase == KeyPhase::Press && stroke.menu_key() == BRACKET_KEY
}

/// An addition to a line, as [`Hints::then`] gives. It is empty without a tournament, or if a control has taken
/// the key.
pub fn bracket_hint(client: &Client, hints: Hints<'_>) -> String {
    hints.then_fixed(BRACKET_KEY, "bracket").filter(|_| client.tournament().is_some()).unwrap_or_default()
}

//! The line under the header that says whom a player meets next, whatever they are looking at.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::tournament::{self, steps};
use linefeud_client_logic::private::{Hints, Tone, TournamentExt, Wish};
use linefeud_protocol::private::Watch;
use serde::Serialize;
use tsify::Tsify;

use super::sheets::bracket_button;
use crate::room::sheet::{self, Action, Button};
use crate::text::{Text, texts};

#[derive(PartialEq, Serialize, Tsify)]
pub(in crate::room) struct TournamentBar {
    /// There are none during the player's own match.
    steps: Vec<Text>,
    buttons: Vec<String>,
    /// Whether the player has been called to a match, and is not ready yet.
    is_called: bool,
}

impl TournamentBar {
    pub(in crate::room) fn of(client: &Client, hints: Hints<'_>) -> Option<Self> {
        let running = client.tournament().filter(|_| client.is_in_tournament())?;
        let is_called = steps::call(client).is_some();
        let mut steps = Vec::new();
        if is_called || client.game().is_none() {
            steps = steps::own(client, hints);
            steps.extend(steps.is_empty().then(|| (tournament::title(running), Tone::Quiet)));
        }
        Some(Self { steps: texts(steps), buttons: sheet::labels(bar_buttons(client)), is_called })
    }
}

/// The bracket's button comes last, where it stays in place as the other comes and goes.
pub(in crate::room) fn bar_buttons(client: &Client) -> Vec<Button> {
    let turn = tournament::choices::watching(client).pop().map(|(wish, _)| {
        let label = if wish == Wish::Watch(Watch::Lobby) { "Stop watching" } else { "Watch" };
        (Action::Wish(wish), label.to_owned())
    });
    turn.into_iter().chain(bracket_button(client)).collect()
}

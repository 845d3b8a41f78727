//! What a menu can offer about a tournament.

use linefeud_protocol::PlayerId;
use linefeud_protocol::private::{Act, MatchId, MatchState, Progress, Prospect, Ruling, Watch};

use crate::client::{Client, ClientExt, TournamentExt};
use crate::room::choices::offer;
use crate::room::{Choice, Wish};

/// A menu lists the replays of at most a match's last so many rounds.
const MAX_REPLAYS: u8 = 9;

pub(super) fn ruling(act: Act) -> Wish {
    Wish::Rule(Ruling { act, consent: 0 })
}

/// Whether this client can look at other matches, which it cannot while its own is called.
fn is_free(client: &Client) -> bool {
    client.me().is_none() || !matches!(client.prospect(), Some(Prospect::Live(..)))
}

/// Where this client can turn to from what it is watching.
pub fn watching(client: &Client) -> Vec<Choice> {
    let (can_turn, watched) = (client.is_in_tournament() && is_free(client), client.watched());
    let has_play = client.schedule().matches.iter().any(|each| each.state == MatchState::Playing);
    let choices = [
        offer(
            can_turn && has_play && watched != Watch::Featured,
            Wish::Watch(Watch::Featured),
            "Watch the best match",
        ),
        offer(can_turn && watched != Watch::Lobby, Wish::Watch(Watch::Lobby), "Stop watching matches"),
    ];
    choices.into_iter().flatten().collect()
}

/// What a referee can do about the tournament as a whole.
pub fn ending(client: &Client) -> Option<Choice> {
    offer(can_rule(client) && client.tournament()?.is_running(), ruling(Act::End), "End the tournament")
}

/// What anyone can see of a match.
pub fn to_see(id: MatchId, client: &Client) -> Vec<Choice> {
    let replays =
        client.tournament().and_then(|tournament| tournament.get(id)).map_or(0, |each| each.replays);
    let is_live = client.schedule().state(id).is_some();
    let replay = |round: u8| (Wish::MatchReplay(id, round), format!("Replay of round {}", round + 1));
    let replays = (replays.saturating_sub(MAX_REPLAYS)..replays).map(replay).filter(|_| !client.is_in_play());
    offer(is_live && is_free(client), Wish::Watch(Watch::Match(id)), "Watch this match")
        .into_iter()
        .chain(replays)
        .collect()
}

/// What a referee can do about a match, besides setting its score with a [`ScoreForm`](super::ScoreForm).
pub fn rulings(id: MatchId, client: &Client) -> Vec<Choice> {
    let tournament = client.tournament().filter(|_| can_rule(client));
    let Some((tournament, each, players)) =
        tournament.and_then(|all| Some((all, all.get(id)?, all.get(id)?.players()?)))
    else {
        return Vec::new();
    };
    let state = client.schedule().state(id).filter(|_| each.is_open());
    let has_round = matches!(state, Some(MatchState::Playing | MatchState::Paused))
        || each.score != [0, 0] && !each.is_walk_over;
    let walk_over = |side: u8| {
        let label = format!("Walk-over for {}", tournament.name(players[usize::from(side)]));
        offer(!(each.is_walk_over && each.winner == Some(side)), ruling(Act::WalkOver(id, side)), &label)
    };
    let choices = [
        offer(
            state.is_some_and(|state| state != MatchState::Paused),
            ruling(Act::Pause(id)),
            "Pause the match",
        ),
        offer(state == Some(MatchState::Paused), ruling(Act::Resume(id)), "Let the match go on"),
        offer(has_round, ruling(Act::PlayAgain(id)), "Have the round played again"),
        walk_over(0),
        walk_over(1),
        removal(players[0], client),
        removal(players[1], client),
    ];
    choices.into_iter().flatten().collect()
}

/// What a referee can do about someone in the room.
pub(in crate::room) fn about(player: PlayerId, client: &Client) -> Option<Choice> {
    let tournament = client.tournament().filter(|each| can_rule(client) && each.is_running())?;
    match client.schedule().competitor(player) {
        // Beside Kick and Ban, a plain "Remove" would be misread.
        Some(competitor) => removal(competitor, client).map(|(wish, _)| {
            let is_removal = wish == ruling(Act::Remove(competitor));
            (
                wish,
                if is_removal { "Remove from the tournament" } else { "Take back into the tournament" }
                    .to_owned(),
            )
        }),
        None => {
            let has_bye = tournament.matches.iter().any(|each| each.is_bye());
            offer(has_bye, ruling(Act::Enter(player)), "Put in an unplayed bye")
        }
    }
}

fn removal(competitor: u8, client: &Client) -> Option<Choice> {
    let tournament = client.tournament()?;
    let (name, is_removed) =
        (tournament.name(competitor), tournament.competitors.get(usize::from(competitor))?.is_removed);
    let is_in = tournament.matches.iter().any(|each| each.is_open() && each.side_of(competitor).is_some());
    offer(is_removed, ruling(Act::Readmit(competitor)), &format!("Take {name} back in"))
        .or_else(|| offer(is_in, ruling(Act::Remove(competitor)), &format!("Remove {name}")))
}

fn can_rule(client: &Client) -> bool {
    client.is_referee() && client.tournament().is_some_and(|each| each.progress != Progress::Abandoned)
}

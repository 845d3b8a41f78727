//! What is shown of a replay's boards.

use linefeud_core::Game;
use linefeud_protocol::replay::Playback;

use super::controls::PlaybackControls;
use super::takeover::Takeover;
use crate::show::BoardCard;

pub(super) fn of<'a>(
    controls: &'a PlaybackControls,
    takeover: Option<&Takeover>,
    has_motion: bool,
) -> Vec<BoardCard<'a>> {
    let (playback, is_over) = (controls.playback(), controls.is_at_end() && takeover.is_none());
    let card = |(board, game)| BoardCard { has_motion, ..card(playback, board, game, is_over) };
    let mut cards: Vec<_> = playback.games().enumerate().map(card).collect();
    if let Some(takeover) = takeover {
        let own = card((takeover.board, takeover.sandbox.game()));
        let own = BoardCard { name: "you", is_mine: true, place: None, knocked_out_by: None, ..own };
        // A solo game's player stays in view, as the one to race.
        match &mut cards[..] {
            [_] => cards.insert(0, own),
            all => all[takeover.board] = own,
        }
    }
    cards
}

fn card<'a>(playback: &'a Playback, board: usize, game: &Game, is_over: bool) -> BoardCard<'a> {
    let header = playback.header();
    let (entrants, victor) = (&header.round.entrants, playback.director().knocked_out_by(board));
    let (entrant, is_alone) = (&entrants[board], entrants.len() == 1);
    let standing = header.outcome.standings.iter().find(|each| each.player == entrant.player);
    BoardCard {
        wins: standing
            .filter(|_| header.outcome.first_to > 1)
            .map(|each| each.set_wins.saturating_sub((each.won && !is_over).into()).into()),
        team: entrant.team,
        share: entrant.share,
        knocked_out_by: entrants
            .iter()
            .find(|each| Some(each.player) == victor)
            .map(|each| each.name.as_str()),
        place: standing
            .filter(|_| !is_alone && (is_over || game.is_over() && entrant.team.is_none()))
            .map(|each| each.place),
        has_won: is_over && standing.is_some_and(|each| each.won),
        solo: is_alone.then_some(header.rules),
        ..BoardCard::of_game(entrant.player, game, entrant.name.as_str())
    }
}

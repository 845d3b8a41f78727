//! What the wall shows during a tournament: the bracket and the live matches in turn, and all of a final.

use std::borrow::Cow;
use std::time::Duration;

use linefeud_client_logic::Client;
use linefeud_client_logic::private::tournament::ChartMatch;
use linefeud_client_logic::private::{BoardCard, TournamentExt};
use linefeud_protocol::Stage;
use linefeud_protocol::private::{Glimpse, MAX_GLIMPSES, Match, MatchId, MatchState, Section, Watch};

use super::match_card::MatchCard;
use crate::boards::{BoardChanges, Boards, Shot};

/// The page turns a large bracket's pages in half of this time.
const BRACKET_TURN: Duration = Duration::from_secs(12);
const MATCHES_TURN: Duration = Duration::from_secs(24);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Scene {
    #[default]
    Bracket,
    Several,
    One(MatchId),
}

#[derive(Default)]
pub(in crate::room) struct Wall {
    scene: Scene,
    /// When the present turn began.
    since: Duration,
    boards: [Boards; MAX_GLIMPSES],
}

impl Wall {
    pub(in crate::room) fn update(&mut self, client: &mut Client, now: Duration) {
        let Some(tournament) = client.tournament().filter(|_| client.is_in_tournament()) else {
            (self.scene, self.since) = (Scene::Bracket, now);
            return;
        };
        let live = client.schedule().matches.iter().filter(|each| each.state == MatchState::Playing);
        let playing: Vec<_> = live.filter_map(|each| Some((each.id, tournament.get(each.id)?))).collect();
        let scene = match self.scene {
            // A delay keeps a match on show after the schedule has dropped it.
            Scene::One(id) if client.schedule().state(id).is_none() && client.stage() != Stage::Lobby => {
                return;
            }
            scene => scene.next(now.saturating_sub(self.since), &playing),
        };
        if (scene == Scene::Bracket) != (self.scene == Scene::Bracket) {
            self.since = now;
        }
        self.scene = scene;
        client.watch(if let Scene::One(id) = scene { Watch::Match(id) } else { Watch::Several });
    }

    /// The bracket also fills the time until a match's boards have arrived.
    pub(in crate::room) fn shows_bracket(&self, client: &Client) -> bool {
        client.is_in_tournament() && client.round().is_none() && self.glimpses(client).is_empty()
    }

    /// The matches that are on show side by side.
    pub(in crate::room) fn matches(&self, client: &Client) -> Vec<MatchCard> {
        let card = |glimpse: &Glimpse| MatchCard::of(ChartMatch::of(glimpse.id, client)?, client);
        self.glimpses(client).iter().filter_map(card).collect()
    }

    /// What has changed on the boards of each of those matches.
    pub(in crate::room) fn board_changes(
        &mut self,
        client: &Client,
        has_motion: bool,
    ) -> Vec<Option<BoardChanges>> {
        let shown = self.glimpses(client).iter().zip(&mut self.boards);
        shown.map(|(glimpse, boards)| boards.changes(&shot(glimpse, client, has_motion)?)).collect()
    }

    fn glimpses<'a>(&self, client: &'a Client) -> &'a [Glimpse] {
        if self.scene == Scene::Several { client.glimpses() } else { &[] }
    }
}

impl Scene {
    /// `age` is that of the present turn.
    fn next(self, age: Duration, playing: &[(MatchId, &Match)]) -> Self {
        let only = |is_wanted: fn(&Match) -> bool| {
            let mut wanted = playing.iter().filter(|(_, each)| is_wanted(each));
            wanted.next().filter(|_| wanted.next().is_none()).map(|&(id, _)| Self::One(id))
        };
        if let Some(the_final) = only(|each| matches!(each.section, Section::Final | Section::SecondFinal)) {
            return the_final;
        }
        match self {
            _ if playing.is_empty() => Self::Bracket,
            Self::Bracket if age < BRACKET_TURN => self,
            Self::Several if age >= MATCHES_TURN => only(Match::is_match_point).unwrap_or(Self::Bracket),
            Self::Bracket | Self::Several => {
                only(|_| true).or_else(|| only(Match::is_match_point)).unwrap_or(Self::Several)
            }
            Self::One(id) => match playing.iter().find(|(each, _)| *each == id) {
                Some((_, each)) if age < MATCHES_TURN || each.is_match_point() || !each.is_open() => self,
                _ => Self::Bracket,
            },
        }
    }
}

fn shot<'a>(glimpse: &'a Glimpse, client: &'a Client, has_motion: bool) -> Option<Shot<'a>> {
    let tournament = client.tournament()?;
    let players = tournament.get(glimpse.id)?.players()?;
    let card = |side: usize| {
        let ((view, feats), (other, _)) = (&glimpse.boards[side], &glimpse.boards[1 - side]);
        BoardCard {
            feats: *feats,
            has_won: view.end.is_none() && other.end.is_some(),
            has_motion,
            ..BoardCard::new(Cow::Borrowed(view), tournament.name(players[side]), glimpse.tick)
        }
    };
    Some(Shot { cards: vec![card(0), card(1)], ..Shot::default() })
}

#[cfg(test)]
mod tests {
    use linefeud_protocol::private::Side;

    use super::*;

    /// The scene after so many seconds, with these matches of first to 3 in play.
    fn after(scene: Scene, seconds: u64, matches: &[(Section, [u8; 2])]) -> Scene {
        let game = |&(section, score): &(Section, [u8; 2])| Match {
            section,
            round: 1,
            sides: [Side::Competitor(0), Side::Competitor(1)],
            first_to: 3,
            score,
            winner: None,
            is_walk_over: false,
            replays: 0,
        };
        let matches: Vec<_> = matches.iter().map(game).collect();
        scene.next(Duration::from_secs(seconds), &(0..).map(MatchId).zip(&matches).collect::<Vec<_>>())
    }

    const EARLY: (Section, [u8; 2]) = (Section::Winners, [1, 0]);
    const MATCH_POINT: (Section, [u8; 2]) = (Section::Winners, [2, 0]);
    const SECOND: Scene = Scene::One(MatchId(1));

    #[test]
    fn the_bracket_and_the_matches_take_turns() {
        assert_eq!(after(Scene::Bracket, 11, &[EARLY, EARLY]), Scene::Bracket);
        assert_eq!(after(Scene::Bracket, 12, &[EARLY, EARLY]), Scene::Several);
        assert_eq!(after(Scene::Several, 23, &[EARLY, EARLY]), Scene::Several);
        assert_eq!(after(Scene::Several, 24, &[EARLY, EARLY]), Scene::Bracket);
        assert_eq!(after(Scene::Several, 1, &[EARLY]), Scene::One(MatchId(0)));
        assert_eq!(after(SECOND, 24, &[EARLY, EARLY]), Scene::Bracket);
        assert_eq!(after(Scene::Several, 1, &[]), Scene::Bracket);
    }

    #[test]
    fn a_final_and_a_lone_match_point_are_shown_to_their_end() {
        assert_eq!(after(Scene::Bracket, 0, &[MATCH_POINT, (Section::Final, [0, 0])]), SECOND);
        assert_eq!(after(Scene::Several, 1, &[EARLY, MATCH_POINT]), SECOND);
        assert_eq!(after(SECOND, 500, &[MATCH_POINT, MATCH_POINT]), SECOND);
        assert_eq!(after(Scene::Bracket, 12, &[MATCH_POINT, MATCH_POINT]), Scene::Several);
    }
}

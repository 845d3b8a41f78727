//! The sheets of a tournament: the bracket, one match, and the score that a referee sets.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::tournament::{self, ChartMatch, ScoreForm, steps};
use linefeud_client_logic::private::{ClientExt, Hints, Mutes, Tone, TournamentExt, Wish, status};
use linefeud_protocol::private::{Act, MatchId};
use serde::Serialize;
use tsify::Tsify;

use super::bracket::own_match;
use crate::room::sheet::{self, Action, Button, Sheet};
use crate::text::{Text, texts};

#[derive(Clone, PartialEq)]
pub(in crate::room) enum TournamentSheet {
    /// It opens at this match, or else at the player's own or the best one.
    Bracket(Option<MatchId>),
    Match(MatchId),
    Score(ScoreForm),
}

#[derive(PartialEq, Serialize, Tsify)]
pub(in crate::room) struct TournamentSheetView {
    title: String,
    /// The player's next steps, or how the match stands.
    lines: Vec<Text>,
    /// A sheet covers the chat, so it repeats what the room has just said.
    notice: Option<Text>,
    /// The match at which a bracket opens.
    cursor: Option<u16>,
    /// The name and the rounds of each side, in a score that is being set.
    score: Vec<(String, u8)>,
    buttons: Vec<String>,
}

impl TournamentSheet {
    /// The bracket, at the match that a ruling is about.
    pub(in crate::room) fn after(wish: &Wish) -> Option<Self> {
        let Wish::Rule(ruling) = wish else { return None };
        match ruling.act {
            Act::Pause(id) | Act::Resume(id) | Act::PlayAgain(id) => Some(Self::Bracket(Some(id))),
            Act::SetScore(id, _) | Act::WalkOver(id, _) => Some(Self::Bracket(Some(id))),
            Act::Remove(_) | Act::Readmit(_) | Act::Enter(_) => Some(Self::Bracket(None)),
            Act::End => None,
        }
    }

    pub(in crate::room) fn back(&self) -> Option<Self> {
        match self {
            Self::Bracket(_) => None,
            Self::Match(id) => Some(Self::Bracket(Some(*id))),
            Self::Score(form) => Some(Self::Match(form.id)),
        }
    }

    pub(in crate::room) fn has_purpose(&self, client: &Client) -> bool {
        match self {
            Self::Bracket(_) => client.tournament().is_some(),
            Self::Match(id) => client.tournament().is_some_and(|each| each.get(*id).is_some()),
            // A correction elsewhere may have put other players in the match.
            Self::Score(form) => ScoreForm::of(form.id, client).is_some_and(|now| now.names == form.names),
        }
    }

    pub(in crate::room) fn buttons(&self, client: &Client) -> Vec<Button> {
        match self {
            Self::Bracket(_) => Vec::new(),
            Self::Match(id) => {
                let rulings = tournament::choices::rulings(*id, client);
                let score = ScoreForm::of(*id, client).filter(|_| !rulings.is_empty());
                let mut buttons = sheet::wished(tournament::choices::to_see(*id, client));
                buttons.extend(score.map(|form| Self::Score(form).button("Set the score")));
                buttons.extend(sheet::wished(rulings));
                buttons
            }
            Self::Score(form) => vec![(Action::Wish(form.wish()), "Set this score".to_owned())],
        }
    }

    pub(in crate::room) fn view(&self, client: &Client, mutes: &Mutes) -> Option<TournamentSheetView> {
        let current = client.tournament()?;
        let (mut cursor, mut score) = (None, Vec::new());
        let (title, lines) = match self {
            Self::Bracket(chosen) => {
                let best = client.schedule().matches.first().map(|each| each.id);
                cursor = chosen.or_else(|| own_match(client)).or(best).map(|id| id.0);
                let mut lines = steps::own(client, Hints(None));
                if lines.is_empty() && !current.is_running() {
                    lines.push((current.headline(), Tone::Good));
                }
                (tournament::title(current), lines)
            }
            Self::Match(id) => {
                (current.pairing(current.get(*id)?), vec![ChartMatch::of(*id, client)?.summary])
            }
            Self::Score(form) => {
                score = form.names.iter().cloned().zip(form.score).collect();
                (format!("The score, first to {}", form.first_to), Vec::new())
            }
        };
        let said = status::just_said(client, mutes).filter(|line| line.from.is_none());
        let notice = status::link(client).or_else(|| Some((said?.text.to_string(), Tone::Warning)));
        let buttons = sheet::labels(self.buttons(client));
        Some(TournamentSheetView {
            title,
            lines: texts(lines),
            notice: notice.map(Text::from),
            cursor,
            score,
            buttons,
        })
    }

    fn button(self, label: &str) -> Button {
        sheet::opens(Sheet::Tournament(self), label)
    }
}

pub(in crate::room) fn bracket_button(client: &Client) -> Option<Button> {
    client.tournament().filter(|_| !client.is_in_play())?;
    Some(TournamentSheet::Bracket(None).button("Bracket"))
}

//! A whole bracket or table. It is large, so it is made only while it is on show.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::TournamentExt;
use linefeud_client_logic::private::tournament::{self, ChartRound, TIE_RULE, TableCell, TableRow};
use linefeud_protocol::private::{MatchId, Prospect};
use serde::Serialize;
use tsify::Tsify;

use super::match_card::MatchCard;
use crate::text::{Text, tone_name};

#[derive(PartialEq, Serialize, Tsify)]
pub(in crate::room) struct Bracket {
    /// A knockout's trees.
    trees: Vec<Tree>,
    /// A round robin's rows.
    rows: Vec<Standing>,
    tie_rule: &'static str,
    /// The match that the viewer plays now or next.
    own: Option<u16>,
}

#[derive(PartialEq, Serialize, Tsify)]
struct Tree {
    title: &'static str,
    rounds: Vec<Round>,
}

#[derive(PartialEq, Serialize, Tsify)]
struct Round {
    title: String,
    matches: Vec<MatchCard>,
    /// Whether it is the match for third place, which no line leads to.
    is_apart: bool,
}

#[derive(PartialEq, Serialize, Tsify)]
struct Standing {
    competitor: u8,
    place: u8,
    name: Text,
    /// The matches won and lost, and the rounds won less lost.
    figures: (u8, u8, i16),
    /// For each row, the match against it with its score and the name of its colour.
    #[tsify(type = "([id: number, score: string, tone: string] | undefined)[]")]
    cells: Vec<Option<(u16, String, &'static str)>>,
}

impl Bracket {
    pub(in crate::room) fn of(client: &Client) -> Option<Self> {
        client.tournament()?;
        let mut trees: Vec<Tree> = Vec::new();
        for section in tournament::chart(client) {
            let is_apart = section.title.is_empty() && !trees.is_empty();
            let rounds = section.rounds.into_iter().map(|round| Round::of(round, is_apart, client));
            match trees.last_mut().filter(|_| is_apart) {
                Some(tree) => tree.rounds.extend(rounds),
                None => trees.push(Tree { title: section.title, rounds: rounds.collect() }),
            }
        }
        let rows = tournament::table(client).into_iter().map(Standing::of).collect();
        Some(Self { trees, rows, tie_rule: TIE_RULE, own: own_match(client).map(|id| id.0) })
    }
}

impl Round {
    fn of(round: ChartRound, is_apart: bool, client: &Client) -> Self {
        let matches = round.matches.into_iter().filter_map(|each| MatchCard::of(each, client)).collect();
        Self { title: round.title, matches, is_apart }
    }
}

impl Standing {
    fn of(row: TableRow) -> Self {
        let cell = |cell: TableCell| {
            let score = match (cell.score, cell.has_won) {
                (Some([0, 0]), Some(has_won)) => if has_won { "w" } else { "-" }.to_owned(),
                (Some([own, other]), _) => format!("{own}–{other}"),
                (None, _) => String::new(),
            };
            (cell.id.0, score, tone_name(cell.tone))
        };
        Self {
            competitor: row.competitor,
            place: row.place,
            name: row.name.into(),
            figures: (row.won, row.lost, row.margin),
            cells: row.cells.into_iter().map(|each| each.map(cell)).collect(),
        }
    }
}

pub(super) fn own_match(client: &Client) -> Option<MatchId> {
    match client.prospect()? {
        Prospect::Live(id, _) | Prospect::Waiting(id) => Some(id),
        Prospect::Done => None,
    }
}

//! A round robin as a table, with each player's result against every other.

use linefeud_protocol::private::{Competitor, MatchId, Tournament, TournamentFormat};

use crate::client::{Client, TournamentExt};
use crate::show::{Phrase, Tone};

pub const TIE_RULE: &str = "Ties go by the matches between those tied, then by rounds won less lost.";

#[derive(Clone, PartialEq)]
pub struct TableRow {
    pub competitor: u8,
    pub place: u8,
    pub name: Phrase,
    pub won: u8,
    pub lost: u8,
    /// Rounds won less rounds lost.
    pub margin: i16,
    /// There is a cell for each row, in their order. A player's own is `None`.
    pub cells: Vec<Option<TableCell>>,
}

#[derive(Clone, PartialEq)]
pub struct TableCell {
    pub id: MatchId,
    /// The row's player's rounds come first. `None` before the match is called.
    pub score: Option<[u8; 2]>,
    /// `None` until the match is decided.
    pub has_won: Option<bool>,
    pub tone: Tone,
}

/// The competitors with their numbers, the best place first. A real sort would add 3 KB to the page's download.
pub(super) fn by_place(tournament: &Tournament) -> impl Iterator<Item = (u8, &Competitor)> {
    let mut sorted: Vec<(u8, &Competitor)> = Vec::new();
    for (number, each) in (0..).zip(tournament.competitors.iter()) {
        sorted.insert(sorted.partition_point(|(_, other)| other.place <= each.place), (number, each));
    }
    sorted.into_iter()
}

/// The rows, the best place first. A knockout has none.
pub fn table(client: &Client) -> Vec<TableRow> {
    let Some(tournament) = client.tournament().filter(|each| each.format == TournamentFormat::RoundRobin)
    else {
        return Vec::new();
    };
    let count = tournament.competitors.len();
    let row = |(competitor, each): (u8, &Competitor)| {
        let tone = if client.competitor() == Some(competitor) {
            Tone::Accent
        } else if each.is_removed {
            Tone::Quiet
        } else {
            Tone::Strong
        };
        let (name, place) = ((each.name.to_string(), tone), each.place.unwrap_or(0));
        TableRow { competitor, place, name, won: 0, lost: 0, margin: 0, cells: vec![None; count] }
    };
    let mut rows: Vec<_> = by_place(tournament).map(row).collect();
    for (id, each) in tournament.each_match() {
        let position =
            |side: usize| rows.iter().position(|row| Some(row.competitor) == each.sides[side].competitor());
        let (Some(one), Some(other)) = (position(0), position(1)) else { continue };
        for (side, own, opponent) in [(0, one, other), (1, other, one)] {
            let (row, score) = (&mut rows[own], [each.score[side], each.score[1 - side]]);
            let has_won = each.winner.map(|winner| usize::from(winner) == side);
            let is_begun = has_won.is_some() || score != [0, 0] || client.schedule().state(id).is_some();
            let tone = match has_won {
                Some(true) => Tone::Good,
                None if is_begun => Tone::Warning,
                Some(false) | None => Tone::Quiet,
            };
            row.cells[opponent] = Some(TableCell { id, score: is_begun.then_some(score), has_won, tone });
            if let Some(has_won) = has_won {
                (row.won, row.lost) =
                    (row.won.saturating_add(has_won.into()), row.lost.saturating_add((!has_won).into()));
                row.margin = row.margin.saturating_add(i16::from(score[0]) - i16::from(score[1]));
            }
        }
    }
    rows
}

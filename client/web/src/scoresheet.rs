//! How a round ended: a table, and the height of each stack over time.

use linefeud_client_logic::private::{scores, words};
use linefeud_core::Ending;
use linefeud_protocol::{Outcome, PlayerId, Standing, Tallies};
use serde::Serialize;
use tsify::Tsify;

use crate::text::{Text, tone_name};

const COUNT_HEADS: [&str; 5] = ["sent", "cancelled", "received", "best combo", "KOs"];
const MAX_CHARTS: usize = 8;

#[derive(PartialEq, Serialize, Tsify)]
pub(crate) struct Scoresheet {
    /// The round's id, and its number in its room.
    round: (u32, u32),
    headline: String,
    is_crowd: bool,
    heads: Vec<&'static str>,
    rows: Vec<ScoreRow>,
    /// The heads and the rows of the set's averages, if this round has ended one.
    averages: Option<(Vec<&'static str>, Vec<ScoreRow>)>,
    charts: Vec<Chart>,
    /// The most samples that a chart has, and the time that they cover.
    samples: u32,
    length: String,
}

#[derive(PartialEq, Serialize, Tsify)]
struct ScoreRow {
    place: String,
    name: Text,
    has_forfeited: bool,
    figures: Vec<String>,
}

#[derive(PartialEq, Serialize, Tsify)]
struct Chart {
    name: Text,
    /// Each sample's height, and the name of its colour.
    bars: Vec<(u8, &'static str)>,
}

impl Scoresheet {
    pub(crate) fn of(outcome: &Outcome, tallies: Option<&Tallies>, me: Option<PlayerId>) -> Self {
        let (standings, is_set) = (&outcome.standings, outcome.first_to > 1);
        let name = |standing: &Standing| Text::new(standing.name.as_str(), scores::tone(standing, me));
        let after_set_wins = |standing: &Standing, mut figures: Vec<String>| {
            if is_set {
                figures.insert(0, format!("{} of {}", standing.set_wins, outcome.first_to));
            }
            figures
        };
        let row = |standing: &Standing| ScoreRow {
            place: words::ordinal(standing.place),
            name: name(standing),
            has_forfeited: standing.ending == Some(Ending::Forfeited),
            figures: after_set_wins(standing, scores::figures(standing, tallies)),
        };
        let average = |standing: &Standing| ScoreRow {
            place: String::new(),
            name: name(standing),
            has_forfeited: false,
            figures: after_set_wins(standing, scores::set_averages(standing, tallies)),
        };
        let has_averages = outcome.ends_set() && tallies.is_some_and(|tallies| !tallies.set.is_empty());
        let heads = |counts: &[&'static str]| {
            [is_set.then_some("set").as_slice(), scores::rate_heads(tallies), counts].concat()
        };
        let chart = |standing: &Standing| Chart {
            name: name(standing),
            bars: standing
                .heights
                .iter()
                .map(|&height| (height, tone_name(scores::height_tone(height))))
                .collect(),
        };
        Self {
            round: (outcome.id, outcome.round),
            headline: scores::headline(outcome) + if outcome.ends_set() { " the set" } else { "" },
            is_crowd: is_crowd(outcome),
            heads: heads(&COUNT_HEADS),
            rows: standings.iter().map(row).collect(),
            averages: has_averages
                .then(|| (heads(&[]), scores::by_set_wins(outcome).into_iter().map(average).collect())),
            charts: scores::fitting(standings.iter().collect(), MAX_CHARTS, me)
                .into_iter()
                .map(chart)
                .collect(),
            samples: standings.iter().map(|standing| standing.heights.len() as u32).max().unwrap_or(0),
            length: words::minutes(
                standings.iter().map(|standing| standing.played).max().unwrap_or_default(),
            ),
        }
    }
}

/// Whether a result has room only for the places.
pub(crate) fn is_crowd(outcome: &Outcome) -> bool {
    outcome.standings.len() > MAX_CHARTS
}

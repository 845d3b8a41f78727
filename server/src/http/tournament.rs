//! A tournament as the API tells it, with names in place of numbers.

use linefeud_protocol::private::{Match, Progress, Section, TournamentFormat};
use serde_json::{Value, json};

use crate::tournament::TournamentRecord;

pub(super) fn describe(record: &TournamentRecord) -> Value {
    let tournament = record.view();
    let is_finished = tournament.progress == Progress::Finished;
    // Until it is finished, a round robin has only places so far.
    let has_places = is_finished || tournament.format != TournamentFormat::RoundRobin;
    let mut places: Vec<_> = tournament
        .competitors
        .iter()
        .filter_map(|each| Some((each.place.filter(|_| has_places)?, &each.name)))
        .collect();
    places.sort_by_key(|&(place, _)| place);

    // A second final is no match until it is known to be needed.
    let is_listed =
        |each: &Match| !each.is_bye() && (each.section != Section::SecondFinal || each.players().is_some());
    let matches = tournament.each_match().filter(|(_, each)| is_listed(each)).map(|(id, each)| {
        let players =
            each.sides.iter().filter_map(|side| side.competitor()).map(|player| tournament.name(player));
        json!({
            "id": id,
            "section": each.section,
            "round": each.round,
            "title": tournament.round_title(each),
            "players": players.collect::<Vec<_>>(),
            "first_to": each.first_to,
            "score": each.score,
            "winner": each.winning_competitor().map(|winner| tournament.name(winner)),
            "walk_over": each.is_walk_over,
            "replays": record.replays(id).map(|stem| format!("{stem}.replay")).collect::<Vec<_>>(),
        })
    });
    json!({
        "format": tournament.format,
        "finished": !tournament.is_running(),
        "abandoned": tournament.progress == Progress::Abandoned,
        "referee": tournament.referee,
        "players": tournament.competitors.iter().map(|each| &each.name).collect::<Vec<_>>(),
        "places": places.iter().map(|(place, name)| json!({ "name": name, "place": place })).collect::<Vec<_>>(),
        "matches": matches.collect::<Vec<_>>(),
    })
}

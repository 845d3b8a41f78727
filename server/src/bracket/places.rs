//! The place of each competitor, from the matches.

use std::cmp::Reverse;

use linefeud_protocol::private::{Match, Section};

/// Those who go out in the same round share a place. Whoever has a match left has none yet.
pub(super) fn in_a_knockout(matches: &[Match], competitors: u8) -> Vec<Option<u8>> {
    let place = |competitor| {
        let last = matches.iter().rfind(|each| each.side_of(competitor).is_some())?;
        let has_lost = last.winning_competitor()? != competitor;
        let is_no_later =
            |each: &&Match| each.section == last.section && each.round <= last.round && !each.is_bye();
        Some(match last.section {
            Section::Final | Section::SecondFinal => 1 + u8::from(has_lost),
            Section::ThirdPlace => 3 + u8::from(has_lost),
            _ => 1 + competitors - matches.iter().filter(is_no_later).count() as u8,
        })
    };
    (0..competitors).map(place).collect()
}

/// Places go by matches won, then by the matches between those tied, then by rounds won less lost.
pub(super) fn in_a_round_robin(matches: &[Match], competitors: u8) -> Vec<Option<u8>> {
    let decided =
        || matches.iter().filter_map(|each| Some((each.players()?, usize::from(each.winner?), each.score)));
    let [mut wins, mut wins_among_tied, mut margins] = [(); 3].map(|()| vec![0; competitors.into()]);
    for (players, winner, score) in decided() {
        let margin = i32::from(score[0]) - i32::from(score[1]);
        wins[usize::from(players[winner])] += 1;
        margins[usize::from(players[0])] += margin;
        margins[usize::from(players[1])] -= margin;
    }
    for (players, winner, _) in decided() {
        let players = players.map(usize::from);
        wins_among_tied[players[winner]] += i32::from(wins[players[0]] == wins[players[1]]);
    }
    let merits: Vec<_> = (0..competitors.into())
        .map(|each: usize| Reverse((wins[each], wins_among_tied[each], margins[each])))
        .collect();
    merits.iter().map(|own| Some(1 + merits.iter().filter(|other| *other < own).count() as u8)).collect()
}

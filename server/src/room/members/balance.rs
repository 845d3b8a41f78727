//! Shares players among teams as evenly as it can.

/// Returns each player's team, counted from 0. The teams' sizes differ by at most one, and no swap of two
/// players would bring their teams' total ratings closer.
pub(super) fn even_teams(ratings: &[i32], teams: usize) -> Vec<usize> {
    let mut by_rating: Vec<_> = (0..ratings.len()).collect();
    by_rating.sort_by_key(|&player| -ratings[player]);
    let (mut team_of, mut totals) = (vec![0; ratings.len()], vec![0; teams]);
    // The teams pick in turn, there and back again, so that the weakest players fill the larger teams.
    for (pick, &player) in by_rating.iter().enumerate() {
        team_of[player] = (pick % (2 * teams)).min(2 * teams - 1 - pick % (2 * teams));
        totals[team_of[player]] += ratings[player];
    }
    let pairs = || (0..ratings.len()).flat_map(|one| (0..ratings.len()).map(move |other| (one, other)));
    // Each swap lowers the sum of the totals' squares, so this ends.
    while let Some((one, other)) = pairs().find(|&(one, other)| {
        (1..totals[team_of[one]] - totals[team_of[other]]).contains(&(ratings[one] - ratings[other]))
    }) {
        totals[team_of[one]] -= ratings[one] - ratings[other];
        totals[team_of[other]] += ratings[one] - ratings[other];
        team_of.swap(one, other);
    }
    team_of
}

#[cfg(test)]
mod tests {
    use super::*;

    fn teams(ratings: &[i32], count: usize) -> Vec<Vec<i32>> {
        let team_of = even_teams(ratings, count);
        let members = |team| {
            ratings
                .iter()
                .zip(&team_of)
                .filter(|&(_, &each)| each == team)
                .map(|(&rating, _)| rating)
                .collect()
        };
        let mut teams: Vec<Vec<_>> = (0..count).map(members).collect();
        teams.sort();
        teams
    }

    #[test]
    fn the_best_player_gets_the_weakest_partners_or_the_smaller_team() {
        assert_eq!(teams(&[1500, 1400, 1000, 900], 2), [[1400, 1000], [1500, 900]]);
        assert_eq!(teams(&[1900, 1100, 1050, 1000, 900, 850], 2), [[1100, 1050, 1000], [1900, 900, 850]]);
        assert_eq!(teams(&[1000, 1500, 900], 2), [vec![1000, 900], vec![1500]]);
        assert_eq!(teams(&[1000; 7], 3), [vec![1000; 2], vec![1000; 2], vec![1000; 3]]);
    }
}

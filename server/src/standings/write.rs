//! Records rounds and new names.

use std::collections::{BTreeMap, BTreeSet};

use rusqlite::{Connection, Result, Transaction, TransactionBehavior, params};
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

use super::{EVENING_GAP, Finisher, Inquiry, RoundRecord};

/// One win in a crowd would move a rating absurdly far, and places there say little of any two players.
const SMALL_ROUND: usize = 8;

pub(super) fn file(connection: &mut Connection, inquiry: &Inquiry, now: i64) -> Result<()> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for (_, person) in &inquiry.askers {
        let rename = "UPDATE players SET name = ?1 WHERE identity = ?2 AND name != ?1";
        transaction.execute(rename, params![person.name.as_str(), person.identity.0])?;
    }
    if let Some(record) = &inquiry.record {
        record_round(&transaction, record, now)?;
    }
    transaction.commit()
}

fn record_round(transaction: &Transaction<'_>, record: &RoundRecord, now: i64) -> Result<()> {
    let next_evening =
        "UPDATE server SET evening = evening + (?1 - last_played > ?2), last_played = ?1 RETURNING evening";
    let evening: i64 = transaction.query_row(next_evening, [now, EVENING_GAP], |row| row.get(0))?;
    let round: i64 =
        transaction
            .query_row("INSERT INTO rounds (ended) VALUES (?) RETURNING id", [now], |row| row.get(0))?;

    // Someone who played from two windows counts once, by their better place.
    let mut seen = BTreeSet::new();
    let mut players = Vec::new();
    for finisher in record.finishers.iter().filter(|finisher| seen.insert(finisher.person.identity)) {
        let id = count_round(transaction, finisher, evening)?;
        transaction.execute(
            "INSERT INTO results VALUES (?, ?, ?, ?)",
            params![round, id, finisher.place, finisher.won],
        )?;
        players.push((id, finisher));
    }
    if record.finishers.len() <= SMALL_ROUND {
        count_meetings(transaction, &players)?;
        if record.is_even && players.len() == record.finishers.len() {
            rate(transaction, &players)?;
        }
    }
    Ok(())
}

/// Returns the player's row.
fn count_round(transaction: &Transaction<'_>, finisher: &Finisher, evening: i64) -> Result<i64> {
    transaction.query_row(
        "INSERT INTO players (identity, name, rounds, wins, evening, evening_rounds, evening_wins)
         VALUES (?1, ?2, 1, ?3, ?4, 1, ?3)
         ON CONFLICT (identity) DO UPDATE SET
             rounds = rounds + 1,
             wins = wins + ?3,
             evening_rounds = evening_rounds * (evening = ?4) + 1,
             evening_wins = evening_wins * (evening = ?4) + ?3,
             evening = ?4
         RETURNING id",
        params![finisher.person.identity.0, finisher.person.name.as_str(), finisher.won, evening],
        |row| row.get(0),
    )
}

fn count_meetings(transaction: &Transaction<'_>, players: &[(i64, &Finisher)]) -> Result<()> {
    let mut count = transaction.prepare(
        "INSERT INTO rivals VALUES (?1, ?2, ?3, NOT ?3)
         ON CONFLICT DO UPDATE SET wins = wins + ?3, losses = losses + NOT ?3",
    )?;
    for (id, finisher) in players {
        for (rival_id, rival) in players.iter().filter(|(_, rival)| rival.place != finisher.place) {
            count.execute(params![id, rival_id, finisher.place < rival.place])?;
        }
    }
    Ok(())
}

fn rate(transaction: &Transaction<'_>, players: &[(i64, &Finisher)]) -> Result<()> {
    let mut sides: BTreeMap<_, (Vec<i64>, Vec<WengLinRating>)> = BTreeMap::new();
    for &(id, finisher) in players {
        let stored: (Option<f64>, Option<f64>) =
            transaction.query_row("SELECT rating, uncertainty FROM players WHERE id = ?", [id], |row| {
                row.try_into()
            })?;
        let (ids, ratings) = sides.entry((finisher.place, finisher.side)).or_default();
        ids.push(id);
        ratings.push(stored.0.zip(stored.1).map_or_else(WengLinRating::new, WengLinRating::from));
    }
    let ranked: Vec<_> = sides
        .iter()
        .map(|(&(place, _), (_, ratings))| (&ratings[..], MultiTeamOutcome::new(place.into())))
        .collect();
    let ratings = weng_lin_multi_team(&ranked, &WengLinConfig::new());
    for (id, new) in sides.values().flat_map(|(ids, _)| ids).zip(ratings.into_iter().flatten()) {
        transaction.execute(
            "UPDATE players SET rating = ?, uncertainty = ? WHERE id = ?",
            params![new.rating, new.uncertainty, id],
        )?;
    }
    Ok(())
}

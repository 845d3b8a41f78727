//! Records rounds and new names.

use std::collections::{BTreeMap, BTreeSet};

use rusqlite::{Connection, OptionalExtension, Result, Transaction, TransactionBehavior, params};
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

use super::{EVENING_GAP, UnsavedRound};
use crate::inquiry::Finisher;
use crate::player::Person;

/// Only rounds of up to this many people are rated. One win in a crowd would move a rating absurdly far,
/// and places there say little of any two players.
const SMALL_ROUND: usize = 8;
/// Only this many rounds are kept one by one, so that the file stops growing. Older rounds still count in
/// every table.
const ROUNDS_KEPT: i64 = 100_000;

pub(super) fn rename(connection: &Connection, Person { identity, name }: &Person) -> Result<()> {
    let rename = "UPDATE players SET name = ? WHERE identity = ?";
    connection.execute(rename, params![name.as_str(), identity.bytes()]).map(drop)
}

/// Writes all the rounds or none. Returns whether there was space for all their players.
pub(super) fn record<'a>(
    connection: &mut Connection,
    rounds: impl Iterator<Item = &'a UnsavedRound>,
    max_identities: u32,
) -> Result<bool> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let mut is_whole = true;
    for round in rounds {
        is_whole &= record_round(&transaction, round, max_identities)?;
    }
    transaction.commit().map(|()| is_whole)
}

fn record_round(transaction: &Transaction<'_>, unsaved: &UnsavedRound, max_identities: u32) -> Result<bool> {
    let (record, now) = (&unsaved.record, unsaved.ended);
    let next_evening =
        "UPDATE server SET evening = evening + (?1 - last_played > ?2), last_played = ?1 RETURNING evening";
    let evening: i64 = transaction.query_row(next_evening, [now, EVENING_GAP], |row| row.get(0))?;
    let round: i64 =
        transaction
            .query_row("INSERT INTO rounds (ended) VALUES (?) RETURNING id", [now], |row| row.get(0))?;

    transaction.execute("DELETE FROM results WHERE round <= ?", [round - ROUNDS_KEPT])?;
    transaction.execute("DELETE FROM rounds WHERE id <= ?", [round - ROUNDS_KEPT])?;

    // Someone who played from two windows counts once, by their better place.
    let mut seen = BTreeSet::new();
    let mut players = Vec::new();
    for finisher in record.finishers.iter().filter(|finisher| seen.insert(finisher.person.identity)) {
        let Some(id) = count_round(transaction, finisher, (unsaved.scope.bytes(), evening, max_identities))?
        else {
            continue;
        };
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
    Ok(players.len() == seen.len())
}

/// Returns the player's row, unless they are new and there is no space.
fn count_round(
    transaction: &Transaction<'_>,
    finisher: &Finisher,
    (scope, evening, max_identities): ([u8; 16], i64, u32),
) -> Result<Option<i64>> {
    let Person { identity, name } = &finisher.person;
    transaction.execute(
        "INSERT OR IGNORE INTO players (identity, circle, name)
         SELECT ?, ?, ? WHERE (SELECT coalesce(max(id), 0) FROM players) < ?",
        params![identity.bytes(), scope, name.as_str(), max_identities],
    )?;
    let count = "UPDATE players SET
                     name = ?5,
                     rounds = rounds + 1,
                     wins = wins + ?3,
                     evening_rounds = evening_rounds * (evening = ?4) + 1,
                     evening_wins = evening_wins * (evening = ?4) + ?3,
                     evening = ?4
                 WHERE identity = ?1 AND circle = ?2 RETURNING id";
    transaction
        .query_row(count, params![identity.bytes(), scope, finisher.won, evening, name.as_str()], |row| {
            row.get(0)
        })
        .optional()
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

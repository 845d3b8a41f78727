//! Records rounds, titles and new names.

use std::collections::{BTreeMap, BTreeSet};

use rusqlite::{Connection, OptionalExtension, Result, Transaction, TransactionBehavior, params};
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

use super::{EVENING_GAP, Entry, Unsaved};
use crate::inquiry::{Finisher, RoundRecord, Title};
use crate::player::Person;

/// Only rounds of up to this many people are rated. One win in a crowd would move a rating absurdly far,
/// and places there say little of any two players.
const SMALL_ROUND: usize = 8;
/// Only this many rounds are kept one by one, so that the file stops growing. Older rounds still count in
/// every table.
const ROUNDS_KEPT: i64 = 100_000;

/// Older titles still count, but no correction can move them.
const TITLES_KEPT: i64 = 10_000;

pub(super) fn rename(connection: &Connection, Person { identity, name }: &Person) -> Result<()> {
    let rename = "UPDATE players SET name = ? WHERE identity = ?";
    connection.execute(rename, params![name.as_str(), identity.bytes()]).map(drop)
}

/// Writes all the results or none. Returns whether there was space for all their players.
pub(super) fn record<'a>(
    connection: &mut Connection,
    results: impl Iterator<Item = &'a Unsaved>,
    max_identities: u32,
) -> Result<bool> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let mut is_whole = true;
    for Unsaved { scope, entry, ended } in results {
        is_whole &= match entry {
            Entry::Round(record) => {
                record_round(&transaction, record, (scope.bytes(), *ended, max_identities))?
            }
            Entry::Title(title) => record_title(&transaction, title, scope.bytes(), max_identities)?,
        };
    }
    transaction.commit().map(|()| is_whole)
}

/// Takes the title from whoever had it and is not its winner, and counts it for its winner once.
fn record_title(
    transaction: &Transaction<'_>,
    title: &Title,
    scope: [u8; 16],
    max_identities: u32,
) -> Result<bool> {
    let (tournament, identity) =
        (title.tournament.0, title.winner.as_ref().map(|winner| winner.identity.bytes()));
    let count = "UPDATE players SET tournaments_won = tournaments_won + ? WHERE id = ?";
    let withdraw = "DELETE FROM titles WHERE tournament = ? AND (SELECT identity FROM players WHERE id = winner) IS NOT ?
                    RETURNING winner";
    let former: Option<i64> =
        transaction.query_row(withdraw, params![tournament, identity], |row| row.get(0)).optional()?;
    transaction.execute(count, params![-1, former])?;
    let Some(winner) = &title.winner else { return Ok(true) };
    let Some(player) = find_or_add(transaction, winner, scope, max_identities)? else { return Ok(false) };
    let added = transaction.execute(
        "INSERT OR IGNORE INTO titles (tournament, winner) VALUES (?, ?)",
        params![tournament, player],
    )?;
    transaction.execute(count, params![added as i64, player])?;
    transaction
        .execute("DELETE FROM titles WHERE id <= (SELECT max(id) FROM titles) - ?", [TITLES_KEPT])
        .map(|_| true)
}

/// Returns the player's row, unless they are new and there is no space.
fn find_or_add(
    transaction: &Transaction<'_>,
    Person { identity, name }: &Person,
    scope: [u8; 16],
    max_identities: u32,
) -> Result<Option<i64>> {
    transaction.execute(
        "INSERT OR IGNORE INTO players (identity, circle, name)
         SELECT ?, ?, ? WHERE (SELECT coalesce(max(id), 0) FROM players) < ?",
        params![identity.bytes(), scope, name.as_str(), max_identities],
    )?;
    let find = "SELECT id FROM players WHERE identity = ? AND circle = ?";
    transaction.query_row(find, [identity.bytes(), scope], |row| row.get(0)).optional()
}

fn record_round(
    transaction: &Transaction<'_>,
    record: &RoundRecord,
    (scope, now, max_identities): ([u8; 16], i64, u32),
) -> Result<bool> {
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
        let Some(id) = find_or_add(transaction, &finisher.person, scope, max_identities)? else { continue };
        count_round(transaction, id, finisher, evening)?;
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

fn count_round(transaction: &Transaction<'_>, id: i64, finisher: &Finisher, evening: i64) -> Result<()> {
    let count = "UPDATE players SET
                     name = ?4,
                     rounds = rounds + 1,
                     wins = wins + ?2,
                     evening_rounds = evening_rounds * (evening = ?3) + 1,
                     evening_wins = evening_wins * (evening = ?3) + ?2,
                     evening = ?3
                 WHERE id = ?1";
    transaction.execute(count, params![id, finisher.won, evening, finisher.person.name.as_str()]).map(drop)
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

//! Reads the tables that lobbies show. Each query follows an index and stops at a table's length, so its cost
//! does not grow with the number of records.

use linefeud_protocol::private::Champion;
use linefeud_protocol::{MAX_RANKED, PlayerId, Ranked, Rival, Tables};
use rusqlite::{Connection, Params, Result, Row, params};

use super::EVENING_GAP;
use super::namesakes::Namesakes;
use crate::fingerprint::Fingerprint;
use crate::inquiry::Answer;
use crate::player::Person;

/// This factor makes a newcomer's Weng-Lin rating of 25 read as 1000.
const RATING_SCALE: f64 = 40.0;

// Each query starts with the columns that `Namesakes::name` reads.
pub(super) const TONIGHT: &str = "
    SELECT id, circle, name, evening_wins, evening_rounds, rating FROM players
    WHERE circle = ?3 AND evening = (SELECT evening FROM server WHERE ?1 - last_played <= ?2)
    ORDER BY evening_wins DESC, evening_rounds, id";
pub(super) const ALL_TIME: &str = "
    SELECT id, circle, name, wins, rounds, rating FROM players
    WHERE circle = ? ORDER BY wins DESC, rounds, id";

pub(super) const CHAMPIONS: &str = "
    SELECT id, circle, name, tournaments_won FROM players
    WHERE circle = ? AND tournaments_won > 0 ORDER BY tournaments_won DESC, id";

pub(super) fn answer(
    connection: &Connection,
    namesakes: &mut Namesakes,
    scope: Fingerprint,
    askers: &[(PlayerId, Person)],
    now: i64,
) -> Result<Answer> {
    // One transaction locks the file once, and sees no half of another server's round.
    let file = connection.unchecked_transaction()?;
    namesakes.add_newcomers(&file)?;
    let mut ranked = |row: &Row<'_>| {
        let rating = row.get::<_, Option<f64>>(5)?.map(scaled);
        Ok(Ranked { name: namesakes.name(row)?, wins: row.get(3)?, rounds: row.get(4)?, rating })
    };
    let tables = Tables {
        tonight: rows(&file, TONIGHT, params![now, EVENING_GAP, scope.bytes()], &mut ranked)?,
        all_time: rows(&file, ALL_TIME, [scope.bytes()], &mut ranked)?,
        problem: None,
    };
    let champion = |row: &Row<'_>| Ok(Champion { name: namesakes.name(row)?, tournaments_won: row.get(3)? });
    let champions = rows(&file, CHAMPIONS, [scope.bytes()], champion)?;
    let mut ratings = Vec::new();
    for (player, person) in askers {
        let query = "SELECT rating FROM players WHERE identity = ? AND circle = ? AND rating NOT NULL";
        let rating = |row: &Row<'_>| Ok((*player, scaled(row.get(0)?)));
        ratings.extend(rows::<_, Vec<_>>(&file, query, [person.identity.bytes(), scope.bytes()], rating)?);
    }
    // This query sorts one player's own rivals, and reads the records of only those who are shown.
    let rivals = format!(
        "SELECT p.id, p.circle, p.name, r.wins, r.losses FROM (
             SELECT * FROM rivals WHERE player = (SELECT id FROM players WHERE identity = ? AND circle = ?)
             ORDER BY wins + losses DESC, rival LIMIT {MAX_RANKED}
         ) r CROSS JOIN players p ON p.id = r.rival ORDER BY r.wins + r.losses DESC, r.rival"
    );
    let mut rival =
        |row: &Row<'_>| Ok(Rival { name: namesakes.name(row)?, wins: row.get(3)?, losses: row.get(4)? });
    let rivals_of = |(player, person): &(PlayerId, Person)| {
        Ok((*player, rows(&file, &rivals, [person.identity.bytes(), scope.bytes()], &mut rival)?))
    };
    Ok(Answer { tables, champions, ratings, rivals: askers.iter().map(rivals_of).collect::<Result<_>>()? })
}

fn scaled(rating: f64) -> i32 {
    (rating * RATING_SCALE).round() as i32
}

/// The scopes in which someone's record has another name than they have now.
pub(super) fn scopes_under_another_name(
    connection: &Connection,
    person: &Person,
) -> Result<Vec<Fingerprint>> {
    connection
        .prepare_cached("SELECT circle FROM players WHERE identity = ? AND name != ?")?
        .query_map(params![person.identity.bytes(), person.name.as_str()], |row| {
            row.get(0).map(Fingerprint::from_bytes)
        })?
        .collect()
}

fn rows<T, C: FromIterator<T>>(
    connection: &Connection,
    query: &str,
    values: impl Params,
    read: impl FnMut(&Row<'_>) -> Result<T>,
) -> Result<C> {
    connection.prepare_cached(&format!("{query} LIMIT {MAX_RANKED}"))?.query_map(values, read)?.collect()
}

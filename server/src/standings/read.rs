//! Reads the tables that lobbies show.

use linefeud_protocol::{MAX_RANKED, Name, PlayerId, Ranked, Rival, Tables};
use rusqlite::{Connection, Params, Result, Row, params};

use super::EVENING_GAP;
use crate::fingerprint::Fingerprint;
use crate::inquiry::Answer;
use crate::player::Person;

/// This factor makes a newcomer's Weng-Lin rating of 25 read as 1000.
const RATING_SCALE: f64 = 40.0;

/// These columns are a name, and how many players have had it up to this one.
const NAMED: &str =
    "p.name, (SELECT count(*) FROM players WHERE circle = p.circle AND name = p.name AND id <= p.id)";

pub(super) fn answer(
    connection: &Connection,
    scope: Fingerprint,
    askers: &[(PlayerId, Person)],
    now: i64,
) -> Result<Answer> {
    let ranked = |row: &Row<'_>| {
        let rating = row.get::<_, Option<f64>>(4)?.map(|rating| (rating * RATING_SCALE).round() as i32);
        Ok(Ranked { name: name(row)?, wins: row.get(2)?, rounds: row.get(3)?, rating })
    };
    let tonight = format!(
        "SELECT {NAMED}, evening_wins, evening_rounds, rating FROM server s JOIN players p USING (evening)
         WHERE circle = ?3 AND ?1 - s.last_played <= ?2 ORDER BY evening_wins DESC, evening_rounds, p.id"
    );
    let all_time = format!(
        "SELECT {NAMED}, wins, rounds, rating FROM players p WHERE circle = ? ORDER BY wins DESC, rounds, p.id"
    );
    let tables = Tables {
        tonight: rows(connection, &tonight, params![now, EVENING_GAP, scope.bytes()], ranked)?,
        all_time: rows(connection, &all_time, [scope.bytes()], ranked)?,
        problem: None,
    };

    let rivals = format!(
        "SELECT {NAMED}, r.wins, r.losses FROM players me JOIN rivals r ON r.player = me.id JOIN players p ON p.id = r.rival
         WHERE me.identity = ? AND me.circle = ? ORDER BY r.wins + r.losses DESC, p.id"
    );
    let rival = |row: &Row<'_>| Ok(Rival { name: name(row)?, wins: row.get(2)?, losses: row.get(3)? });
    let rivals_of = |(player, person): &(PlayerId, Person)| {
        Ok((*player, rows(connection, &rivals, [person.identity.bytes(), scope.bytes()], rival)?))
    };
    Ok(Answer { tables, rivals: askers.iter().map(rivals_of).collect::<Result<_>>()? })
}

fn rows<T, C: FromIterator<T>>(
    connection: &Connection,
    query: &str,
    values: impl Params,
    read: impl Fn(&Row<'_>) -> Result<T>,
) -> Result<C> {
    connection.prepare_cached(&format!("{query} LIMIT {MAX_RANKED}"))?.query_map(values, read)?.collect()
}

/// Whoever takes a name that is in use gets a number with it.
fn name(row: &Row<'_>) -> Result<Name> {
    let (name, holder) = (Name::salvage(&row.get::<_, String>(0)?), row.get::<_, u32>(1)?);
    Ok(if holder > 1 { name.numbered(holder as usize) } else { name })
}

//! The cost of the look-up that each join makes, in small standings and in full ones. It fails if that grows
//! more than threefold.

use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use linefeud_protocol::{MAX_RANKED, Name, Token};
use linefeud_server::private::standings_look_up;
use rusqlite::{Connection, params};

const RUNS: usize = 501;
const RIVALS: u32 = 200;
/// The identity of the player who asks, and the hash by which the standings know it.
const ASKER: (Token, &str) = (Token([1; 16]), "cc8cd41cef907c4d216069122c4b8993");

/// Everyone has played tonight. The newest records lead, so that they have the most namesakes before them.
/// `name` is an SQL expression of the record's number `n`.
fn fill(home: &Path, records: u32, name: &str) {
    drop(standings_look_up(home));
    let file = Connection::open(home.join("standings.sqlite")).unwrap();
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() as i64;
    file.execute("UPDATE server SET evening = 1, last_played = ?", [now]).unwrap();
    let players = format!(
        "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?1)
         INSERT INTO players SELECT n, iif(n = ?1, unhex(?2), randomblob(16)), zeroblob(16),
             iif(n = ?1, 'ada', {name}), n, n / 2, 1, n, n / 2, 25, 8 FROM numbers"
    );
    file.execute(&players, params![records, ASKER.1]).unwrap();
    let rivals = "INSERT INTO rivals SELECT ?1, id, id % 7, id % 5 FROM players WHERE id % (?1 / ?2) = 1";
    file.execute(rivals, [records, RIVALS]).unwrap();
}

/// The first look-up after a start, which indexes the names, and the median of those after it.
fn measure(records: u32, name: &str) -> (Duration, Duration) {
    let home = tempfile::tempdir().unwrap();
    fill(home.path(), records, name);
    let mut look_up = standings_look_up(home.path());
    let mut time = || {
        let start = Instant::now();
        let (tables, rivals) = look_up(ASKER.0, &Name::salvage("ada"));
        let time = start.elapsed();
        assert_eq!([tables.tonight.len(), tables.all_time.len(), rivals.len()], [MAX_RANKED; 3]);
        time
    };
    let (first, mut times) = (time(), [(); RUNS].map(|()| time()));
    times.sort();
    (first, times[RUNS / 2])
}

fn main() {
    for (kind, name) in [("all names differ", "'player' || n"), ("all share a name", "'ada'")] {
        let [(_, small), (first, full)] = [1000, 100_000].map(|records| measure(records, name));
        let ratio = full.div_duration_f64(small);
        println!(
            "{kind}: {small:.0?} at 1,000 records and {full:.0?} at 100,000, {ratio:.2} times as much; \
             the first after a start takes {first:.0?}"
        );
        assert!(ratio <= 3.0, "a look-up has become too slow in full standings");
    }
}

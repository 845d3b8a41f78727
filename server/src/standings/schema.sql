-- One row. An evening ends when nobody has played for some hours.
CREATE TABLE server (
    id BLOB NOT NULL,
    evening INTEGER NOT NULL DEFAULT 0,
    last_played INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    -- A hash of their token, and of the protected room that this record is for; zeros for the open rooms.
    identity BLOB NOT NULL,
    circle BLOB NOT NULL,
    name TEXT NOT NULL,
    rounds INTEGER NOT NULL DEFAULT 0,
    wins INTEGER NOT NULL DEFAULT 0,
    -- The last evening on which they played, and how that went.
    evening INTEGER NOT NULL DEFAULT 0,
    evening_rounds INTEGER NOT NULL DEFAULT 0,
    evening_wins INTEGER NOT NULL DEFAULT 0,
    -- Weng-Lin; NULL before a rated round.
    rating REAL,
    uncertainty REAL,
    UNIQUE (identity, circle)
) STRICT;
CREATE INDEX players_by_name ON players (circle, name);
CREATE INDEX players_by_wins ON players (circle, wins DESC, rounds);
CREATE INDEX players_by_evening ON players (circle, evening, evening_wins DESC, evening_rounds);

CREATE TABLE rivals (
    player INTEGER NOT NULL REFERENCES players,
    rival INTEGER NOT NULL REFERENCES players,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (player, rival)
) STRICT, WITHOUT ROWID;

CREATE TABLE rounds (
    id INTEGER PRIMARY KEY,
    -- Seconds since 1970.
    ended INTEGER NOT NULL
) STRICT;

CREATE TABLE results (
    round INTEGER NOT NULL REFERENCES rounds,
    player INTEGER NOT NULL REFERENCES players,
    place INTEGER NOT NULL,
    won INTEGER NOT NULL,
    PRIMARY KEY (round, player)
) STRICT, WITHOUT ROWID;

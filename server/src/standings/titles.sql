ALTER TABLE players ADD COLUMN tournaments_won INTEGER NOT NULL DEFAULT 0;
CREATE INDEX players_by_tournaments ON players (circle, tournaments_won DESC) WHERE tournaments_won > 0;

-- The winners of the latest tournaments, so that a title counts once and a correction can move it.
CREATE TABLE titles (
    id INTEGER PRIMARY KEY,
    tournament BLOB NOT NULL UNIQUE,
    winner INTEGER NOT NULL REFERENCES players
) STRICT;

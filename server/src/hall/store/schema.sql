-- A password is not stored. Argon2id (version 19, 7168 KiB, 5 passes, 1 lane) makes 48 bytes of it and
-- `salt`: the first 32 are `hash`, and the rest, XORed with the scope of the room's standings, are
-- `masked_scope`. All three are NULL without a password. Dates count from 1970.

CREATE TABLE rooms (
    name TEXT PRIMARY KEY,
    salt BLOB,
    hash BLOB,
    masked_scope BLOB,
    -- The address that the room counts against.
    founder TEXT,
    -- A JSON object of the options that differ from those of a new room, by their keys.
    options TEXT NOT NULL,
    -- The hashes of identities, 16 bytes each.
    bans BLOB NOT NULL,
    leader BLOB,
    -- In seconds; NULL while the room is in use.
    kept_until INTEGER
) STRICT;

-- The rounds that may be downloaded, the oldest first.
CREATE TABLE replays (
    id INTEGER PRIMARY KEY,
    stem TEXT NOT NULL UNIQUE,
    salt BLOB,
    hash BLOB,
    masked_scope BLOB,
    -- The file's name in the folder of replays.
    file TEXT NOT NULL,
    room TEXT NOT NULL,
    round INTEGER NOT NULL,
    ended INTEGER NOT NULL,
    -- A JSON list of names.
    winners TEXT NOT NULL,
    hidden_until_ms INTEGER NOT NULL
) STRICT;

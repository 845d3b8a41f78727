-- Each room's running or last tournament, with the lock that its room had.
CREATE TABLE tournaments (
    room TEXT PRIMARY KEY,
    salt BLOB,
    hash BLOB,
    masked_scope BLOB,
    -- When it last changed, in seconds.
    changed INTEGER NOT NULL,
    -- A JSON object: the entrants, the seeds and the results.
    record TEXT NOT NULL
) STRICT;

-- The daily. A day is a date's ordinal, so the same in every time zone.

CREATE TABLE dailies (
    day    INTEGER NOT NULL,
    game   TEXT NOT NULL,
    deals  TEXT NOT NULL, -- JSON: each deal's rules, players and dealer, so that an upgrade changes no day
    secret BLOB NOT NULL,
    par    TEXT,          -- JSON: a score for each deal. NULL until it is worked out
    PRIMARY KEY (day, game)
) WITHOUT ROWID;

-- One for each person, whatever the server.
CREATE TABLE daily_attempts (
    user_id    INTEGER NOT NULL,
    day        INTEGER NOT NULL,
    game       TEXT NOT NULL,
    started_at REAL NOT NULL,
    decision   INTEGER NOT NULL,
    log        TEXT NOT NULL, -- JSON: each deal's moves, the computers' too
    results    TEXT NOT NULL, -- JSON: each completed deal's scores, by seat
    total      INTEGER,       -- NULL until the last deal has ended
    streak     INTEGER,
    PRIMARY KEY (user_id, day, game),
    FOREIGN KEY (day, game) REFERENCES dailies ON DELETE CASCADE
);
CREATE INDEX daily_attempts_by_day ON daily_attempts (day, game);

-- An attempt in a server where its owner asked for the daily.
CREATE TABLE daily_entries (
    guild_id   INTEGER NOT NULL,
    game       TEXT NOT NULL,
    day        INTEGER NOT NULL,
    user_id    INTEGER NOT NULL,
    name       TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    parent_id  INTEGER,       -- these three are for the weekly post of a week without a table
    language   TEXT NOT NULL,
    closes_at  REAL NOT NULL, -- the end of that day in this server
    total      INTEGER,       -- NULL until it is on the board
    counted_at REAL,
    is_shared  INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, game, day, user_id),
    FOREIGN KEY (user_id, day, game) REFERENCES daily_attempts ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX daily_entries_by_attempt ON daily_entries (user_id, day, game);
CREATE INDEX daily_entries_that_count ON daily_entries (guild_id, day) WHERE total IS NOT NULL;

CREATE TABLE daily_reminders (
    guild_id   INTEGER PRIMARY KEY,
    channel_id INTEGER, -- NULL while it is off
    hour       INTEGER NOT NULL,
    language   TEXT NOT NULL,
    set_at     REAL NOT NULL,
    posted_day INTEGER NOT NULL
);

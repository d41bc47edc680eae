-- The server where each person last asked for the daily. It outlasts the days, for those who go on by DM.
CREATE TABLE daily_last_servers (
    user_id  INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    asked_at REAL NOT NULL
);
INSERT INTO daily_last_servers
SELECT user_id, guild_id, max(coalesce(counted_at, started_at))
FROM daily_entries JOIN daily_attempts USING (user_id, day, game) GROUP BY user_id;

-- The scores of people who deleted their data, since other people's places and points rest on them.
CREATE TABLE daily_former_entries (
    guild_id INTEGER NOT NULL,
    game     TEXT NOT NULL,
    day      INTEGER NOT NULL,
    player   INTEGER NOT NULL, -- random, below zero, and another in each server
    total    INTEGER NOT NULL,
    results  TEXT NOT NULL,    -- as in daily_attempts
    PRIMARY KEY (guild_id, game, day, player),
    FOREIGN KEY (day, game) REFERENCES dailies ON DELETE CASCADE
) WITHOUT ROWID;

-- Attempts that their owners deleted, so that they get no second one.
CREATE TABLE daily_used_attempts (
    day  INTEGER NOT NULL,
    game TEXT NOT NULL,
    mark BLOB NOT NULL, -- a hash of the person's id, keyed with that daily's secret
    PRIMARY KEY (day, game, mark),
    FOREIGN KEY (day, game) REFERENCES dailies ON DELETE CASCADE
) WITHOUT ROWID;

-- The league. Sums are kept as games finish, so that no query has to read a server's history.

-- 'ranked', 'solo' or 'casual'. NULL if the game counts for nothing; with `counted` set, it was voided.
ALTER TABLE games ADD COLUMN counts_as TEXT;
ALTER TABLE placings ADD COLUMN points REAL NOT NULL DEFAULT 0;
CREATE INDEX games_by_server ON games (guild_id, game);
CREATE INDEX games_that_count ON games (guild_id, ended_at, game, counts_as) WHERE counts_as IS NOT NULL;

-- Weeks are UTC's here, so that a change of time zone rewrites nothing. Week 0 is all time.
CREATE TABLE totals (
    guild_id  INTEGER NOT NULL,
    week      INTEGER NOT NULL,
    game      TEXT NOT NULL,
    counts_as TEXT NOT NULL,
    player_id INTEGER NOT NULL,
    games     INTEGER NOT NULL,
    wins      INTEGER NOT NULL,
    points    REAL NOT NULL,
    rating    INTEGER, -- the latest, for ranked games of all time
    PRIMARY KEY (guild_id, week, game, counts_as, player_id)
) WITHOUT ROWID;

CREATE TABLE tallies (
    player_id INTEGER NOT NULL,
    game      TEXT NOT NULL,
    key       TEXT NOT NULL,
    successes INTEGER NOT NULL,
    attempts  INTEGER NOT NULL,
    PRIMARY KEY (player_id, game, key)
) WITHOUT ROWID;

-- One row for two people: player_id is the lower id.
CREATE TABLE rivalries (
    player_id INTEGER NOT NULL,
    game      TEXT NOT NULL,
    rival_id  INTEGER NOT NULL,
    ahead     INTEGER NOT NULL,
    level     INTEGER NOT NULL,
    behind    INTEGER NOT NULL,
    PRIMARY KEY (player_id, game, rival_id)
) WITHOUT ROWID;

-- All that depends on the order of games: a person's form after each one.
CREATE TABLE forms (
    player_id   INTEGER NOT NULL,
    game        TEXT NOT NULL,
    game_id     INTEGER NOT NULL,
    mu          REAL NOT NULL,
    sigma       REAL NOT NULL,
    streak      INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    rating      INTEGER, -- NULL unless this game was ranked
    PRIMARY KEY (player_id, game, game_id)
) WITHOUT ROWID;
CREATE INDEX forms_rated ON forms (player_id, game, game_id, rating) WHERE rating IS NOT NULL;

-- After a void, the forms from next_game_id on are out of date.
CREATE TABLE rebuilds (
    guild_id     INTEGER NOT NULL,
    game         TEXT NOT NULL,
    next_game_id INTEGER NOT NULL,
    voids        INTEGER NOT NULL, -- another one spoils the piece that is being worked out
    PRIMARY KEY (guild_id, game)
) WITHOUT ROWID;

CREATE TABLE weekly_posts (
    guild_id     INTEGER PRIMARY KEY,
    settled_week INTEGER NOT NULL, -- nothing is owed for it, or for any week before
    channel_id   INTEGER,          -- where the post for the week after it was last tried
    sent_at      REAL,             -- set while that post may be in the channel, unrecorded
    is_blocked   INTEGER NOT NULL  -- that channel was gone or closed
);

CREATE TABLE servers (
    guild_id   INTEGER PRIMARY KEY,
    removed_at REAL,
    is_greeted INTEGER NOT NULL
);

-- Servers whose data is on its way out. Their players have already moved to server 0.
CREATE TABLE purges (
    guild_id     INTEGER PRIMARY KEY,
    last_game_id INTEGER NOT NULL
);

-- A DM that is tidied away after its reader deleted their data must not store their id again.
CREATE TRIGGER posts_only_of_players BEFORE INSERT ON posts
WHEN NEW.user_id AND NOT EXISTS (SELECT 1 FROM players WHERE user_id = NEW.user_id)
BEGIN
    SELECT RAISE(IGNORE);
END;

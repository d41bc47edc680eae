-- Times are UTC seconds since 1970.

CREATE TABLE meta (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE preferences (
    id   INTEGER PRIMARY KEY, -- a Discord user
    json TEXT NOT NULL
);

CREATE TABLE server_settings (
    id   INTEGER PRIMARY KEY, -- a Discord server
    json TEXT NOT NULL
);

-- A person in one server. Deleting them clears user_id and name, and leaves the row to their old seats.
CREATE TABLE players (
    id       INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    user_id  INTEGER,
    name     TEXT NOT NULL,
    UNIQUE (guild_id, user_id)
);
CREATE INDEX players_by_user ON players (user_id);

-- Lobbies and running games. A game's state is the replay of its deals and moves.
CREATE TABLE tables (
    id         INTEGER PRIMARY KEY,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    parent_id  INTEGER,
    game       TEXT NOT NULL,
    rules      TEXT NOT NULL,
    clock      TEXT NOT NULL,
    level      TEXT NOT NULL,
    language   TEXT NOT NULL,
    started_at REAL,
    secret     BLOB NOT NULL,
    since      REAL NOT NULL,
    turn       INTEGER NOT NULL,
    pause      TEXT,
    pauses     INTEGER NOT NULL DEFAULT 0, -- the host's, since the last move
    seen_at    REAL NOT NULL, -- the bot was running then; any time after it may have been downtime
    damage     TEXT           -- why the table was set aside
);

CREATE TABLE seats (
    table_id     INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat         INTEGER NOT NULL,
    player_id    INTEGER, -- NULL for a computer
    language     TEXT NOT NULL,
    presence     TEXT NOT NULL,
    missed       INTEGER NOT NULL,
    votes_to_end INTEGER NOT NULL,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;

CREATE TABLE deals (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    deal     INTEGER NOT NULL,
    dealer   INTEGER NOT NULL,
    hands    TEXT NOT NULL, -- as in a record, with a comma between seats
    stock    TEXT NOT NULL,
    result   TEXT,    -- JSON, once the deal is completed
    checksum INTEGER, -- of its cards, moves and result
    PRIMARY KEY (table_id, deal)
) WITHOUT ROWID;

CREATE TABLE moves (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    deal     INTEGER NOT NULL,
    number   INTEGER NOT NULL,
    move     TEXT NOT NULL, -- as in a record: "2 play AH"
    author   TEXT NOT NULL,
    PRIMARY KEY (table_id, deal, number)
) WITHOUT ROWID;

-- The messages that show a table. They outlast its row until its end has been shown.
CREATE TABLE posts (
    table_id   INTEGER NOT NULL,
    kind       TEXT NOT NULL,
    user_id    INTEGER NOT NULL, -- 0 unless it is one person's
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    reminder   INTEGER NOT NULL, -- the last one given, so that a restart does not ping again
    PRIMARY KEY (table_id, kind, user_id)
) WITHOUT ROWID;

-- Every game that has ended, in finishing order.
CREATE TABLE games (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id   INTEGER NOT NULL UNIQUE,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    parent_id  INTEGER,
    game       TEXT NOT NULL,
    clock      TEXT NOT NULL,
    level      TEXT NOT NULL,
    language   TEXT NOT NULL,
    started_at REAL NOT NULL,
    ended_at   REAL NOT NULL,
    ending     TEXT NOT NULL,
    counted    INTEGER NOT NULL,
    ranked     INTEGER NOT NULL
);

CREATE TABLE placings (
    game_id   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat      INTEGER NOT NULL,
    player_id INTEGER, -- NULL for a computer
    total     INTEGER NOT NULL,
    place     INTEGER NOT NULL,
    quit      INTEGER NOT NULL,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
CREATE INDEX placings_by_player ON placings (player_id, game_id) WHERE player_id IS NOT NULL;

CREATE TABLE records (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    record  BLOB NOT NULL -- a game record without names, compressed with zlib
);

ALTER TABLE tables ADD COLUMN has_called INTEGER NOT NULL DEFAULT 0;

-- Who has asked to be pinged when a table in a server wants players.
CREATE TABLE call_lists (
    guild_id  INTEGER NOT NULL,
    user_id   INTEGER NOT NULL,
    is_on     INTEGER NOT NULL, -- the row outlasts a stop, so that asking again brings no early call
    called_at REAL,
    table_id  INTEGER,          -- the lobby that called them then
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;
CREATE INDEX call_lists_by_user ON call_lists (user_id);

-- A lobby's call, from before it is posted until its message says that the lobby is over.
CREATE TABLE calls (
    table_id   INTEGER PRIMARY KEY,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    parent_id  INTEGER,
    language   TEXT NOT NULL,
    made_at    REAL NOT NULL,
    is_tried   INTEGER NOT NULL DEFAULT 0,
    message_id INTEGER NOT NULL DEFAULT 0
);

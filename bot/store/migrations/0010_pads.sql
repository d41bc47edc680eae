-- A score pad. Its state is the replay of its log. Once it counts, `games` has it too, under the same id.
CREATE TABLE pads (
    id          INTEGER PRIMARY KEY,
    guild_id    INTEGER NOT NULL,
    channel_id  INTEGER NOT NULL,
    parent_id   INTEGER,
    game        TEXT NOT NULL,
    rules       TEXT NOT NULL,
    language    TEXT NOT NULL,
    scorer_id   INTEGER,          -- the Discord user who opened it; NULL once they delete their data
    rematch_of  INTEGER,
    opened_at   REAL NOT NULL,
    message_id  INTEGER NOT NULL, -- 0 until it has been shown
    log         TEXT NOT NULL,    -- JSON: every answer and every Undo, in order
    is_finished INTEGER NOT NULL,
    expires_at  REAL              -- NULL once it counts
);
CREATE INDEX pads_by_server ON pads (guild_id);
CREATE INDEX pads_by_scorer ON pads (scorer_id);
CREATE INDEX pads_by_expiry ON pads (expires_at) WHERE expires_at IS NOT NULL;

CREATE TABLE pad_seats (
    pad_id        INTEGER NOT NULL REFERENCES pads ON DELETE CASCADE,
    seat          INTEGER NOT NULL,
    user_id       INTEGER,       -- NULL unless they were mentioned
    name          TEXT NOT NULL, -- empty once it is erased
    has_confirmed INTEGER NOT NULL,
    PRIMARY KEY (pad_id, seat)
) WITHOUT ROWID;
CREATE INDEX pad_seats_by_user ON pad_seats (user_id) WHERE user_id IS NOT NULL;

-- Whether a table, and then its game, is one round of a card night.
ALTER TABLE tables ADD COLUMN is_round INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN is_round INTEGER NOT NULL DEFAULT 0;
UPDATE tables SET is_round = 1 WHERE EXISTS (SELECT 1 FROM nights WHERE instr(state, '[' || tables.id || ','));

-- Who played each card night that had a winner. It outlasts the night, for /stats and the weekly post.
CREATE TABLE night_results (
    night_id   INTEGER NOT NULL,
    player_id  INTEGER NOT NULL,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    game       TEXT NOT NULL,
    language   TEXT NOT NULL,
    ended_at   REAL NOT NULL,
    place      INTEGER NOT NULL,
    points     REAL NOT NULL,
    PRIMARY KEY (player_id, night_id)
) WITHOUT ROWID;
CREATE INDEX night_results_by_server ON night_results (guild_id, ended_at);

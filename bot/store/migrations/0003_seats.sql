ALTER TABLE tables ADD COLUMN host_seen_at REAL NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN vote_lapses_at REAL;
ALTER TABLE tables ADD COLUMN is_last_deal INTEGER NOT NULL DEFAULT 0;
UPDATE tables SET host_seen_at = since;
UPDATE tables SET vote_lapses_at = seen_at + iif(clock = 'slow', 86400, 180)
WHERE id IN (SELECT table_id FROM seats WHERE votes_to_end);

ALTER TABLE seats ADD COLUMN animal INTEGER;    -- which name a computer goes by
ALTER TABLE seats ADD COLUMN only_card INTEGER; -- the person's setting; NULL for the usual
ALTER TABLE seats ADD COLUMN is_expected INTEGER NOT NULL DEFAULT 0;

-- Who sat in a seat before its present player. The game counts for number 0.
CREATE TABLE earlier_seats (
    table_id  INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat      INTEGER NOT NULL,
    number    INTEGER NOT NULL,
    player_id INTEGER, -- NULL for a computer
    PRIMARY KEY (table_id, seat, number)
) WITHOUT ROWID;

-- Moves picked before their turn.
CREATE TABLE picks (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat     INTEGER NOT NULL,
    decision INTEGER NOT NULL,
    move     TEXT NOT NULL,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;

ALTER TABLE placings ADD COLUMN animal INTEGER;
ALTER TABLE placings ADD COLUMN guest_id INTEGER; -- the player who had the seat at the end, for fun

CREATE INDEX games_by_channel ON games (channel_id, id);

-- A game that was played with real cards has this instead of a record.
CREATE TABLE real_games (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    rules   TEXT NOT NULL,
    results TEXT NOT NULL -- JSON: each deal's result. There is no log to replay, so a new field needs a default
);

-- In such a game, a seat without a player_id is a person known only by this name. NULL once it is erased.
ALTER TABLE placings ADD COLUMN typed_name TEXT;

-- A voided game, until its channel has been told and its result there corrected.
CREATE TABLE void_notices (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    sent_at REAL -- set once the notice may be in the channel
);

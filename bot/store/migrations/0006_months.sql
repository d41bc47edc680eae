-- Months, their champions, and ratings that are right under ties.

-- A week's number, minus a month's number, or 0 for all time. Months are UTC's, as weeks are.
ALTER TABLE totals RENAME COLUMN week TO span;
INSERT INTO totals
SELECT guild_id, 1 - 12 * strftime('%Y', floor_time, 'unixepoch') - strftime('%m', floor_time, 'unixepoch'),
       game, counts_as, player_id, count(*), sum(place = 1 AND NOT quit), sum(points), NULL
FROM (SELECT *, CAST(ended_at AS INTEGER) AS floor_time FROM games WHERE counts_as IS NOT NULL)
JOIN placings ON game_id = id
WHERE player_id IS NOT NULL
GROUP BY 1, 2, 3, 4, 5;

CREATE INDEX games_on_boards ON games (guild_id, game, ended_at) WHERE counts_as != 'casual';

-- The months whose titles have been awarded, as they ran in the server's time zone then.
CREATE TABLE judged_months (
    guild_id  INTEGER NOT NULL,
    month     INTEGER NOT NULL,
    starts_at REAL NOT NULL,
    ends_at   REAL NOT NULL,
    PRIMARY KEY (guild_id, month)
) WITHOUT ROWID;

CREATE TABLE titles (
    guild_id  INTEGER NOT NULL,
    month     INTEGER NOT NULL,
    game      TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    points    REAL NOT NULL,
    PRIMARY KEY (guild_id, month, game, player_id),
    FOREIGN KEY (guild_id, month) REFERENCES judged_months ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX titles_by_player ON titles (player_id, game, month);

-- No post owes a crown for this month, or for any before. Those that ended before the last post are left be.
ALTER TABLE weekly_posts ADD COLUMN crowned_month INTEGER NOT NULL DEFAULT 0;
UPDATE weekly_posts
SET crowned_month = 12 * strftime('%Y', '0001-01-08', (7 * settled_week) || ' days')
                    + strftime('%m', '0001-01-08', (7 * settled_week) || ' days') - 2;

-- The rating model has changed, so every league is replayed from its first game.
INSERT OR REPLACE INTO rebuilds
SELECT guild_id, game, 0, 0 FROM games WHERE counts_as = 'ranked' GROUP BY guild_id, game;

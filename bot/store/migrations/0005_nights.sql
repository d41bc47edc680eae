-- A card night, from its sign-up until a week after its end. Its games are ordinary tables.
CREATE TABLE nights (
    id         INTEGER PRIMARY KEY,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    game       TEXT NOT NULL,
    rules      TEXT NOT NULL,
    language   TEXT NOT NULL,
    state      TEXT NOT NULL -- JSON: its people, rounds, deadline and the messages that it owes
);

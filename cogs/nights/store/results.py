"""Where each person came at each night. These rows name people only through `players`."""

from typing import Any, NamedTuple

from bot.calendar import Week
from bot.engine.game import Game
from bot.store.connection import Connection
from cogs.nights.model.night import Night
from cogs.nights.model.standings import standings


class NightWin(NamedTuple):
    game: Game[Any, Any]
    channel_id: int
    language: str
    player_id: int
    name: str | None


class NightPlacing(NamedTuple):
    game: Game[Any, Any]
    guild_id: int
    ended_at: float
    place: int
    players: int
    points: float


async def add(db: Connection, night: Night) -> None:
    """Takes a night that is over. It adds nothing a second time, nor after its server's purge."""
    if not await db.row(
        """SELECT 1 FROM nights WHERE id = ?1 AND NOT EXISTS (
               SELECT 1 FROM night_results
               WHERE (guild_id, ended_at, night_id) = (nights.guild_id, ?2, ?1))""",
        (night.id, night.seen_at),
    ):
        return
    about = (*night.place[:2], night.setup.game.name, night.setup.language, night.seen_at)
    for place, entrant, points in standings(night):
        # Somebody who has deleted their data keeps their place, under no name.
        known = (entrant.user_id, entrant.name) if entrant.user_id > 0 else (None, "")
        player_id = await db.value(
            """INSERT INTO players (guild_id, user_id, name) VALUES (?, ?, ?)
               ON CONFLICT (guild_id, user_id) DO UPDATE SET name = name RETURNING id""",
            (night.place.guild_id, *known),
        )
        await db.run(
            "INSERT INTO night_results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (night.id, player_id, *about, place, points),
        )


async def time_to_post(db: Connection, guild_id: int, first: float, due_before: float) -> float | None:
    """From `first` on, returns the latest end of a night that is due, or else the earliest to come."""
    nights = "FROM night_results WHERE guild_id = ?1 AND ended_at >= ?2"
    ended_at: float | None = await db.value(
        f"""SELECT coalesce((SELECT max(ended_at) {nights} AND ended_at < ?3),
                            (SELECT min(ended_at) {nights}))""",
        (guild_id, first, due_before),
    )
    return ended_at


async def wins_in(db: Connection, guild_id: int, week: Week) -> list[NightWin]:
    rows = await db.rows(
        """SELECT game, channel_id, language, player_id, iif(user_id IS NULL, NULL, name)
           FROM night_results JOIN players ON players.id = player_id
           WHERE night_results.guild_id = ? AND ended_at >= ? AND ended_at < ? AND place = 1
           ORDER BY ended_at, player_id""",
        (guild_id, week.start, week.end),
    )
    return [NightWin(db.games[game], *rest) for game, *rest in rows]


async def of_person(db: Connection, user_id: int, guild_id: int | None = None) -> list[NightPlacing]:
    """Returns their nights, the oldest first. Without `guild_id`, those of every server."""
    rows = await db.rows(
        """SELECT game, own.guild_id, ended_at, place,
                  (SELECT count(*) FROM night_results
                   WHERE (guild_id, ended_at, night_id) = (own.guild_id, own.ended_at, own.night_id)),
                  points
           FROM players JOIN night_results AS own ON player_id = players.id
           WHERE user_id = ?1 AND (?2 IS NULL OR players.guild_id = ?2) ORDER BY ended_at""",
        (user_id, guild_id),
    )
    return [NightPlacing(db.games[game], *rest) for game, *rest in rows]

"""One person's statistics in one server."""

from bot.engine.game import Tally
from bot.store.connection import Connection
from bot.tables.results import CountsAs
from cogs.league.model.boards import Career, Rivalry
from cogs.league.store import ratings, titles
from cogs.league.store.leaderboards import player_id
from cogs.league.store.totals import ALL_TIME

RATINGS_CHARTED = 200


async def careers(db: Connection, guild_id: int, user_id: int, asker_id: int) -> list[Career]:
    """Returns a career for each game that they have played."""
    player, asker = await player_id(db, guild_id, user_id), await player_id(db, guild_id, asker_id)
    found = [await _career(db, guild_id, game, player, asker) for game in db.games] if player else []
    return [career for career in found if career]


async def _career(db: Connection, guild_id: int, game: str, player: int, asker: int | None) -> Career | None:
    rating = (await ratings.before(db, game, [player])).get(player)
    if rating is None:
        return None
    query = """SELECT games, wins FROM totals
               WHERE guild_id = ? AND span = ? AND game = ? AND counts_as = ? AND player_id = ?"""
    totals = {
        kind: await db.row(query, (guild_id, ALL_TIME, game, kind, player)) or (0, 0) for kind in CountsAs
    }
    charted = await db.rows(
        """SELECT rating FROM forms INDEXED BY forms_rated
           WHERE player_id = ? AND game = ? AND rating IS NOT NULL ORDER BY game_id DESC LIMIT ?""",
        (player, game, RATINGS_CHARTED),
    )
    tallies = await db.rows(
        "SELECT key, successes, attempts FROM tallies WHERE player_id = ? AND game = ? AND attempts > 0",
        (player, game),
    )
    return Career(
        db.games[game],
        games=sum(games for games, _ in totals.values()),
        wins=sum(wins for _, wins in totals.values()),
        ranked_games=totals[CountsAs.RANKED][0],
        short_games=totals[CountsAs.CASUAL][0],
        solo_games=totals[CountsAs.SOLO][0],
        solo_wins=totals[CountsAs.SOLO][1],
        streak=rating.streak,
        best_streak=rating.best_streak,
        ratings=[rating for (rating,) in reversed(charted)],
        tallies={key: Tally(successes, attempts) for key, successes, attempts in tallies},
        rivalry=await _rivalry(db, game, asker, player) if asker else None,
        titles=await titles.held_by(db, player, game),
        is_rebuilding=await ratings.is_rebuilding(db, guild_id, game),
    )


async def _rivalry(db: Connection, game: str, asker: int, player: int) -> Rivalry | None:
    row = await db.row(
        "SELECT ahead, level, behind FROM rivalries WHERE player_id = ? AND game = ? AND rival_id = ?",
        (min(asker, player), game, max(asker, player)),
    )
    if row is None or not any(row):
        return None
    return Rivalry(*row) if asker < player else Rivalry(*reversed(row))

"""One person's statistics in one server."""

from sqlite3 import Connection

from bot.games.game import Tally
from bot.games.registry import GAMES
from bot.standings.boards import Career, Rivalry
from bot.standings.results import CountsAs
from bot.store import forms
from bot.store.leaderboards import player_id

RATINGS_CHARTED = 200


def careers(db: Connection, guild_id: int, user_id: int, asker_id: int) -> list[Career]:
    """One for each game that they have played."""
    player, asker = player_id(db, guild_id, user_id), player_id(db, guild_id, asker_id)
    found = [_career(db, guild_id, game, player, asker) for game in GAMES] if player else []
    return [career for career in found if career]


def _career(db: Connection, guild_id: int, game: str, player: int, asker: int | None) -> Career | None:
    form = forms.before(db, game, [player]).get(player)
    if form is None:
        return None
    query = """SELECT games, wins FROM totals
               WHERE guild_id = ? AND week = ? AND game = ? AND counts_as = ? AND player_id = ?"""
    totals = {
        kind: db.execute(query, (guild_id, forms.ALL_TIME, game, kind, player)).fetchone() or (0, 0)
        for kind in CountsAs
    }
    ratings = db.execute(
        """SELECT rating FROM forms INDEXED BY forms_rated
           WHERE player_id = ? AND game = ? AND rating IS NOT NULL ORDER BY game_id DESC LIMIT ?""",
        (player, game, RATINGS_CHARTED),
    ).fetchall()
    tallies = db.execute(
        "SELECT key, successes, attempts FROM tallies WHERE player_id = ? AND game = ? AND attempts > 0",
        (player, game),
    )
    return Career(
        game,
        games=sum(games for games, _ in totals.values()),
        wins=sum(wins for _, wins in totals.values()),
        ranked_games=totals[CountsAs.RANKED][0],
        solo_games=totals[CountsAs.SOLO][0],
        solo_wins=totals[CountsAs.SOLO][1],
        streak=form.streak,
        best_streak=form.best_streak,
        ratings=[rating for (rating,) in reversed(ratings)],
        tallies={key: Tally(successes, attempts) for key, successes, attempts in tallies},
        rivalry=_rivalry(db, game, asker, player) if asker else None,
    )


def _rivalry(db: Connection, game: str, asker: int, player: int) -> Rivalry | None:
    row = db.execute(
        "SELECT ahead, level, behind FROM rivalries WHERE player_id = ? AND game = ? AND rival_id = ?",
        (min(asker, player), game, max(asker, player)),
    ).fetchone()
    if row is None or not any(row):
        return None
    return Rivalry(*row) if asker < player else Rivalry(*reversed(row))

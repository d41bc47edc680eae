"""The daily's messages, as `adut doctor` tries them."""

from datetime import UTC

from bot.engine.computer import Level, choose
from bot.engine.daily import deals_of
from bot.engine.game import Games
from bot.screens.samples import SAMPLE_NAMES, SAMPLE_RANKING, SAMPLE_WEEK, Samples
from bot.tables.table import Place
from bot.text.language import translator
from cogs.daily.model.attempt import Attempt, Daily
from cogs.daily.model.boards import Best, Day
from cogs.daily.screens.reminder import reminder_post
from cogs.daily.screens.result import share_line
from cogs.daily.service.playing import DailyResult


def samples(games: Games, place: Place, own_id: int) -> Samples:
    t, game, day = translator(), next(iter(games.values())), Day(SAMPLE_WEEK.monday.toordinal(), UTC)
    attempt = Attempt.begin(Daily(game, day.number, deals_of(game), b"sample"))
    while not attempt.finished:
        attempt = attempt.apply(choose(attempt.view, Level.NORMAL, 0))
    yield (
        "a shared daily result",
        share_line(t, SAMPLE_NAMES[0], DailyResult(attempt, attempt.scores, 1, None, day, [])),
    )
    yield "the daily's reminder", reminder_post(t, games, day, day.before, [Best(game, SAMPLE_RANKING)])

"""The weekly post's messages, as `adut doctor` tries them."""

from bot.engine.game import Games
from bot.screens.pictures.podium import podium
from bot.screens.samples import SAMPLE_RANKING, SAMPLE_WEEK, Samples
from bot.store.rankings import Ranking
from bot.tables.table import Place
from bot.text.language import translator
from cogs.weekly.model import GameWeek, WeekReport
from cogs.weekly.screens.post import podium_words, weekly_post


def samples(games: Games, place: Place, own_id: int) -> Samples:
    t, played = translator(), GameWeek(next(iter(games.values())), SAMPLE_RANKING, Ranking([], [], 0), {})
    png = podium(*podium_words(t, SAMPLE_WEEK, played))
    yield (
        "a weekly post with its podium",
        weekly_post(t, WeekReport(SAMPLE_WEEK, 3, [], t.language, [played], None), png),
    )

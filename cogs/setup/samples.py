"""The greeting, as `adut doctor` tries it."""

from bot.engine.game import Games
from bot.screens.samples import Samples
from bot.tables.table import Place
from bot.text.language import translator
from cogs.setup.screens.hello import hello


def samples(games: Games, place: Place, own_id: int) -> Samples:
    yield "the greeting", hello(translator(), games)

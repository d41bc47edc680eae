"""The games there are, by the name that records and the database use."""

from typing import Any

from bot.games.game import Game
from bot.games.raub.game import RAUB
from bot.games.rikiki.game import RIKIKI

GAMES: dict[str, Game[Any, Any]] = {game.name: game for game in (RAUB, RIKIKI)}

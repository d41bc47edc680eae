"""Each game's part of the layouts."""

from typing import Any

from bot.ui.games.base import GameLayout
from bot.ui.games.raub import RaubLayout
from bot.ui.games.rikiki import RikikiLayout

LAYOUTS: dict[str, GameLayout[Any, Any]] = {"raub": RaubLayout(), "rikiki": RikikiLayout()}

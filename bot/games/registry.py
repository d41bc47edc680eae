"""The games there are, by the name that records and the database use."""

from bot.engine.game import Games
from bot.games.ninety_nine.game import NINETY_NINE
from bot.games.raub.game import RAUB
from bot.games.rikiki.game import RIKIKI

GAMES: Games = {game.name: game for game in (RAUB, RIKIKI, NINETY_NINE)}

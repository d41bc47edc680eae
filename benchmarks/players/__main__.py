"""python -m benchmarks.players [GAME]"""

import argparse
from importlib import import_module

from bot.games.registry import GAMES

parser = argparse.ArgumentParser(description="Measures the computer players and prints Markdown tables.")
parser.add_argument("game", nargs="?", choices=GAMES, help="all, if left out")
game = parser.parse_args().game
for name in [game] if game else GAMES:
    import_module(f"benchmarks.players.{name}").main()

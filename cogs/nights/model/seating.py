"""Who sits with whom."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, product
from typing import Any

from bot.engine.game import Game
from cogs.nights.model.terms import table_size

# Meeting somebody again is worse than two people each sitting one table from where their points put them.
_COST_OF_A_REPEAT = 3
_FURTHEST_SWAP = 2


def table_sizes(game: Game[Any, Any], people: int) -> list[int]:
    """Returns how many people sit at each table.

    A larger table is better than a computer, if the game has one.
    """
    tables = math.ceil(people / table_size(game))
    while tables > 1 and people // tables < game.players[0] and people <= (tables - 1) * game.players[-1]:
        tables -= 1
    return [people // tables + (at < people % tables) for at in range(tables)]


def seat(ranked: Sequence[int], sizes: Sequence[int], earlier: Iterable[Sequence[int]]) -> list[list[int]]:
    """Fills the tables down the standings, then swaps neighbours for as long as that spares repeats."""
    met = Counter(frozenset(pair) for table in earlier for pair in combinations(table, 2))
    home = dict(zip(ranked, (at for at, size in enumerate(sizes) for _ in range(size)), strict=True))
    tables = [[person for person in ranked if home[person] == at] for at in range(len(sizes))]

    def cost(person: int, at: int, instead_of: int) -> int:
        repeats = sum(met[frozenset((person, other))] for other in tables[at] if other != instead_of)
        return _COST_OF_A_REPEAT * repeats + abs(at - home[person])

    neighbours = [pair for pair in combinations(range(len(sizes)), 2) if pair[1] - pair[0] <= _FURTHEST_SWAP]
    has_improved = bool(met)
    while has_improved:
        has_improved = False
        for upper, lower in neighbours:
            # The last of the upper table is the first to go down.
            for i, j in product(reversed(range(sizes[upper])), range(sizes[lower])):
                one, other = tables[upper][i], tables[lower][j]
                staying = cost(one, upper, one) + cost(other, lower, other)
                if cost(one, lower, other) + cost(other, upper, one) < staying:
                    tables[upper][i], tables[lower][j], has_improved = other, one, True
    return tables

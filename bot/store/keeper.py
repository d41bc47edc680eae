"""How a feature answers for what it stores."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from bot.engine.game import Tally

if TYPE_CHECKING:
    from bot.store.connection import Connection
    from bot.store.database import Database


class Keeper:
    """Answers for what one feature stores. The core calls every keeper, and so needs no list of tables.

    A feature's `keeper.py` has one as `KEEPER`. It needs no running bot, so a restore can erase people too.
    """

    async def count_game(self, db: Connection, game_id: int, tallies: Sequence[Mapping[str, Tally]]) -> None:
        """Takes note of a game that counts, in the transaction that ends it. The tallies go by seat."""

    async def last_played(self, db: Connection, user_id: int) -> tuple[float, int] | None:
        """Returns when and in which server a person last played something of its own."""
        return None

    async def export(self, database: Database, user_id: int) -> dict[str, object]:
        """Returns its keys of a person's export. It may read in pieces, so that no other read waits long."""
        return {}

    async def people(self, db: Connection) -> set[int]:
        """Returns the Discord ids that it holds itself, rather than through `players`."""
        return set()

    async def erase(self, db: Connection, user_id: int, now: float) -> None:
        """Removes all that leads back to a person, and leaves everyone else's standing as it is."""

    async def forget_server(self, db: Connection, guild_id: int) -> None:
        """Deletes those of a server's rows that are few enough to go at once."""

    async def purge_piece(self, db: Connection) -> bool:
        """Deletes some of the many rows that purged servers have left. Returns whether it found any."""
        return False

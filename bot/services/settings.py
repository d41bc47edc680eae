"""What people and servers have chosen. Every tap needs these, so all are kept in memory too."""

from collections.abc import Awaitable, Callable
from typing import Generic

from bot.store import settings
from bot.store.database import Database
from bot.store.settings import ModelT, Owners


class SavedSettings(Generic[ModelT]):
    def __init__(self, database: Database, owners: Owners, model: type[ModelT]) -> None:
        self._database = database
        self._owners = owners
        self._model = model
        self._default = model()
        self._known: dict[int, ModelT] = {}
        self.watchers: list[Callable[[int], Awaitable[None]]] = []
        """Each is given the owner of a change, once that is stored."""

    async def load(self) -> None:
        self._known = await self._database.read(settings.load_all, self._owners, self._model)

    def of(self, owner: int) -> ModelT:
        return self._known.get(owner, self._default)

    async def change(self, owner: int, **changes: object) -> ModelT:
        changed = await self._database.write(settings.change, self._owners, self._model, owner, changes)
        self._known[owner] = changed
        for watcher in self.watchers:
            await watcher(owner)
        return changed

    def forget(self, owner: int) -> None:
        """Drops an owner's settings from memory. Call it once their row has been erased."""
        self._known.pop(owner, None)

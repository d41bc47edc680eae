"""People's preferences and servers' settings. Every tap needs them, so all are kept in memory too."""

from sqlite3 import Connection
from typing import Generic, Literal, TypeVar

from pydantic import BaseModel

from bot.store.database import Database

ModelT = TypeVar("ModelT", bound=BaseModel)


class ChoiceStore(Generic[ModelT]):
    def __init__(
        self, database: Database, table: Literal["preferences", "server_settings"], model: type[ModelT]
    ) -> None:
        self._database = database
        self._table = table
        self._model = model
        self._default = model()
        self._known: dict[int, ModelT] = {}

    async def load(self) -> None:
        rows = await self._database.read(
            lambda db: db.execute(f"SELECT id, json FROM {self._table}").fetchall()
        )
        self._known = {owner: self._model.model_validate_json(text) for owner, text in rows}

    def of(self, owner: int) -> ModelT:
        return self._known.get(owner, self._default)

    async def change(self, owner: int, **changes: object) -> ModelT:
        self._known[owner] = changed = await self._database.write(self._change, owner, changes)
        return changed

    async def forget(self, owner: int) -> None:
        await self._database.write(
            lambda db: db.execute(f"DELETE FROM {self._table} WHERE id = ?", (owner,)).rowcount
        )
        self._known.pop(owner, None)

    def _change(self, db: Connection, owner: int, changes: dict[str, object]) -> ModelT:
        # From the stored row rather than from memory, so that two changes at once both hold.
        row = db.execute(f"SELECT json FROM {self._table} WHERE id = ?", (owner,)).fetchone()
        stored = self._model.model_validate_json(row[0]) if row else self._default
        changed = self._model.model_validate({**stored.model_dump(), **changes})
        text = changed.model_dump_json(exclude_defaults=True)
        db.execute(f"INSERT OR REPLACE INTO {self._table} VALUES (?, ?)", (owner, text))
        return changed

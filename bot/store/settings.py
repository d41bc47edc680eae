"""People's preferences and servers' settings, each as one JSON object."""

from typing import Literal, TypeVar

from pydantic import BaseModel

from bot.store.connection import Connection

ModelT = TypeVar("ModelT", bound=BaseModel)
Owners = Literal["preferences", "server_settings"]


async def load_all(db: Connection, owners: Owners, model: type[ModelT]) -> dict[int, ModelT]:
    rows = await db.rows(f"SELECT id, json FROM {owners}")
    return {owner: model.model_validate_json(text) for owner, text in rows}


async def change(
    db: Connection, owners: Owners, model: type[ModelT], owner: int, changes: dict[str, object]
) -> ModelT:
    """Applies the changes to the stored row, so that two changes at once both hold."""
    text = await db.value(f"SELECT json FROM {owners} WHERE id = ?", (owner,))
    changed = model.model_validate(model.model_validate_json(text or "{}").model_dump() | changes)
    text = changed.model_dump_json(exclude_defaults=True)
    await db.run(f"INSERT OR REPLACE INTO {owners} VALUES (?, ?)", (owner, text))
    return changed

"""Card nights. One is always read and written whole, so it is one row."""

from pydantic import TypeAdapter

from bot.store.connection import Connection
from bot.tables.table import Place, Setup
from cogs.nights.model.night import Night, Outcome, State
from cogs.nights.store import results

_STATE = TypeAdapter(State)


async def add(db: Connection, night: Night) -> None:
    setup = night.setup
    chosen = (setup.game.name, setup.rules.model_dump_json(), setup.language)
    await db.run(
        "INSERT INTO nights VALUES (?, ?, ?, ?, ?, ?, ?)",
        (night.id, *night.place[:2], *chosen, _state(night)),
    )


async def save(db: Connection, night: Night, following: Night | None) -> None:
    """Next week's night is made in the transaction that ends this one, and so exactly once."""
    db.queue("UPDATE nights SET state = ? WHERE id = ?", (_state(night), night.id))
    if night.outcome is Outcome.PLAYED:
        await results.add(db, night)
    if following:
        await add(db, following)


async def remove(db: Connection, night_id: int) -> None:
    await db.run("DELETE FROM nights WHERE id = ?", (night_id,))


async def load_all(db: Connection, containing: str = "") -> tuple[list[Night], list[int]]:
    """Returns the nights that load, and the ids of the others."""
    nights, damaged = [], []
    query = "SELECT id, guild_id, channel_id, game, rules, language, state FROM nights WHERE instr(state, ?)"
    for night_id, guild_id, channel_id, name, rules, language, state in await db.rows(query, (containing,)):
        try:
            game = db.games[name]
            setup = Setup(game, game.rules_model.model_validate_json(rules), language=language)
            fields = vars(_STATE.validate_json(state))
        except (KeyError, ValueError):
            damaged.append(night_id)
        else:
            nights.append(Night(id=night_id, place=Place(guild_id, channel_id), setup=setup, **fields))
    return nights, damaged


def _state(night: Night) -> str:
    return _STATE.dump_json(night).decode()

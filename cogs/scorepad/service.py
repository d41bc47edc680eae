"""What people can ask of score pads. Each change reads, checks and writes in one transaction."""

import contextlib
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.clock import Clock, Work
from bot.services.alarm import Alarm
from bot.store.connection import Connection
from bot.store.database import Database, StoreUnavailable
from bot.tables.table import Place, Seat, Setup
from bot.text.language import N_
from bot.text.refusals import Offer, Refusal
from cogs.scorepad import store
from cogs.scorepad.model.pad import KEPT_DAYS, UNFINISHED_A_PERSON, Pad, confirm, enter, expiry

OWN_PADS = Offer(N_("My score pads"), "pad_list")


@dataclass
class Pads:
    _database: Database
    _clock: Clock
    _alarm: Alarm
    _on_result: Sequence[Callable[[int], Work]]

    async def start(self) -> None:
        self._watch_expiry(at=0)

    async def find(self, pad_id: int) -> Pad | None:
        return await self._database.read(store.load, pad_id)

    async def get(self, pad_id: int) -> Pad:
        return await self._database.read(_existing, pad_id)

    async def unfinished(self, guild_id: int, scorer_id: int) -> list[Pad]:
        return await self._database.read(store.unfinished, guild_id, scorer_id)

    async def open_for(self, guild_id: int, user_id: int) -> list[Pad]:
        return await self._database.read(store.open_for, guild_id, user_id)

    async def open(self, place: Place, setup: Setup, seats: tuple[Seat, ...], scorer_id: int) -> Pad:
        now = self._clock.now()
        pad = await self._database.write(
            _add, Pad(_new_id(), place, setup, seats, scorer_id, now, expiry(now))
        )
        self._watch_expiry(expiry(now))
        return pad

    async def rematch(self, pad_id: int, user_id: int) -> Pad:
        """Returns a new pad with the same people and rules, or the unfinished one of an earlier tap."""
        now = self._clock.now()

        async def open_once(db: Connection) -> Pad:
            # It is read here, so that no name comes back from a deletion made a moment ago.
            old = await _existing(db, pad_id)
            old.require_user(user_id)
            scorer_id = old.scorer_id or user_id
            for other in await store.unfinished(db, old.place.guild_id, scorer_id):
                if other.rematch_of == pad_id:
                    return other
            return await _add(
                db, Pad(_new_id(), old.place, old.setup, old.seats, scorer_id, now, expiry(now), pad_id)
            )

        pad = await self._database.write(open_once)
        self._watch_expiry(expiry(now))
        return pad

    async def enter(self, pad_id: int, message_id: int, user_id: int, step: int, entry: str) -> Pad:
        return await self._change(pad_id, message_id, lambda pad, now: enter(pad, now, user_id, step, entry))

    async def confirm(self, pad_id: int, message_id: int, person: Seat, step: int) -> Pad:
        pad = await self._change(pad_id, message_id, lambda pad, now: confirm(pad, now, person, step))
        if pad.counted and not pad.place.is_dm:
            for listener in self._on_result:
                self._clock.spawn(listener(pad.place.guild_id))
        return pad

    async def discard(self, pad_id: int, user_id: int) -> Pad:
        async def delete(db: Connection) -> Pad:
            pad = await _existing(db, pad_id)
            if pad.scorer_id != user_id or pad.is_finished:
                raise Refusal(N_("Only an unfinished score pad of your own can be discarded."))
            await store.delete(db, pad_id)
            return pad

        return await self._database.write(delete)

    async def note_message(self, pad_id: int, message_id: int) -> None:
        # The next tap on that message notes it too.
        with contextlib.suppress(StoreUnavailable):
            await self._database.write(store.note_message, pad_id, message_id)

    async def _change(self, pad_id: int, message_id: int, change: Callable[[Pad, float], Pad]) -> Pad:
        async def apply(db: Connection) -> Pad:
            before = await _existing(db, pad_id)
            after = change(before, self._clock.now())
            if after is not before:
                after = replace(after, message_id=message_id)
                await store.save(db, before, after)
            return after

        return await self._database.write(apply)

    def _watch_expiry(self, at: float) -> None:
        self._alarm.set("The deletion of abandoned score pads", self._delete_expired, at)

    async def _delete_expired(self) -> float | None:
        soonest, now = await self._database.read(store.next_expiry), self._clock.now()
        if soonest and soonest <= now:
            await self._database.write(store.delete_expired, now)
        return soonest


def _new_id() -> int:
    """It is drawn as a table's id is, since `games` holds both kinds."""
    return secrets.randbelow(2**62) + 1


async def _existing(db: Connection, pad_id: int) -> Pad:
    if pad := await store.load(db, pad_id):
        return pad
    raise Refusal(
        N_(
            "This score pad is gone: it was discarded, or left alone for {days} days. "
            "Open another with /scorepad."
        ),
        days=KEPT_DAYS,
    )


async def _add(db: Connection, pad: Pad) -> Pad:
    if len(await store.unfinished(db, pad.place.guild_id, pad.scorer_id)) >= UNFINISHED_A_PERSON:
        raise Refusal(
            N_("One person can keep {limit} unfinished score pads here. Finish or discard one first."),
            limit=UNFINISHED_A_PERSON,
        ).offering(OWN_PADS)
    await store.add(db, pad)
    return pad

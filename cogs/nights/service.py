"""The one path by which a card night changes: lock, check, commit, and only then remember and tell."""

import asyncio
import logging
import secrets
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Concatenate, NamedTuple, ParamSpec

from bot.clock import Clock
from bot.engine.game import Game
from bot.preferences import ServerSettings
from bot.services.settings import SavedSettings
from bot.store.database import Database
from bot.tables.table import Place, Setup
from bot.text.language import N_
from bot.text.refusals import Refusal
from cogs.nights.model import course, people, series, when
from cogs.nights.model.night import Night
from cogs.nights.model.terms import short_rules
from cogs.nights.store import nights as store

log = logging.getLogger(__name__)

P = ParamSpec("P")
Change = Callable[Concatenate[Night, float, P], Night]
Watcher = Callable[[Night], None]

NIGHTS_A_SERVER = 20
NIGHTS_AN_ORGANISER = 7


class Wish(NamedTuple):
    """Holds what /night was asked for."""

    game: Game[Any, Any]
    when: str
    rounds: int
    preset: str | None
    role_id: int
    is_weekly: bool


@dataclass
class Nights:
    _database: Database
    _clock: Clock
    _servers: SavedSettings[ServerSettings]
    _nights: dict[int, Night] = field(default_factory=dict)
    _locks: defaultdict[int, asyncio.Lock] = field(default_factory=lambda: defaultdict(asyncio.Lock))
    _watchers: list[Watcher] = field(default_factory=list)

    def watch(self, watcher: Watcher) -> None:
        """The watcher hears of each committed change, and must not wait for anything."""
        self._watchers.append(watcher)

    async def load(self) -> None:
        nights, damaged = await self._database.read(store.load_all)
        self._nights = {night.id: night for night in nights}
        for night_id in damaged:
            # Left in place, it would hold names that no deletion reaches.
            log.error("Night %x is damaged and has been dropped", night_id)
            await self._database.write(store.remove, night_id)

    def all(self) -> list[Night]:
        return list(self._nights.values())

    def find(self, night_id: int) -> Night | None:
        return self._nights.get(night_id)

    def get(self, night_id: int) -> Night:
        if night_id not in self._nights:
            raise Refusal(people.OVER)
        return self._nights[night_id]

    def read_time(self, typed: str, guild_id: int, language: str) -> float:
        zone = self._servers.of(guild_id).zone
        return when.read_time(typed, self._clock.now(), zone, language)

    def readings(self, typed: str, guild_id: int, language: str) -> list[datetime]:
        zone = self._servers.of(guild_id).zone
        times = when.readings(typed, self._clock.now(), zone, language)
        return [datetime.fromtimestamp(at, zone) for at in times]

    async def plan(self, place: Place, organiser_id: int, language: str, wish: Wish) -> Night:
        starts_at = self.read_time(wish.when, place.guild_id, language)
        self._check_room(place.guild_id, organiser_id)
        server, game, now = self._servers.of(place.guild_id), wish.game, self._clock.now()
        house = server.rules_for(game)
        rules = house.changed(game.presets[wish.preset].changes) if wish.preset else short_rules(game, house)
        night = Night(
            id=secrets.randbelow(2**62) + 1,
            place=place,
            setup=Setup(game, rules, language=server.language or language),
            organiser_id=organiser_id,
            starts_at=starts_at,
            deadline=starts_at,
            zone=server.time_zone,
            rounds_planned=wish.rounds,
            weekly=series.every_week(starts_at, server.time_zone) if wish.is_weekly else None,
            role_id=wish.role_id,
            role_due_at=now if wish.role_id else None,
        )
        night = course.planned_for(night, now, starts_at)
        await self._database.write(store.add, night)
        # Nobody is told yet: its organiser's answer is its message.
        self._nights[night.id] = night
        return night

    async def change(self, night_id: int, change: Change[P], /, *args: P.args, **kwargs: P.kwargs) -> Night:
        async with self._locks[self.get(night_id).id]:
            before, now = self.get(night_id), self._clock.now()
            after = change(before, now, *args, **kwargs)
            if after is before:
                return before
            following = course.next_week(after, now) if after.outcome and not before.outcome else None
            await self._database.write(store.save, after, following)
            for night in filter(None, (after, following)):
                self._nights[night.id] = night
                for watcher in self._watchers:
                    watcher(night)
        return after

    async def note_message(self, night_id: int, message_id: int, is_end_shown: bool) -> None:
        await self.change(
            night_id, lambda night, _: replace(night, message_id=message_id, is_end_shown=is_end_shown)
        )

    async def abandon(self, is_gone: Callable[[Place], bool]) -> None:
        for night in self.all():
            if is_gone(night.place):
                await self.change(night.id, course.abandon)

    async def remove(self, night_id: int) -> None:
        async with self._locks[night_id]:
            await self._database.write(store.remove, night_id)
            del self._nights[night_id], self._locks[night_id]

    async def forget(self, user_id: int) -> None:
        while nights := [night for night in self.all() if user_id in night.user_ids]:
            await self.change(nights[0].id, people.forget, user_id)

    def _check_room(self, guild_id: int, organiser_id: int) -> None:
        coming = [night for night in self.all() if night.place.guild_id == guild_id and not night.outcome]
        if sum(night.organiser_id == organiser_id for night in coming) >= NIGHTS_AN_ORGANISER:
            raise Refusal(
                N_("You have reached the limit of planned nights ({limit}). Cancel one first."),
                limit=NIGHTS_AN_ORGANISER,
            )
        if len(coming) >= NIGHTS_A_SERVER:
            raise Refusal(
                N_("This server has reached its limit of planned nights ({limit}). Cancel one first."),
                limit=NIGHTS_A_SERVER,
            )

"""People who play the daily, and the comparison of their attempts with their taps."""

import random
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from datetime import UTC

from bot.engine.notation import parse_move
from bot.store.connection import Connection
from cogs.daily.model.attempt import SEAT, Attempt
from cogs.daily.model.boards import Day
from cogs.daily.screens.taps import game_and_choice
from cogs.daily.store import attempts as daily
from tests.soak.people import NAMES, Person
from tests.soak.witness import Tapped, Witness


def is_over(day: int) -> bool:
    """A soak may run far past midnight, and an attempt that was under way then can never be finished."""
    return time.time() >= Day(day, UTC).deadline


class DailyQueue:
    """One person after another plays a game's daily, in a server and in a DM by turns."""

    def __init__(self, world: Witness, guild_id: int, game: str, rng: random.Random) -> None:
        self._world = world
        self._guild_id = guild_id
        self._game = game
        self._random = rng
        self._channel_id = world.add_channel(guild_id, f"daily-{game}")
        self._come = 0
        self._person = self._next_person()

    def open(self) -> bool:
        if self._person.newest("daily_refresh"):
            return True
        self._person.command("daily", game=self._game)
        return False

    def act(self, is_winding_down: bool) -> None:
        if not self.open() or not (panel := self._person.newest("daily_refresh")):
            return
        has_played = not is_over(panel.doing("daily_refresh")[0].target) and self._person.decide(panel)
        if not has_played and not is_winding_down:
            self._person = self._next_person()

    def _next_person(self) -> Person:
        self._come += 1
        user_id = self._world.add_person(self._guild_id, NAMES[0])
        channel_id = self._channel_id if self._come % 2 else self._world.dm_of(user_id)
        return Person(self._world, self._random, user_id, NAMES[0], channel_id)


async def audit_dailies(db: Connection, taps: list[Tapped]) -> AsyncIterator[str]:
    by_attempt = defaultdict(list)
    for one in taps:
        if one.tap.action == "daily_move":
            by_attempt[one.user_id, one.tap.target, game_and_choice(one.tap)[0]].append(one)
    totals = {
        tuple(key): total
        for *key, total in await db.rows("SELECT user_id, day, game, total FROM daily_attempts")
    }
    for key in by_attempt.keys() | totals.keys():
        attempt = await daily.attempt(db, *key)
        if attempt is None or not (attempt.finished or is_over(attempt.daily.day)):
            yield f"the daily {key} is missing or unfinished"
            continue
        if totals[key] != (sum(attempt.scores) if attempt.finished else None):
            yield f"the daily {key} is added up wrongly"
        for problem in _check_moves(attempt, by_attempt[key]):
            yield f"the daily {key}: {problem}"
    for key in await db.rows(
        """SELECT user_id, day, game FROM daily_entries AS entry JOIN daily_attempts AS attempt
           USING (user_id, day, game) WHERE entry.total IS NOT attempt.total"""
    ):
        yield f"the board differs from the daily {key}"


def _check_moves(attempt: Attempt, taps: list[Tapped]) -> Iterator[str]:
    made, tried, acknowledged = dict(_choices(attempt)), defaultdict(set), defaultdict(list)
    for one in taps:
        move = str(parse_move(attempt.daily.game, game_and_choice(one.tap)[1]))
        tried[one.tap.number].add(move)
        if one.is_acknowledged:
            acknowledged[one.tap.number].append(move)
    for number, moves in acknowledged.items():
        if moves != [made.get(number)]:
            yield f"{number} was acknowledged as {moves}, but the log has {made.get(number)}"
    for number, move in made.items():
        if move not in tried[number]:
            yield f"the log has {move} for {number}, which nobody tapped"


def _choices(attempt: Attempt) -> Iterator[tuple[int, str]]:
    """The person's, each with its place in the whole log."""
    number = 0
    for index, moves in enumerate(attempt.log):
        match = attempt.daily.replay(index)
        for seat, move in moves:
            if seat == SEAT and len(match.legal(SEAT)) > 1:
                yield number, str(move)
            match, number = match.apply(seat, move), number + 1

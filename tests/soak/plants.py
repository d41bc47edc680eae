"""Faults that the nursery can patch into the bot, to show that the soak notices them."""

import asyncio
import itertools
import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import discord.abc

from bot.delivery.api import Api
from bot.delivery.reception import Reception
from bot.delivery.request import Request
from bot.screens.layout import Layout, taps_in
from bot.store import tables
from bot.store.database import Database
from cogs.calls import store as calls
from cogs.nights.model.night import Night, Seating
from cogs.nights.store import nights
from cogs.scorepad import service as pads


def _wrap(owner: object, name: str, wrapper: Callable[..., Any]) -> None:
    """`wrapper` gets the real function before the arguments."""
    real = getattr(owner, name)
    setattr(owner, name, lambda *args, **kwargs: wrapper(real, *args, **kwargs))


def _answer_before_the_commit() -> None:
    under_way = set()

    async def write(real: Any, database: Database, query: Any, *args: Any, **kwargs: Any) -> Any:
        writing = asyncio.create_task(real(database, query, *args, **kwargs))
        under_way.add(writing)
        return None if query is tables.save else await writing

    _wrap(Database, "write", write)


def _leave_a_quarter_unanswered() -> None:
    count = itertools.count(1)

    async def serve(real: Any, *args: Any) -> None:
        if next(count) % 4:
            await real(*args)

    _wrap(Reception, "serve", serve)


def _send_hands_publicly() -> None:
    def stays_private(layout: Layout, private: bool) -> bool:
        return private and all(tap.action != "refresh" for tap in taps_in(layout.components))

    def send(real: Any, request: Request, layout: Layout, private: bool = True) -> Any:
        return real(request, layout, private=stays_private(layout, private))

    def follow_up(real: Any, api: Api, token: object, layout: Layout, private: bool) -> Any:
        return real(api, token, layout, stays_private(layout, private))

    _wrap(Request, "send", send)
    _wrap(Api, "follow_up", follow_up)


def _send_no_nonces() -> None:
    _wrap(discord.abc, "handle_message_parameters", lambda real, **parts: real(**parts | {"nonce": None}))


def _send_a_new_nonce_each_time() -> None:
    """As discord.py does when it is given none."""
    _wrap(
        Api,
        "send",
        lambda real, api, channel_id, layout, once, **options: real(
            api, channel_id, layout, secrets.token_hex(), **options
        ),
    )


def _seat_a_round_again() -> None:
    """A new process does not know the tables of a round that is on. It happens once a night."""

    def forgetting(night: Night) -> Night:
        if not night.is_in_play or night.seatings[0].table_id == night.id:
            return night
        again = tuple(Seating(night.id + number, one.people) for number, one in enumerate(night.seatings))
        return replace(night, rounds=(*night.rounds[:-1], again))

    async def load_all(real: Any, *args: Any) -> Any:
        held, damaged = await real(*args)
        return list(map(forgetting, held)), damaged

    _wrap(nights, "load_all", load_all)


def _call_without_a_rest() -> None:
    vars(calls)["REST_SECONDS"] = 0


def _take_answers_for_any_step() -> None:
    _wrap(pads, "enter", lambda real, pad, now, user_id, _, entry: real(pad, now, user_id, pad.step, entry))


PLANTS = {
    "early-answers": _answer_before_the_commit,
    "no-answers": _leave_a_quarter_unanswered,
    "public-hands": _send_hands_publicly,
    "no-nonces": _send_no_nonces,
    "new-nonces": _send_a_new_nonce_each_time,
    "seated-twice": _seat_a_round_again,
    "called-twice": _call_without_a_rest,
    "doubled-answers": _take_answers_for_any_step,
}

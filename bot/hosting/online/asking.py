"""One request of Discord, and the words for its failure."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

import aiohttp
import discord

from bot.hosting.logs import cause_of

T = TypeVar("T")

# discord.py would wait five minutes for a reply, and sleep through any rate limit.
PATIENCE_SECONDS = 30
_PASSING = (429, *range(500, 600))


class Unreachable(Exception):
    """Nothing more can be checked. Its message is one sentence that says what to do."""


async def ask(request: Awaitable[T]) -> T:
    """Awaits a request. Discord's refusals are raised as they are, since their meaning depends on it."""
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            return await request
    except (OSError, aiohttp.ClientError, discord.HTTPException) as error:
        if isinstance(error, discord.HTTPException) and error.status not in _PASSING:
            raise
        cause = f"no reply in {PATIENCE_SECONDS} s" if isinstance(error, TimeoutError) else cause_of(error)
        raise Unreachable(
            f"Discord cannot be reached ({cause}); check this machine's network and "
            "https://discordstatus.com, and try again."
        ) from None


def refusal(error: discord.HTTPException) -> str:
    return f"HTTP {error.status}, code {error.code}: {' '.join(error.text.split())[:300]}"

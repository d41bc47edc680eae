"""Sets the bot's clock by the Date of each reply from Discord.

The login's reply is the first, so the time is right before anything is loaded, planned or deleted.
"""

import contextlib
from email.utils import parsedate_to_datetime

import aiohttp

from bot.clock import Clock


def setting_the_clock(trace: aiohttp.TraceConfig, clock: Clock) -> aiohttp.TraceConfig:
    async def read_date(_: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
        with contextlib.suppress(KeyError, ValueError):
            clock.adjust(parsedate_to_datetime(request.response.headers["Date"]).timestamp())

    trace.on_request_end.append(read_date)
    return trace

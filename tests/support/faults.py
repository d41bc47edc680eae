"""Steps that the journeys about faults share."""

from contextlib import contextmanager

import pytest

from bot.delivery.failures import Failure, Undelivered
from tests.support.phases import reach_one_mover


async def past_start_up(club):
    """The upload of emoji, and the redrawing that follows it, would count as requests."""
    await club.wait(30)


async def one_to_move(club, **options):
    """A game of Rikiki for three. Returns whoever is to move, and the others."""
    await past_start_up(club)
    return await reach_one_mover(club, await club.game("rikiki", 3, **options))


async def requests_in(club, seconds):
    """How many requests the bot makes while that much time passes."""
    before = len(club.env.http_requests)
    await club.wait(seconds)
    return len(club.env.http_requests) - before


@contextmanager
def losing_replies(club, arrived):
    """Meanwhile the bot never learns whether a message that it sends has arrived."""
    send = club.services.api.send

    async def lose_the_reply(*args, **kwargs):
        if arrived:
            await send(*args, **kwargs)
        raise Undelivered(Failure.UNSURE, "TimeoutError")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(club.services.api, "send", lose_the_reply)
        yield

"""A night's messages, as `adut doctor` tries them."""

import time

from bot.clock import HOUR
from bot.engine.game import Games
from bot.screens.pictures.podium import podium
from bot.screens.samples import SAMPLE_ID, SAMPLE_NAMES, Samples
from bot.tables.table import Place, Setup
from bot.text.language import translator
from cogs.nights.model import course
from cogs.nights.model.night import Call, CallReason, Entrant, Night
from cogs.nights.screens import message
from cogs.nights.screens.calls import call_message


def samples(games: Games, place: Place, own_id: int) -> Samples:
    game = next(iter(games.values()))
    t, now, setup = translator(), time.time(), Setup(game, game.rules_model())
    entrants = tuple(
        Entrant(at, name, t.language, is_here=True) for at, name in enumerate(SAMPLE_NAMES[:3], 1)
    )
    night = Night(own_id, now + HOUR, now + HOUR, id=SAMPLE_ID, place=place, setup=setup, entrants=entrants)
    yield "a card night's sign-up", message.night_message(t, night, None)
    yield (
        "a card night's reminder",
        call_message(t, night, Call(1, CallReason.REMINDER, place.channel_id, (own_id,))),
    )
    night = course.next_round(night, now)
    for seating in night.seatings:
        night = night.with_seating(seating.table_id, points=tuple((one, 4 - one) for one in seating.people))
    night = course.finish(night, now)
    picture = podium(*message.podium_words(t, night))
    yield "a card night's result with its podium", message.night_message(t, night, picture)

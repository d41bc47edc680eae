"""A night's messages fit a phone at every stage, in every language, with few people and with many."""

import random
from dataclasses import replace
from datetime import datetime
from itertools import product

from bot.games.registry import GAMES
from bot.screens.pictures.podium import podium
from bot.tables.table import Place, Setup
from bot.text.language import LANGUAGES, translator
from cogs.nights.model import course
from cogs.nights.model.night import MOST_ROUNDS, Entrant, Night, Outcome, SeriesEnd, Stage, Weekly
from cogs.nights.screens import menus
from cogs.nights.screens.message import night_message, podium_words
from tests.browser.measuring import MOST_HEIGHT, too_tall
from tests.screens.test_limits import check

NOW = 2e9


def scored(night, rng, tables=None):
    for seating in night.seatings[:tables]:
        points = rng.sample([12, 10.5, 4.5, 1.5, 0][: len(seating.people)], len(seating.people))
        night = night.with_seating(seating.table_id, points=tuple(zip(seating.people, points, strict=True)))
    return night


def stages(people, rounds, organiser_id):
    """Everyone has a long name, and three come late."""
    game, rng = GAMES["rikiki"], random.Random(0)
    entrants = tuple(Entrant(at, f"{chr(65 + at % 26)}{at}aximiliane K", "en") for at in range(1, people + 4))
    setup = Setup(game, game.rules_model(pack="hungarian", max_cards=5, must_beat=True))
    weekly = Weekly(datetime.fromisoformat("2033-05-18 03:33"))
    night = Night(organiser_id, NOW, NOW, id=7, place=Place(1, 2), setup=setup, entrants=entrants[:people])
    yield (night := replace(night, weekly=weekly, rounds_planned=rounds))
    night = course.open_check_in(night, NOW)
    here = tuple(one._replace(is_here=True) for one in entrants)
    yield replace(night, entrants=(*here[: people // 2], *night.entrants[people // 2 :]))
    night = replace(night, entrants=here[:people])
    for _ in range(rounds - 2):
        night = scored(course.next_round(night, NOW), rng)
    yield (night := course.next_round(night, NOW))
    yield (night := replace(night, entrants=here))
    yield replace(night := scored(night, rng), stage=Stage.BREAK)
    night = scored(course.next_round(night, NOW), rng) if rounds > 1 else night
    yield course.finish(replace(night, series_end=SeriesEnd.CANCELLED), NOW)


async def test_a_nights_messages_fit_a_phone(studio):
    limited = []
    for (people, rounds), language in product([(12, MOST_ROUNDS), (40, 1), (40, MOST_ROUNDS)], LANGUAGES):
        t = translator(language)
        for night in stages(people, rounds, studio.north.id):
            picture = podium(*podium_words(t, night)) if night.outcome is Outcome.PLAYED else None
            limited.append((night_message(t, night, picture), MOST_HEIGHT, False))
            if rounds > 1 and night.stage is Stage.ROUND:
                # The reader has a table, and is out of the rounds after it.
                out = night.with_entrant(night.entrant(1)._replace(is_here=False))
                out = out.with_seating(out.seating_of(1).table_id, thread_id=studio.channel.id)
                limited.append((menus.standings_page(t, out, 1, 0), MOST_HEIGHT, True))
        check(menus.move_question(t, night, NOW))
    for layout, *_ in limited:
        check(layout)
    assert await too_tall(studio, limited) == {}

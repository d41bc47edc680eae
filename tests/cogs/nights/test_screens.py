from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.games.registry import GAMES
from bot.tables.table import Place, Setup
from bot.text.language import LANGUAGES, translator
from cogs.nights.model import calls, course
from cogs.nights.model.night import CallReason, Entrant, Night
from cogs.nights.model.when import read_time
from cogs.nights.screens.calls import call_message
from cogs.nights.screens.menus import standings_page, suggestion
from cogs.nights.screens.message import night_message

BIG = 10**18
every_language = pytest.mark.parametrize("language", LANGUAGES)


def stages(people):
    """With names that double in length when they are escaped."""
    game = GAMES["rikiki"]
    entrants = tuple(Entrant(BIG + at, "@*" * 16, "en", is_here=at % 2 == 0) for at in range(people))
    setup = Setup(game, game.rules_model(pack="hungarian", max_cards=3, bidding="hook"))
    night = Night(BIG, 2e9, 2e9, id=2**62, place=Place(BIG, BIG), setup=setup, entrants=entrants)
    yield night
    yield (night := course.open_check_in(night, 2e9))
    night = course.next_round(
        replace(night, entrants=tuple(one._replace(is_here=True) for one in entrants)), 2e9
    )
    for seating in night.seatings:
        points = tuple((person, 10.5) for person in seating.people)
        night = night.with_seating(seating.table_id, thread_id=BIG, points=points)
    yield night
    yield course.finish(night, 2e9)


@every_language
@pytest.mark.parametrize("people", [20, 100])
def test_a_full_night_fits_discords_limits_and_names_stay_text(language, people):
    t = translator(language)
    for night in stages(people):
        for layout in night_message(t, night, b"png"), standings_page(t, night, BIG, None):
            assert layout.view().content_length() <= 4000
            assert "@*" not in layout.fingerprint()
        everyone = [one.user_id for one in night.entrants]
        for call in calls.call(night, CallReason.MOVED, everyone).calls:
            assert len(call_message(t, night, call).content) <= 2000


@every_language
def test_a_suggestion_that_comes_back_as_text_means_the_same(language):
    zone = ZoneInfo("America/Port-au-Prince")
    now = datetime(2026, 3, 18, 19, tzinfo=zone)
    for days in range(1, 365, 26):
        at = (now + timedelta(days)).replace(hour=9)
        typed = suggestion(translator(language), at)
        assert read_time(typed, now.timestamp(), zone, language) == at.timestamp(), typed

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from babel import Locale
from babel.core import get_global

from bot.text.language import LANGUAGES
from bot.text.zones import zone_label, zone_named, zones_like

UNINHABITED = ("001", "ZZ", "AQ", "BV", "HM")


@pytest.mark.parametrize(
    ("zone", "spellings"),
    [
        (
            "Europe/Sarajevo",
            ["sarajevo", "Szarajevó", "Bosnia and Herzegovina", "Bosna i Hercegovina", "BiH"],
        ),
        ("Europe/Vienna", ["Vienna", "Wien", "Beč", "bec", "BÉCS", "Wien · Europe/Vienna"]),
        ("Europe/Belgrade", ["Beograd", "Belgrád"]),
        ("Europe/Zurich", ["Zürich", "Zu\u0308rich"]),
        ("America/New_York", [" New  York ", "new_york"]),
        ("UTC", ["utc", "UTC+0", "GMT-00:00"]),
        ("Europe/Berlin", ["EUROPE/BERLIN", "Germany", "Deutschland", "njemacka", "Németország"]),
        ("Europe/Budapest", ["Hungary", "Mađarska", "magyarorszag"]),
        ("Asia/Kolkata", ["India", "Indien"]),
        ("Europe/London", ["UK", "United Kingdom", "England"]),
        (None, ["United States", "Spain"]),
        (None, ["Europe", "", "../../etc/passwd", "Factory", "Mostar", "West", "UTC+15", "UTC+1:07", "1"]),
    ],
)
def test_a_zone_is_known_by_its_name_or_by_its_city_in_any_of_our_languages(zone, spellings):
    assert {typed: zone_named(typed) for typed in spellings} == dict.fromkeys(spellings, zone)


@pytest.mark.parametrize(
    ("hours", "spellings"),
    [
        (1, ["GMT+1", "UTC+1", "utc + 1", "+1", "+01:00", "UTC+0100", "+1h"]),
        (-3, ["GMT-3", "UTC−3", "utc–03"]),
        (14, ["UTC+14"]),
        (5.5, ["GMT+5:30", "UTC+5.5", "+530"]),
        (5.75, ["UTC+05:45"]),
    ],
)
def test_an_offset_means_what_people_mean_all_year(hours, spellings):
    zones = {ZoneInfo(zone_named(typed)) for typed in spellings}
    offsets = {datetime(2026, month, 1, tzinfo=zone).utcoffset() for zone in zones for month in (1, 7)}
    assert offsets == {timedelta(hours=hours)}


@pytest.mark.parametrize("typed", ["", "bu", "gmt+1", "utc", "etc", "e", "são", "usa", "bosn", "austr"])
def test_a_suggestion_means_the_same_by_its_label_and_by_its_value(typed):
    suggested = zones_like(typed)
    assert suggested
    for label, zone in suggested:
        assert zone_named(label) == zone_named(zone) == zone == zone_named(zone_label(zone))


def test_cities_that_begin_as_typed_are_suggested_first_and_an_offset_comes_alone():
    assert [zone for _, zone in zones_like("bu")[:2]] == ["Europe/Bucharest", "Europe/Budapest"]
    assert zones_like("wie")[0].label == "Wien · Europe/Vienna"
    assert [label for label, _ in zones_like("GMT+1")] == ["UTC+1"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_advice_to_type_your_country_works_for_every_country(language):
    def clocks(zones):
        return {
            tuple(datetime(2100, m, 15, tzinfo=ZoneInfo(one)).utcoffset() for m in (1, 7)) for one in zones
        }

    for code, zones in get_global("territory_zones").items():
        name = Locale(language).territories.get(code)
        if name and code not in UNINHABITED:
            offered = [named] if (named := zone_named(name)) else [zone for _, zone in zones_like(name)]
            assert clocks(offered) == clocks(zones), name
            assert len(offered) <= 25

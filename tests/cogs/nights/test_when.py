import random
import string
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from anyascii import anyascii
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.text.language import translator
from bot.text.refusals import Refusal
from cogs.nights.model.when import read_time, readings

VIENNA = ZoneInfo("Europe/Vienna")
A_WEDNESDAY = datetime(2026, 3, 18, 19, tzinfo=VIENNA).timestamp()

UNDERSTOOD = {
    "en": {
        "03-18 20:00": [
            "20:00",
            "8pm",
            "8 PM",
            "8 p.m.",
            "20h",
            "20.00",
            " 20:00 ",
            "tonight at 8",
            "today 8:00",
            "wednesday 20:00",
            "in 1 hour",
            "18.3. 20:00",
            "２０:００",
        ],
        "03-18 19:00": ["now"],
        "03-18 19:30": ["in 30 minutes", "7:30pm", "19h30", "19:30:00"],
        "03-19 00:00": ["midnight", "12am", "today 24:00"],
        "03-19 08:30": ["08:30", "8:30am"],
        "03-19 12:00": ["tomorrow noon", "12pm"],
        "03-19 18:00": ["18:00"],
        "03-19 19:30": ["tomorrow 19:30", "Tomorrow at 7.30pm", "19:30 tomorrow", "morgen 19:30"],
        "03-20 20:00": [
            "friday 20:00",
            "friday 20h",
            "FRI 8pm",
            "on Friday, at 20",
            "friday 20.3. 20:00",
            "friday night 8pm",
        ],
        "03-19 01:00": ["tonight at 1", "tonight 1am"],
        "03-20 10:00": ["10 am on friday", "friday 10 in the morning"],
        "03-20 15:00": ["friday 3 in the afternoon"],
        "03-21 00:00": ["friday midnight", "friday night at 12"],
        "03-21 19:00": ["in 3 days at 7pm", "7pm sat"],
        "03-18 20:30": ["half 8 tonight", "half past 8 pm", "in 1.5 hours", "in 1h 30m"],
        "03-23 20:00": ["next monday 8pm"],
        "03-27 20:00": ["next week friday 8pm", "friday next week 8pm"],
        "03-29 20:00": ["in 11 days at 8pm"],
        "03-25 18:00": ["wednesday 18:00"],
        "03-25 20:00": ["next wednesday 20:00"],
        "04-03 19:30": [
            "3.4. 19:30",
            "03.04.2026 19:30",
            "3.4.26 19:30",
            "2026-04-03 19:30",
            "april 3rd 19:30",
        ],
        "12-25 19:30": [
            "25.12. 19:30",
            "25.12 19:30",
            "25. 12. 19.30",
            "12/25 7:30pm",
            "25/12 19:30",
            "dec 25 19:30",
            "<t:1798223400:F>",
        ],
    },
    "de": {
        "03-18 20:00": ["20 Uhr", "heute Abend um 8", "in 1 Stunde"],
        "03-19 08:30": ["08:30", "morgen früh um halb 9"],
        "03-19 19:30": ["morgen 19.30 Uhr", "morgen um 19 Uhr 30", "tomorrow 19:30"],
        "03-20 20:00": [
            "Freitag 20 Uhr",
            "am Freitag um 20:00",
            "übermorgen 20:00",
            "Fr. 20:00",
        ],
        "03-18 19:30": ["heute halb 8", "in einer halben Stunde"],
        "03-21 20:00": ["Samstagabend um 8", "20:00 am Samstag", "8 Uhr am Abend am 21.3."],
        "04-03 19:30": ["3.4. 19:30", "3/4 19:30", "3. April 19:30"],
    },
    "bs": {
        "03-18 20:00": ["danas u 20 sati", "večeras u 8", "za 1 sat", "za sat vremena"],
        "03-18 19:30": ["večeras u pola 8", "za pola sata"],
        "03-19 20:00": ["sutra 20:00", "cetvrtak u 20"],
        "03-20 20:00": ["u petak u 8 navečer", "u petak u 20h", "prekosutra 20:00"],
        "03-21 20:00": ["u subotu 20:00"],
        "12-25 19:30": ["25. decembra u 19:30", "25. prosinca 19:30", "25.12. 19:30"],
    },
    "hu": {
        "03-18 20:00": ["ma este 8", "20 órakor", "1 óra múlva"],
        "03-18 19:30": ["ma este fél 8-kor", "fél óra múlva"],
        "03-21 19:00": ["3 nap múlva este 7"],
        "03-22 12:00": ["vasárnap délben"],
        "03-19 19:30": ["holnap 19:30", "holnap 19:30-kor"],
        "03-20 20:00": ["péntek 20 óra", "pénteken 20:00", "holnapután 20:00"],
        "04-03 19:30": ["04.03. 19:30", "2026. 04. 03. 19:30", "április 3-án 19:30"],
        "12-25 19:30": ["12.25. 19:30", "25.12. 19:30", "dec. 25. 19:30"],
    },
}


@pytest.mark.parametrize(
    ("language", "typed", "meant"),
    [
        (language, typed, meant)
        for language, times in UNDERSTOOD.items()
        for meant, spellings in times.items()
        for typed in spellings
    ],
)
def test_a_time_is_read_as_people_type_it(language, typed, meant):
    for text in typed, anyascii(typed), typed if "<" in typed else typed.upper():
        read = datetime.fromtimestamp(read_time(text, A_WEDNESDAY, VIENNA, language), VIENNA)
        assert f"{read:%Y-%m-%d %H:%M}" == f"2026-{meant}"


@pytest.mark.parametrize("language", UNDERSTOOD)
def test_an_unknown_word_anywhere_is_refused_by_name(language):
    chance = random.Random(18)
    for typed in (typed for spellings in UNDERSTOOD[language].values() for typed in spellings):
        words = typed.split()
        for at in range(len(words) + 1 if "<" not in typed else 0):
            unknown = "q" + "".join(chance.choices(string.ascii_lowercase, k=chance.randint(0, 8)))
            with pytest.raises(Refusal) as refused:
                readings(" ".join([*words[:at], unknown, *words[at:]]), A_WEDNESDAY, VIENNA, language)
            assert refused.value.values == {"word": unknown}


@pytest.mark.parametrize(
    ("language", "typed", "offered"),
    [
        ("en", "next friday 20:00", ["20 20:00", "27 20:00"]),
        ("en", "friday 10:30", ["20 10:30", "20 22:30"]),
        ("en", "friday 12am", ["20 00:00", "21 00:00"]),
        ("de", "um 8 am Freitag", ["20 08:00", "20 20:00"]),
        ("de", "morgen halb 12", ["19 11:30", "19 23:30"]),
        ("de", "Samstag 2 Uhr nachts", ["21 02:00", "22 02:00"]),
        ("bs", "sutra u 7:30", ["19 07:30", "19 19:30"]),
        ("hu", "jövő pénteken 20:00", ["20 20:00", "27 20:00"]),
    ],
)
def test_both_readings_are_offered(language, typed, offered):
    times = readings(typed, A_WEDNESDAY, VIENNA, language)
    assert [f"{datetime.fromtimestamp(at, VIENNA):%d %H:%M}" for at in times] == offered


REFUSED = {
    "has passed": [
        "yesterday 20:00",
        "today 18:00",
        "17.3. 20:00",
        "18.3. 18:00",
        "march 1 20:00",
        "2025-12-25 20:00",
        "this evening at 6",
    ],
    "cannot read": [
        "",
        "soonish",
        "banana 20:00",
        "march 20:00",
        f"{'9' * 500}",
        "20:00 21:00",
        "20",
        "2 hours ago",
        "8-10pm",
        "in 2:30",
        "in 1.30 h",
        "do 20:00",
        "1/2 8 abends",
        "5 dec 8 evening",
        "friday saturday 8pm",
        "20:00 +2",
    ],
    "no time of day": [
        "friday",
        "tomorrow",
        "25.12.",
        "19.02.",
        "friday 19.02",
        "dec 8 evening",
        "in 2 days",
    ],
    "no such time": ["25:00", "19:75", "13am", "20:00 in the morning"],
    "no such date": ["31.2. 20:00", "13/13 20:00", "2026-13-01 20:00"],
    "could be": ["8:30", "friday at 8", "4/5 19:30"],
    "a year away": ["25.12.2027 20:00"],
    "clocks go forward": ["29.3. 02:30"],
    "clocks go back": ["25.10. 02:30"],
    "time zone": ["friday 20:00 CET", "20:00 UTC", "20:00 GMT+1"],
    "another day of the week": ["friday 21.3. 20:00", "friday dec 24 8pm", "tomorrow friday 8pm"],
}


@pytest.mark.parametrize(
    ("typed", "cause"), [(typed, cause) for cause, texts in REFUSED.items() for typed in texts]
)
def test_a_refusal_names_its_cause(typed, cause):
    with pytest.raises(Refusal) as refused:
        read_time(typed, A_WEDNESDAY, VIENNA, "en")
    assert cause in refused.value.words(translator())


@pytest.mark.parametrize("typed", ["tonight at 2:30", "heute nacht um 2:30", "2:30 at night", "02:30"])
@pytest.mark.parametrize(
    "now", [datetime(2026, 3, 28, 19, tzinfo=VIENNA), datetime(2026, 3, 29, 1, tzinfo=VIENNA)]
)
def test_a_time_that_the_clocks_skip_tonight_is_refused_for_that(typed, now):
    with pytest.raises(Refusal, match="clocks go forward"):
        read_time(typed, now.timestamp(), VIENNA, "en")


def test_two_hours_are_two_hours_while_the_clocks_change():
    now = datetime(2026, 3, 29, 1, tzinfo=VIENNA).timestamp()
    assert read_time("in 2 hours", now, VIENNA, "en") == now + 7200


PIECES = "in|at|-|.|/|:| | |0|1|8|12|20|31|99|2026|9999|pm|h|friday|dec|days|years|ago|<t:|>|utc|+|ő|٣"


@settings(max_examples=400, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=9).map("".join), st.sampled_from(["", " 20:00"]))
def test_any_text_gives_times_within_the_year_or_a_refusal(text, hour):
    try:
        times = readings(text + hour, A_WEDNESDAY, VIENNA, "en")
    except Refusal:
        return
    assert times
    assert all(0 <= at - A_WEDNESDAY <= 366 * 86400 for at in times)

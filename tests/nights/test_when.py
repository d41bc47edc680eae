import subprocess
import sys
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.nights.when import read_time, readings
from bot.text.language import translator
from bot.text.refusals import Refusal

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
            "next friday 20:00",
            "friday 20.3. 20:00",
            "friday night 8pm",
        ],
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
        "03-19 08:30": ["8:30"],
        "03-19 19:30": ["morgen 19.30 Uhr", "morgen um 19 Uhr 30", "tomorrow 19:30"],
        "03-20 20:00": [
            "Freitag 20 Uhr",
            "am Freitag um 20:00",
            "nächsten Freitag 20:00",
            "übermorgen 20:00",
            "Fr. 20:00",
        ],
        "04-03 19:30": ["3.4. 19:30", "3/4 19:30", "3. April 19:30"],
    },
    "bs": {
        "03-18 20:00": ["danas u 20 sati", "večeras u 8", "za 1 sat"],
        "03-19 20:00": ["sutra 20:00", "cetvrtak u 20"],
        "03-20 20:00": ["u petak u 20h", "prekosutra 20:00"],
        "03-21 20:00": ["u subotu 20:00"],
        "12-25 19:30": ["25. decembra u 19:30", "25. prosinca 19:30", "25.12. 19:30"],
    },
    "hu": {
        "03-18 20:00": ["ma este 8", "20 órakor", "1 óra múlva"],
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
    read = datetime.fromtimestamp(read_time(typed, A_WEDNESDAY, VIENNA, language), VIENNA)
    assert f"{read:%Y-%m-%d %H:%M}" == f"2026-{meant}"


REFUSED = {
    "has passed": [
        "yesterday 20:00",
        "today 18:00",
        "17.3. 20:00",
        "18.3. 18:00",
        "march 1 20:00",
        "2025-12-25 20:00",
        "2 hours ago",
    ],
    "cannot read": ["", "soonish", "banana 20:00", "march 20:00", f"{'9' * 500}", "20:00 21:00"],
    "no time of day": ["friday", "tomorrow", "25.12.", "20", "in 2 days"],
    "no such time": ["25:00", "19:75", "13am"],
    "no such date": ["31.2. 20:00", "13/13 20:00", "2026-13-01 20:00"],
    "could be": ["8:30", "friday at 8", "4/5 19:30"],
    "a year away": ["25.12.2027 20:00"],
    "clocks go forward": ["29.3. 02:30"],
    "clocks go back": ["25.10. 02:30"],
    "time zone": ["friday 20:00 CET", "20:00 UTC", "20:00 GMT+1"],
    "another day of the week": ["friday 21.3. 20:00"],
}


@pytest.mark.parametrize(
    ("typed", "cause"), [(typed, cause) for cause, texts in REFUSED.items() for typed in texts]
)
def test_a_refusal_names_its_cause(typed, cause):
    with pytest.raises(Refusal) as refused:
        read_time(typed, A_WEDNESDAY, VIENNA, "en")
    assert cause in refused.value.words(translator())


def test_two_hours_are_two_hours_while_the_clocks_change():
    now = datetime(2026, 3, 29, 1, tzinfo=VIENNA).timestamp()
    assert read_time("in 2 hours", now, VIENNA, "en") == now + 7200


PIECES = "in|at|-|.|/|:| | |0|1|8|12|20|31|99|2026|9999|pm|h|friday|dec|days|years|ago|<t:|>|utc|+|ő|٣"


@settings(max_examples=80, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=9).map("".join), st.sampled_from(["", " 20:00"]))
def test_any_text_gives_times_within_the_year_or_a_refusal(text, hour):
    try:
        times = readings(text + hour, A_WEDNESDAY, VIENNA, "en")
    except Refusal:
        return
    assert times
    assert all(0 <= at - A_WEDNESDAY <= 366 * 86400 for at in times)


def test_dateparser_is_not_loaded_until_a_time_is_read():
    check = "import sys, bot.services.nights; sys.exit('dateparser' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0

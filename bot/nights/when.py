"""A time as a person types it.

dateparser reads the words. Times of day and dates in figures are taken out first, since it takes "friday 20h"
for the 20th, and the Hungarian "12.25." for the year 2112.
"""

import contextlib
import re
import threading
import unicodedata
from datetime import UTC, date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from bot.clock import DAY
from bot.text.language import N_
from bot.text.refusals import Refusal

LONGEST_TEXT = 100
_FURTHEST_SECONDS = 366 * DAY
# A date without a year that lies this little behind is a slip, and not meant for next year.
_JUST_PAST = timedelta(days=31)
_LOCALES = {"en": ["en"], "bs": ["bs-Latn", "hr"], "de": ["de"], "hu": ["hu"]}
_UNREADABLE = N_("I cannot read that as a time. Try 20:00, tomorrow 19:30, friday 20:00 or 25.12. 19:30.")
_NO_ZONES = N_("Leave out the time zone: I read times in this server's.")

TIMESTAMP = re.compile(r"<t:(\d{1,11})(?::\w)?>")
_DURATION = re.compile(r"(in|za) [^:]+|[^:]+ m[uú]lva")
_ZONE = re.compile(r"\b(utc|gmt|ces?t|mes?z|bst|[ecmp][sd]t)\b")
_NUMERIC_DATE = re.compile(
    r"(?<![\d.:])(\d{4}[./-] ?\d\d?[./-] ?\d\d?|\d\d?[./-] ?\d\d?([./-] ?\d{4}|[./]\d\d)?)(?![\d:])\.?"
)
_UNIT = r" ?(?P<unit>[ap]\.?m\b\.?|(?:h|uhr|sat[ai]?|[oó]ra(?:kor)?|o'?clock|-?kor)\b)"
_CLOCKS = [
    re.compile(pattern)
    for pattern in (
        rf"(?<![\d:])(?P<hour>\d\d?)[:h](?P<minute>\d\d)(?::00)?(?!\d)(?:{_UNIT})?",
        rf"(?<![\d.])(?P<hour>\d\d?)(?:[.,](?P<minute>\d\d))?{_UNIT}(?: (?P<after>\d\d)$)?",
        r"(?<![\d.])(?P<hour>\d\d?)[.,](?P<minute>\d\d)$",
        r"\b(?:at|um|u|este|abend|tonight) (?P<hour>\d\d?)$",
    )
]
_EVENING = re.compile(r"\b(tonight|evening|night|abends?|ve[cč]eras|[un]a?ve[cč]er?|este)\b")
_NEXT = re.compile(r"\b(next|n[aä]e?chste[nr]?|sljede[cć][aieu]|idu[cć][aieu]|j[oö]v[oő])\b")
# What people write and dateparser does not know, in the forms that it does.
_PLAINER = [
    (re.compile(pattern), plain)
    for pattern, plain in {
        r"\b(tonight|ve[cč]eras)\b": "today",
        _EVENING.pattern: "",
        _NEXT.pattern: "",
        r"\b(at|on|this|in the|am|um|den|diesen|kommenden|u|ov[au]j?)\b|,": " ",
        r"\b(subot|nedjelj|srijed)u\b": r"\1a",
        r"\b(septem|okto|novem|decem)bra\b": r"\1bar",
        r"\b(januar|februar|mart|april|maj|jun|jul|a[uv]gust)a\b": r"\1",
        r"\b(h[eé]tf[oő]|kedd|cs[uü]t[oö]rt[oö]k|p[eé]ntek|szombat)[eoö]?n\b": r"\1",
        r"\bszerd[aá]n\b": "szerda",
        r"\bholnaput[aá]n\b": "2 nap múlva",
    }.items()
]
_parsing = threading.Lock()


def full_time(at: float) -> str:
    """Discord shows it with its weekday and date, in the reader's zone."""
    return f"<t:{int(at)}:F>"


def read_time(typed: str, now: float, zone: ZoneInfo, language: str) -> float:
    """Blocks while dateparser loads, so call it in a thread."""
    first, *others = readings(typed, now, zone, language)
    if not others:
        return first
    if datetime.fromtimestamp(others[0], zone).fold:
        raise Refusal(N_("That time comes twice that night, as the clocks go back. Choose another."))
    raise Refusal(
        N_("That could be {one} or {other}. Write the hour as 08:00 or 20:00, and the month by its name."),
        one=full_time(first),
        other=full_time(others[-1]),
    )


def readings(typed: str, now: float, zone: ZoneInfo, language: str) -> list[float]:
    """Every time to come that it could mean, the soonest first. If there is none, the refusal says why."""
    if len(typed) > LONGEST_TEXT:
        raise Refusal(_UNREADABLE)
    # A suggestion ends on the zone's name in brackets, and comes back as text if the person edits it.
    text = " ".join(unicodedata.normalize("NFKC", typed).lower().replace(f"({zone.key.lower()})", "").split())
    times = sorted(set(_times(text, datetime.fromtimestamp(now, zone), language)))
    if times[-1] < int(now):
        raise Refusal(N_("That time has passed: I read it as {time}."), time=full_time(times[-1]))
    if not (near := [at for at in times if int(now) <= at <= now + _FURTHEST_SECONDS]):
        raise Refusal(N_("That is more than a year away: I read it as {time}."), time=full_time(times[-1]))
    return near


def _times(text: str, now: datetime, language: str) -> list[float]:
    if stamp := TIMESTAMP.fullmatch(text):
        return [int(stamp[1])]
    if _ZONE.search(text):
        raise Refusal(_NO_ZONES)
    text = re.sub(r"\b(noon|mittags?|podne|d[eé]lben)\b", "12:00", text)
    text = re.sub(r"\b(midnight|mitternacht|pono[cć]|[eé]jf[eé]l(kor)?)\b", "24:00", text)
    clock = next(filter(None, (pattern.search(text) for pattern in _CLOCKS)), None)
    if clock is None or _DURATION.fullmatch(text):
        return [_from_now(text, now, language)]
    rest = f"{text[: clock.start('hour')]} {text[clock.end() :]}"
    offsets, words = _since_midnight(clock, bool(_EVENING.search(text)), language), _plainly(rest)
    times = []
    for offset in offsets:
        if words:
            days = _days(words, now, language, is_ahead=_midnight(now.date()) + offset > _naive(now))
        else:
            days = [now.date() + timedelta(days=_midnight(now.date()) + offset <= _naive(now))]
        if days == [now.date()] and _NEXT.search(rest):
            days = [now.date() + timedelta(weeks=1)]
        times += [at for day in days for at in _instants(_midnight(day) + offset, now)]
    if not times:
        raise Refusal(N_("That time does not exist that night, as the clocks go forward. Choose another."))
    return times


def _from_now(text: str, now: datetime, language: str) -> float:
    # In UTC, so that two hours are two hours even while the clocks change.
    base = _naive(now.astimezone(UTC)).replace(microsecond=0)
    found = _parse(text if _DURATION.fullmatch(text) else _plainly(text), base, language)
    if found.date_obj is None:
        raise Refusal(_UNREADABLE)
    if found.period != "time":
        raise Refusal(N_("That names no time of day. Add one, such as 20:00."))
    return float(found.date_obj.replace(tzinfo=UTC).timestamp())


def _since_midnight(clock: re.Match[str], is_evening: bool, language: str) -> list[timedelta]:
    parts = clock.groupdict()
    hour, minute = int(parts["hour"]), int(parts.get("minute") or parts.get("after") or 0)
    half = (parts.get("unit") or "").replace(".", "")
    if minute > 59 or hour * 60 + minute > 24 * 60 or (half == "am" and hour > 12):
        raise Refusal(N_("There is no such time of day."))
    if half in ("am", "pm"):
        hours = [hour % 12 + 12 * (half == "pm")]
    elif 0 < hour < 12 and is_evening:
        hours = [hour + 12]
    elif hour < 10 and parts["hour"][0] != "0" and (language == "en" or not parts.get("minute")):
        hours = [hour, hour + 12]
    else:
        hours = [hour]
    return [timedelta(hours=one, minutes=minute) for one in hours]


def _plainly(text: str) -> str:
    for pattern, plain in _PLAINER:
        text = pattern.sub(plain, text)
    return " ".join(text.split())


def _days(words: str, now: datetime, language: str, is_ahead: bool) -> list[date]:
    """`is_ahead`: whether the time of day is still to come today."""
    today = now.date()
    if numbers := _NUMERIC_DATE.search(words):
        days = _numbered_days(numbers[0], today, language)
        if weekday := f"{words[: numbers.start()]} {words[numbers.end() :]}".strip():
            named = _day(weekday, today, language).weekday()
            if not (days := [day for day in days if day.weekday() == named]):
                raise Refusal(N_("That date falls on another day of the week."))
        return days
    day = _day(words, today, language)
    # Said on a Friday, "friday" is today. dateparser always looks a week on.
    is_today = day - today == timedelta(weeks=1) and _day(words, today - timedelta(days=1), language) == today
    if is_today and is_ahead:
        return [today]
    is_next_year_a_guess = day.year == today.year + 1 and str(day.year) not in words
    return [_nearest(day.month, day.day, today) if is_next_year_a_guess else day]


def _numbered_days(typed: str, today: date, language: str) -> list[date]:
    """Where day and month fit only one way round, that is the way."""
    first, second, *more = map(int, re.findall(r"\d+", typed))
    if first > 99:
        year, orders = first, [(second, *more)]
    else:
        year, orders = (more[0] % 2000 + 2000 if more else 0), [(second, first), (first, second)]
    if language == "hu" and not more:
        orders.reverse()
    days = []
    for month, day in orders:
        with contextlib.suppress(ValueError):
            days.append(date(year, month, day) if year else _nearest(month, day, today))
    if not days:
        raise Refusal(N_("There is no such date."))
    # In English, 4/5 is in April for some and in May for others.
    return days if language == "en" and "." not in typed else days[:1]


def _nearest(month: int, day: int, today: date) -> date:
    earliest = today - _JUST_PAST
    return date(earliest.year + ((month, day) < (earliest.month, earliest.day)), month, day)


def _day(words: str, today: date, language: str) -> date:
    found = _parse(words, _midnight(today), language)
    if found.date_obj is None or found.period not in ("day", "week") or not 2000 < found.date_obj.year < 3000:
        raise Refusal(_UNREADABLE)
    if found.date_obj.tzinfo:
        raise Refusal(_NO_ZONES)
    return date(*found.date_obj.timetuple()[:3])


def _parse(text: str, base: datetime, language: str) -> Any:
    """In the person's language first, since many use Discord in one and think in another."""
    with _parsing:  # dateparser shares its settings and dictionaries between threads.
        from dateparser.date import DateDataParser  # type: ignore[import-untyped]

        locales = [*_LOCALES.get(language, [language]), *(one for some in _LOCALES.values() for one in some)]
        return DateDataParser(
            languages=list(dict.fromkeys(locales)),
            use_given_order=True,
            settings={
                "RELATIVE_BASE": base,
                "PREFER_DATES_FROM": "future",
                "RETURN_TIME_AS_PERIOD": True,
                "PARSERS": ["relative-time", "absolute-time"],
            },
        ).get_date_data(text)


def _instants(local: datetime, now: datetime) -> list[float]:
    """None for a time that the clocks skip, and two for one that they repeat."""
    both = (local.replace(tzinfo=now.tzinfo, fold=fold).timestamp() for fold in (0, 1))
    return [at for at in both if _naive(datetime.fromtimestamp(at, now.tzinfo)) == local]


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time())


def _naive(moment: datetime) -> datetime:
    return moment.replace(tzinfo=None)

"""A time as a person types it: a span from now, or an hour and perhaps a day, with nothing left over."""

import contextlib
import re
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.clock import DAY
from bot.text.language import N_
from bot.text.refusals import Refusal
from cogs.nights.model.time_words import MONTHS, WEEKDAYS, in_english

LONGEST_TEXT = 100
TIMESTAMP = re.compile(r"<t:(\d{1,11})(?::\w)?>")
PASSED = N_("That time has passed. I read it as: {when}")
_FURTHEST_SECONDS = 366 * DAY
# A date without a year that lies this little behind is a slip, and not meant for next year.
_JUST_PAST = timedelta(days=31)
_UNREADABLE = N_("I cannot read that as a time. Try 20:00, tomorrow 19:30, friday 20:00 or 25.12. 19:30.")

# Hours count from the start of the day named, so 25 is one o'clock in the night that follows it.
_PARTS_OF_DAY = {
    "morning": range(1, 12),
    "noon": range(11, 15),
    "afternoon": range(12, 20),
    "evening": range(16, 25),
    "night": (*range(1, 5), *range(18, 29)),
    "midnight": (24,),
}
_NEAR_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
_SPAN = re.compile(r"now|in (?:(\d{1,4}(?:[.,]5)?) h(?:ours)?(?: (\d\d?)(?: minutes)?)?|(\d{1,4}) minutes)")
_HOUR, _UNIT, _MONTH = r"(?P<hour>\d\d?)", r"(?: (?:h|oclock))", rf"(?P<month>{'|'.join(MONTHS)})"
_CLOCKS = (
    rf"half(?P<half>past|to) {_HOUR}{_UNIT}?",  # halb 8
    rf"{_HOUR}:(?P<minute>\d\d)(?::00)?{_UNIT}?",  # 19:30
    rf"{_HOUR} (?:h|oclock) (?P<minute>\d\d)(?![./-])",  # 19h30
    rf"(?<![.,]){_HOUR}(?:[.,](?P<minute>\d\d))?(?:{_UNIT}|(?= [ap]m))",  # 20h, 7.30pm
    rf"(?<=at ){_HOUR}(?:[.,](?P<minute>\d\d))?(?![./-])",  # at 8
    # Without a word to say so, 19.30 is a time only because it cannot be a date, as 19.02 can.
    r"(?<![./-])(?P<hour>1[3-9]|2\d|\d\d?(?=.00))[.,](?P<minute>00|1[3-9]|[2-5]\d)(?![./-])",
)
_DATES = (
    r"(?P<year>20\d\d)[./-] ?(?P<month>\d\d?)[./-] ?(?P<day>\d\d?)",  # 2026-12-25
    rf"(?P<day>\d\d?)(?:\. | (?!\w+ \d\d?\b)){_MONTH}(?: (?P<year>20\d\d))?",  # 25 dec
    rf"(?P<year>20\d\d)\.? {_MONTH} (?P<day>\d\d?)",  # 2026. dec 25
    rf"(?<!\d ){_MONTH} (?P<day>\d\d?)(?:\.? (?P<year>20\d\d))?",  # dec 25
    r"(?P<day>\d\d?)(?P<mark>[./-]) ?(?P<month>\d\d?)(?:[./-](?P<year> ?20\d\d|\d\d))?",  # 25.12.
)


class _Words:
    """Holds what has not been understood yet."""

    def __init__(self, text: str) -> None:
        self.left = text

    def take(self, *patterns: str) -> dict[str, str]:
        """Puts ";" for what the first fitting pattern finds. Gives its groups, and the whole as "text"."""
        for pattern in patterns:
            if found := re.search(rf"(?<![\w:])(?P<text>{pattern})(?![\w:])", self.left):
                self.left = f"{self.left[: found.start()]};{self.left[found.end() :]}"
                return found.groupdict("")
        return {}


def full_time(at: float) -> str:
    """Discord shows it with its weekday and date, in the reader's zone."""
    return f"<t:{int(at)}:F>"


def read_time(typed: str, now: float, zone: ZoneInfo, language: str) -> float:
    first, *others = readings(typed, now, zone, language)
    if not others:
        return first
    if datetime.fromtimestamp(others[0], zone).fold:
        raise Refusal(N_("That time comes twice that night, as the clocks go back. Choose another."))
    message = N_(
        "That could be two times. Write it in full, such as 25 dec 20:00 or 25 dec 10am.\n"
        "Earlier: {when}\nLater: {later_when}"
    )
    raise Refusal(message, when=full_time(first), later_when=full_time(others[-1]))


def readings(typed: str, now: float, zone: ZoneInfo, language: str) -> list[float]:
    """Returns every time to come that it could mean, the soonest first.

    If there is none, the refusal says why.
    """
    if len(typed) > LONGEST_TEXT:
        raise Refusal(_UNREADABLE)
    times = sorted(set(_times(typed.strip(), datetime.fromtimestamp(int(now), zone), language)))
    if times[-1] < int(now):
        raise Refusal(PASSED, when=full_time(times[-1]))
    if not (near := [at for at in times if int(now) <= at <= now + _FURTHEST_SECONDS]):
        raise Refusal(N_("That is more than a year away. I read it as: {when}"), when=full_time(times[-1]))
    return near


def _times(typed: str, now: datetime, language: str) -> list[float]:
    if stamp := TIMESTAMP.fullmatch(typed):
        return [int(stamp[1])]
    # A suggestion ends on the zone's name in brackets, and comes back as text if the person edits it.
    text = typed.removesuffix(f"({now.tzinfo})")
    is_24_hour = language != "en" or text != typed
    words = _Words(in_english(text, language))
    if span := _SPAN.fullmatch(words.left):
        hours, minutes = float((span[1] or "0").replace(",", ".")), int(span[2] or span[3] or 0)
        return [now.timestamp() + round(hours * 60 + minutes) * 60]
    clock, am_pm = words.take(*_CLOCKS), words.take(r"(?<=; )[ap]m")
    parts = [part for part in _PARTS_OF_DAY if words.take(rf"(in )?{part}")]
    dates = _dates(words, now.date(), language)
    weekday = words.take(rf"(next (weeks )?(at )?)?(?P<name>{'|'.join(WEEKDAYS)})( next weeks)?")
    # A lone number may be a day of the month, so it is an hour only beside a part of the day.
    clock = clock or (words.take(rf"{_HOUR}(?![./-])") if parts else {})
    if not text or re.sub(r"\b(at|this)\b|[;., -]", "", words.left):
        raise Refusal(_UNREADABLE)
    if not clock and not {"noon", "midnight"} & {*parts}:
        raise Refusal(N_("That names no time of day. Add one, such as 20:00."))
    local_times = [
        datetime.combine(day, time()) + offset
        for offset in _since_midnight(clock or {"hour": "12"}, am_pm.get("text"), parts, is_24_hour)
        for day in _days(dates, weekday, now, offset)
    ]
    skipped = [local for local in local_times if not _instants(local, now)]
    # Another reading must not stand in for one that the clocks skip.
    if skipped == local_times or any(local > now.replace(tzinfo=None) for local in skipped):
        raise Refusal(N_("That time does not exist that night, as the clocks go forward. Choose another."))
    return [at for local in local_times for at in _instants(local, now)]


def _since_midnight(
    clock: dict[str, str], am_pm: str | None, parts: list[str], is_24_hour: bool
) -> list[timedelta]:
    hour = int(clock["hour"]) - (clock.get("half") == "to")
    minute = 30 if "half" in clock else int(clock.get("minute") or 0)
    is_written_in_full = clock["hour"][0] == "0" or (hour >= 10 and is_24_hour and clock.get("minute"))
    if hour > 12 or (not am_pm and not parts and (hour == 12 or is_written_in_full)):
        hours = [hour] if hour * 60 + minute <= 24 * 60 else []
    else:
        hours = [one for one in range(hour % 12, 29, 12) if parts or one * 60 + minute <= 24 * 60]
    hours = [one for one in hours if all(one in _PARTS_OF_DAY[part] for part in parts)]
    hours = [one for one in hours if am_pm in (None, "am" if one % 24 < 12 else "pm")]
    if not hours or minute > 59 or hour < 0:
        raise Refusal(N_("There is no such time of day."))
    return [timedelta(hours=one, minutes=minute) for one in hours]


def _dates(words: _Words, today: date, language: str) -> list[date]:
    if near := words.take(*_NEAR_DAYS):
        return [today + timedelta(_NEAR_DAYS[near["text"]])]
    if ahead := words.take(r"in (?P<count>\d{1,3}) (?P<unit>days|weeks)"):
        return [today + timedelta(**{ahead["unit"]: int(ahead["count"])})]
    if not (found := words.take(*_DATES)):
        return []
    month = MONTHS.index(found["month"]) + 1 if found["month"] in MONTHS else int(found["month"])
    orders, mark = [(month, int(found["day"]))], found.get("mark")
    if mark:
        # Figures may be either way round. The day comes first by choice, but in Hungarian the month does.
        orders.insert(0 if language == "hu" and not found["year"] else 1, (int(found["day"]), month))
    earliest, dates = today - _JUST_PAST, []
    for order in orders:
        nearest = earliest.year + (order < (earliest.month, earliest.day))
        with contextlib.suppress(ValueError):
            dates.append(date(2000 + int(found["year"] or nearest) % 100, *order))
    if not dates:
        raise Refusal(N_("There is no such date."))
    # In English, 4/5 is in April for some and in May for others.
    return dates if language == "en" and mark != "." else dates[:1]


def _days(dates: list[date], weekday: dict[str, str], now: datetime, offset: timedelta) -> list[date]:
    # This is the first day on which the time of day is still ahead.
    first = (now.replace(tzinfo=None) - offset).date() + timedelta(1)
    if not weekday:
        return dates or [first]
    number = WEEKDAYS.index(weekday["name"])
    if dates:
        if not (fitting := [day for day in dates if day.weekday() == number]):
            raise Refusal(N_("That date falls on another day of the week."))
        return fitting
    coming = first + timedelta((number - first.weekday()) % 7)
    next_week = now.date() + timedelta(7 + number - now.weekday())
    if "next" not in weekday["text"]:
        return [coming]
    # Said on a Wednesday, "next friday" is in two days for some and in nine for others.
    return [next_week] if "weeks" in weekday["text"] or coming <= now.date() else [coming, next_week]


def _instants(local: datetime, now: datetime) -> list[float]:
    """Returns no instant for a time that the clocks skip, and two for one that they repeat."""
    both = (local.replace(tzinfo=now.tzinfo, fold=fold).timestamp() for fold in (0, 1))
    return [at for at in both if datetime.fromtimestamp(at, now.tzinfo).replace(tzinfo=None) == local]

"""Time zones as people name them: by a country or city in any of our languages, an offset or a full name."""

import re
import unicodedata
from datetime import datetime
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from zoneinfo import ZoneInfo

from babel import Locale
from babel.core import get_global

from bot.text.language import LANGUAGES

_OFFSET = re.compile(r"(?:utc|gmt)?([+-])([01]?\d)(?::?([0-5]\d)|[.,](5))?h?")
_FIXED = re.compile(r"Etc/GMT([+-])([1-9]\d?)")
# The zone database has fixed zones only for whole hours. These keep the other offsets that are in use.
_BY_MINUTES = {
    -570: "Pacific/Marquesas",
    -210: "America/St_Johns",
    210: "Asia/Tehran",
    270: "Asia/Kabul",
    330: "Asia/Kolkata",
    345: "Asia/Kathmandu",
    390: "Asia/Yangon",
    525: "Australia/Eucla",
    570: "Australia/Darwin",
    630: "Australia/Lord_Howe",
    765: "Pacific/Chatham",
    0: "UTC",
}
# The first is a placeholder, and the other two are read as offsets.
_LEFT_OUT = ("Factory", "GMT+0", "GMT-0")
_NOT_BY_CITY = (
    "Etc/",
    "US/",
    "Canada/",
    "Brazil/",
    "Chile/",
    "Mexico/",
    "Australia/North",
    "Australia/South",
    "Australia/West",
)
_BETWEEN = " · "
# People write these, and Babel has none of them.
_SHORT_NAMES = {"USA": "US", "US": "US", "UK": "GB", "England": "GB", "BiH": "BA"}
# So far ahead, only a zone's present rule is left.
_WINTER_AND_SUMMER = (datetime(2100, 1, 15), datetime(2100, 7, 15))  # noqa: DTZ001 - by any zone's clock


class Suggestion(NamedTuple):
    label: str
    zone: str


def zone_named(typed: str) -> str | None:
    """Letter case and accents do not matter. A phone may send a suggestion's label in place of its value."""
    wanted = _folded(typed.rpartition(_BETWEEN)[2])
    if offset := _OFFSET.fullmatch(wanted.replace(" ", "")):
        return _zone_at(offset)
    if known := _known().get(wanted):
        return known.zone
    in_country = _in_country(wanted)
    return in_country[0].zone if len(in_country) == 1 else None


def zones_like(typed: str) -> list[Suggestion]:
    """Suggests zones for what was typed, the best match first and each zone once."""
    wanted, exact = _folded(typed), zone_named(typed)
    if in_country := _in_country(wanted):
        return in_country
    names = sorted(
        (name for name, known in _known().items() if wanted in name and not is_fixed(known.zone)),
        key=lambda name: (
            name != wanted,
            not name.startswith(wanted),
            not _known()[name].zone.startswith("Europe/"),
            name,
        ),
    )
    best = {exact: Suggestion(zone_label(exact), exact)} if exact and wanted not in names else {}
    countries = [name for name in _countries() if len(wanted) > 2 and name.startswith(wanted)]
    for one in (*(one for name in countries for one in _in_country(name)), *map(_known().__getitem__, names)):
        best.setdefault(one.zone, one)
    return list(best.values())


def city_of(zone: str) -> str:
    return zone_label(zone).rpartition("/")[2].replace("_", " ")


def zone_label(zone: str) -> str:
    """The database's Etc/GMT-1 is what everybody else calls UTC+1."""
    fixed = _FIXED.fullmatch(zone)
    return f"UTC{'+' if fixed[1] == '-' else '−'}{fixed[2]}" if fixed else zone


def is_fixed(zone: str) -> bool:
    """Tells whether it is a bare offset, which no summer time moves."""
    return _FIXED.fullmatch(zone) is not None


def _zone_at(offset: re.Match[str]) -> str | None:
    sign, hours, minutes, half = offset.groups()
    east = (60 * int(hours) + (30 if half else int(minutes or 0))) * (1 if sign == "+" else -1)
    if east and east % 60 == 0 and -12 <= east // 60 <= 14:
        return f"Etc/GMT{-east // 60:+d}"
    return _BY_MINUTES.get(east)


def _folded(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold().translate(str.maketrans("_−–đ", " --d")))
    words = "".join(c for c in letters if not unicodedata.combining(c)).split()
    return " ".join("and" if word == "&" else word for word in words)


def _in_country(folded_name: str) -> list[Suggestion]:
    """Suggests one zone for each clock that a country keeps: Büsingen is no second zone of Germany's."""
    if folded_name not in _countries():
        return []
    name, code = _countries()[folded_name]
    best_known = set(get_global("windows_zone_mapping").values())
    by_clock: dict[object, str] = {}
    for zone in sorted(_zones_by_country()[code], key=lambda zone: zone not in best_known):
        by_clock.setdefault(tuple(map(ZoneInfo(zone).utcoffset, _WINTER_AND_SUMMER)), zone)
    return [Suggestion(f"{name}{_BETWEEN}{zone}", zone) for zone in by_clock.values()]


@cache
def _countries() -> dict[str, tuple[str, str]]:
    """Maps folded names to a country's name and code."""
    named = [(name, code) for one in LANGUAGES for code, name in Locale(one).territories.items()]
    return {
        _folded(name): (name, code)
        for name, code in (*named, *_SHORT_NAMES.items())
        if code in _zones_by_country()
    }


@cache
def _zones_by_country() -> dict[str, list[str]]:
    """Reads the zone database's own list, since Babel's spells some zones as they were decades ago."""
    found: dict[str, list[str]] = {}
    for line in files("tzdata").joinpath("zoneinfo", "zone.tab").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            code, _, zone, *_ = line.split("\t")
            found.setdefault(code, []).append(zone)
    return found


@cache
def _known() -> dict[str, Suggestion]:
    """Maps folded names to zones. Where two zones share a name, the zone database's own spelling wins."""
    # zoneinfo's own list would open every zone's file.
    zones = files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
    zones = [zone for zone in zones if zone not in _LEFT_OUT]
    places = [zone for zone in zones if "/" in zone and not zone.startswith(_NOT_BY_CITY)]
    cities = [(city_of(zone), zone) for zone in places]
    for names in (Locale(language).time_zones for language in LANGUAGES):
        cities += [(city, zone) for zone in places if (city := names.get(zone, {}).get("city"))]
    known = {_folded(city): Suggestion(f"{city}{_BETWEEN}{zone}", zone) for city, zone in reversed(cities)}
    known |= {_folded(zone): Suggestion(zone, zone) for zone in zones}
    # The database's old "Portugal" leaves out the Azores.
    return {name: one for name, one in known.items() if name not in _countries()}

"""Time zones as people name them: by a city in any of our languages, by an offset, or by their full name."""

import re
import unicodedata
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from babel import Locale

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


class Suggestion(NamedTuple):
    label: str
    zone: str


def zone_named(typed: str) -> str | None:
    """Letter case and accents do not matter. A phone may send a suggestion's label in place of its value."""
    wanted = _folded(typed.rpartition(_BETWEEN)[2])
    if offset := _OFFSET.fullmatch(wanted.replace(" ", "")):
        return _zone_at(offset)
    known = _known().get(wanted)
    return known and known.zone


def zones_like(typed: str) -> list[Suggestion]:
    """Suggests zones for what was typed, the best match first and each zone once."""
    wanted, exact = _folded(typed), zone_named(typed)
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
    for name in names:
        best.setdefault(_known()[name].zone, _known()[name])
    return list(best.values())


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
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


@cache
def _known() -> dict[str, Suggestion]:
    """Maps folded names to zones. Where two zones share a name, the zone database's own spelling wins."""
    # zoneinfo's own list would open every zone's file.
    zones = files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
    zones = [zone for zone in zones if zone not in _LEFT_OUT]
    places = [zone for zone in zones if "/" in zone and not zone.startswith(_NOT_BY_CITY)]
    cities = [(zone.rpartition("/")[2].replace("_", " "), zone) for zone in places]
    for names in (Locale(language).time_zones for language in LANGUAGES):
        cities += [(city, zone) for zone in places if (city := names.get(zone, {}).get("city"))]
    known = {_folded(city): Suggestion(f"{city}{_BETWEEN}{zone}", zone) for city, zone in reversed(cities)}
    return known | {_folded(zone): Suggestion(zone, zone) for zone in zones}

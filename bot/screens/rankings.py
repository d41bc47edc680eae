"""The rows of a ranking in words, alike wherever one is shown."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

from bot.screens.layout import dotted
from bot.store.rankings import Ranking, Row
from bot.text.language import Translator
from bot.text.names import escaped_name, shortened

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_SHORTEST_NAME, _LONGEST_NAME = 9, 14
# Beside a place, this many letters fit one line of a phone.
_NAME_AND_SCORE = 25


class Winners(NamedTuple):
    """These people share the first place in something, such as a card night."""

    title: str
    names: Sequence[str | None]
    """They are not escaped. None stands for a person who deleted their data."""


def raw_name(t: Translator, name: str | None) -> str:
    return t("Former player") if name is None else name


def shown_name(t: Translator, name: str | None) -> str:
    return escaped_name(raw_name(t, name))


def short_names(t: Translator, names: Sequence[str | None], longest: int = _LONGEST_NAME) -> list[str]:
    """Returns the names cut and escaped for a message. Long ones that begin alike still differ."""
    cut = shortened([name or "" for name in names], longest)
    return [shown_name(t, name and short) for name, short in zip(names, cut, strict=True)]


def halves(points: float) -> str:
    return f"{int(points) or ''}½" if points % 1 else str(int(points))


def half_points(t: Translator, points: float) -> str:
    """Returns points that may end in a half, with their noun."""
    return t.plural("{points} point", "{points} points", ceil(points), points=halves(points))


def more_players(t: Translator, count: int) -> str:
    return t.plural("and {count} more player", "and {count} more players", count)


def placed(place: int, name: str, has_medals: bool = True) -> str:
    # The no-break space keeps Discord from making a list of it.
    return (
        f"{MEDALS[place]} {name}" if has_medals and place in MEDALS else f"{place}.\N{NO-BREAK SPACE}{name}"
    )


def board_lines(
    t: Translator, ranking: Ranking, score: Callable[[Row], str], *, has_medals: bool = True
) -> list[str]:
    """Returns a page's rows, and the reader's own. `score` gives a row's one number, with its noun."""
    shown = _with_own_row(ranking)
    rows = [row for row in shown if row]
    longest = min(_LONGEST_NAME, _NAME_AND_SCORE - max((len(score(row)) for row in rows), default=0))
    names = dict(
        zip(rows, short_names(t, [row.name for row in rows], max(_SHORTEST_NAME, longest)), strict=True)
    )

    def line(row: Row) -> str:
        name = t("{name} (you)", name=f"**{names[row]}**") if row in ranking.others else names[row]
        return dotted(placed(row.place, name, has_medals), score(row).replace(" ", "\N{NO-BREAK SPACE}"))

    return [line(row) if row else "⋯" for row in shown]


def own_standing(t: Translator, title: str, place: int, players: int, score: str) -> str:
    """Says where the reader stands on one board. `score` comes with its noun."""
    where = t("place {place} of {players}", place=place, players=players)
    return dotted(f"**{title}:** {MEDALS.get(place, '')}".rstrip() + f" {where}", score)


def _with_own_row(ranking: Ranking) -> list[Row | None]:
    """None stands for the gap between the page and the reader's row."""
    own = next((one for one in ranking.others if one not in ranking.rows), None)
    if own is None:
        return [*ranking.rows]
    return [own, None, *ranking.rows] if own.place < ranking.rows[-1].place else [*ranking.rows, None, own]

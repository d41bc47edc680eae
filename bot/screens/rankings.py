"""The rows of a ranking in words, alike wherever one is shown."""

from collections.abc import Mapping, Sequence

from bot.store.rankings import Ranking, Row
from bot.text.language import Translator
from bot.text.names import escaped_name, plain_name

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


# With its score and a note, such a name still fits one line of a phone.
_LONGEST_NAME = 14


def raw_name(t: Translator, name: str | None) -> str:
    return t("Former player") if name is None else name


def shown_name(t: Translator, name: str | None) -> str:
    return escaped_name(raw_name(t, name))


def halves(points: float) -> str:
    return f"{int(points) or ''}½" if points % 1 else str(int(points))


def more_players(t: Translator, count: int) -> str:
    return t.plural("and {count} more player", "and {count} more players", count)


def ranked_lines(t: Translator, scores: Mapping[Row, str], own: Sequence[Row] = ()) -> dict[Row, str]:
    """The scores come first and equally wide, so that they form a column."""
    width = max(map(len, scores.values()), default=0)
    return {
        row: f"{_mark(row, own, MEDALS)} `{score:>{width}}` **{row.place}. {_short_name(t, row)}**"
        for row, score in scores.items()
    }


def with_own_row(ranking: Ranking) -> list[Row | None]:
    """Returns a page's rows and the reader's own. None stands for the gap between them."""
    own = next((one for one in ranking.others if one not in ranking.rows), None)
    if own is None:
        return [*ranking.rows]
    return [own, None, *ranking.rows] if own.place < ranking.rows[-1].place else [*ranking.rows, None, own]


def solo_line(t: Translator, row: Row, own: Sequence[Row] = ()) -> str:
    record = t("wins: {wins} of {games}", wins=row.wins, games=row.games)
    return f"{_mark(row, own, {})} **{_short_name(t, row)}** · {record}"


def _mark(row: Row, own: Sequence[Row], medals: Mapping[int, str]) -> str:
    return "👉" if row in own else medals.get(row.place, "▫️")


def _short_name(t: Translator, row: Row) -> str:
    return shown_name(t, row.name and plain_name(row.name, _LONGEST_NAME))

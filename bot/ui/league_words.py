"""What the leaderboard, the statistics and the weekly post say alike."""

from collections.abc import Mapping, Sequence

from babel.dates import format_interval

from bot.standings.boards import Row
from bot.standings.weeks import Week
from bot.text.language import Translator
from bot.text.names import escaped_name, plain_name

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
# With its score and a note, such a name still fits one line of a phone.
_LONGEST_NAME = 14


def dates(t: Translator, week: Week) -> str:
    # Babel's thin spaces are not in every font.
    return " ".join(format_interval(week.monday, week.sunday, "yMMMd", locale=t.language).split())


def raw_name(t: Translator, name: str | None) -> str:
    return t("Former player") if name is None else name


def shown_name(t: Translator, name: str | None) -> str:
    return escaped_name(raw_name(t, name))


def halves(points: float) -> str:
    return f"{int(points) or ''}½" if points % 1 else str(int(points))


def games(t: Translator, count: int) -> str:
    return t.plural("{count} game", "{count} games", count)


def wins(t: Translator, count: int) -> str:
    return t.plural("{count} win", "{count} wins", count)


def ranked_lines(t: Translator, scores: Mapping[Row, str], own: Sequence[Row] = ()) -> dict[Row, str]:
    """The scores come first and equally wide, so that they form a column."""
    width = max(map(len, scores.values()), default=0)
    return {
        row: f"{_mark(row, own, MEDALS)} `{score:>{width}}` **{row.place}. {_short_name(t, row)}**"
        for row, score in scores.items()
    }


def solo_line(t: Translator, row: Row, own: Sequence[Row] = ()) -> str:
    record = t("wins: {wins} of {games}", wins=row.wins, games=row.games)
    return f"{_mark(row, own, {})} **{_short_name(t, row)}** · {record}"


def _mark(row: Row, own: Sequence[Row], medals: Mapping[int, str]) -> str:
    return "👉" if row in own else medals.get(row.place, "▫️")


def _short_name(t: Translator, row: Row) -> str:
    return shown_name(t, row.name and plain_name(row.name, _LONGEST_NAME))

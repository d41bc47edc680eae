"""What the leaderboard, the statistics and the weekly post say alike."""

from babel.dates import format_interval

from bot.standings.boards import Row
from bot.standings.weeks import Week
from bot.text.language import Translator
from bot.text.names import escaped_name
from bot.ui.layout import dotted

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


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


def ranked_line(t: Translator, row: Row, score: str, note: str | None, *, is_own: bool = False) -> str:
    """Short enough for one line of a phone, with all but the longest names."""
    who = f"{row.place}. {shown_name(t, row.name)}"
    mark = "👉" if is_own else _MEDALS.get(row.place, "▫️")
    return dotted(f"{mark} **{who}** `{score}`", note)


def solo_line(t: Translator, row: Row, *, is_own: bool = False) -> str:
    record = t("wins: {wins} of {games}", wins=row.wins, games=row.games)
    return dotted(f"{'👉' if is_own else '▫️'} **{shown_name(t, row.name)}**", record)

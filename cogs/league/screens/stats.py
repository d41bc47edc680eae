"""/stats."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.game import Games
from bot.hooks import StatsSection
from bot.screens.game import results_of
from bot.screens.layout import (
    Layout,
    Style,
    button,
    dotted,
    picture,
    row,
    small,
    text,
    unboxed,
)
from bot.screens.taps import Tap
from bot.text.dates import month_and_year
from bot.text.language import Translator
from bot.text.names import escaped_name, plain_name
from bot.text.refusals import any_command
from cogs.league.model.boards import Career
from cogs.league.model.ratings import PROVISIONAL_GAMES
from cogs.league.screens import words

_CHART = "ratings.png"
_TITLES_SHOWN = 3


class StatsPages(NamedTuple):
    """Holds all that /stats has on one person: a page for each game, and one for each feature's section."""

    user_id: int
    name: str
    careers: Sequence[Career]
    sections: Sequence[StatsSection]


def stats(t: Translator, games: Games, pages: StatsPages, key: str = "") -> Layout:
    """Without a page of that key, shows that of their most played game, or else the first that there is."""
    name = escaped_name(pages.name)
    every = [*(_page(t, career) for career in pages.careers), *pages.sections]
    if not every:
        nothing = t(
            "No finished games here yet. Open a table with {commands}.", commands=any_command(t, games)
        )
        return unboxed(text(f"### {name}", nothing))
    if pages.careers and key not in (one.key for one in every):
        key = max(pages.careers, key=lambda career: career.games).game.name
    shown = next((one for one in every if one.key == key), every[0])

    def tap(action: str, page: StatsSection) -> Tap:
        # It carries the name, since the bot keeps no list of members to look that up in.
        return Tap(action, pages.user_id, choice=f"{page.key}/{plain_name(pages.name)}")

    tabs = [
        button(one.title, tap("stats", one), Style.primary if one is shown else Style.secondary)
        for one in every
    ]
    has_chart = any(one.game.name == shown.key and len(one.ratings) > 1 for one in pages.careers)
    return unboxed(
        text("### " + dotted(name, shown.title), *shown.lines),
        row(
            *(tabs if len(tabs) > 1 else []),
            button(t("Rating chart"), tap("stats_chart", shown)) if has_chart else None,
        ),
    )


def chart_message(t: Translator, name: str, career: Career, png: bytes) -> Layout:
    charted = len(career.ratings)
    cut = t.plural(
        "The chart shows the last {count} ranked game.",
        "The chart shows the last {count} ranked games.",
        charted,
    )
    return unboxed(
        text("### " + dotted(escaped_name(name), career.game.title), *_rating(t, career)),
        picture(_CHART, t("A chart of the rating after each ranked game")),
        text(small(words.rating_key(t)), small(cut) if charted < career.ranked_games else None),
    )._replace(files=((_CHART, png),))


def _page(t: Translator, career: Career) -> StatsSection:
    def record(games: int, wins: int) -> str:
        return dotted(words.games(t, games), words.wins(t, wins))

    solo = t("Against the computer: {record}", record=record(career.solo_games, career.solo_wins))
    rivalry = career.rivalry and t(
        "Games with you: you finished ahead in {ahead}, behind in {behind} and level in {level}.",
        **career.rivalry._asdict(),
    )
    lines = [
        _titles(t, career),
        *_rating(t, career),
        record(career.games, career.wins),
        small(solo) if career.solo_games else None,
        t("Wins in a row: {streak} now, {best} at best", streak=career.streak, best=career.best_streak),
        rivalry,
        *results_of(career.game).statistics(t, career.tallies),
    ]
    return StatsSection(career.game.name, career.game.title, lines)


def _titles(t: Translator, career: Career) -> str | None:
    if not career.titles:
        return None
    months = [month_and_year(t, month.first_day, short=True) for month in career.titles]
    if len(months) <= _TITLES_SHOWN:
        return "👑 " + t("Champion of the month: {months}", months=", ".join(months))
    return "👑 " + t.plural(
        "Champion of {count} month, last in {month}",
        "Champion of {count} months, last in {month}",
        len(months),
        month=months[0],
    )


def _rating(t: Translator, career: Career) -> list[str | None]:
    if not career.ratings:
        if career.short_games:
            return [t("No rating yet: the games against people were too short to rank.")]
        if career.games > career.solo_games:
            return [t("No rating yet: a ranked game takes two members of the server.")]
        return [t("No rating yet: games against the computer are not ranked.")]
    to_play = PROVISIONAL_GAMES + 1 - career.ranked_games
    provisional = t.plural(
        "Provisional: it settles after {count} more ranked game.",
        "Provisional: it settles after {count} more ranked games.",
        to_play,
    )
    note = words.being_recalculated(t) if career.is_rebuilding else provisional if to_play > 0 else None
    return [t("Rating: {rating}", rating=f"**{career.ratings[-1]}**"), small(note)]

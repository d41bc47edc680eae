"""/stats."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.game import Games
from bot.hooks import StatsSection
from bot.screens.game import results_of
from bot.screens.layout import Component, Layout, Style, button, card, dotted, picture, row, small, text
from bot.screens.taps import Tap
from bot.text.dates import month_and_year
from bot.text.language import Translator
from bot.text.names import escaped_name, plain_name
from bot.text.refusals import any_command
from cogs.league.model.boards import Career
from cogs.league.model.ratings import PROVISIONAL_GAMES
from cogs.league.screens import words

_CHART = "ratings.png"
_TITLES_SHOWN = 24


class StatsPages(NamedTuple):
    """Holds all that /stats has on one person: a page for each game, and one for each feature's section."""

    user_id: int
    name: str
    careers: Sequence[Career]
    sections: Sequence[StatsSection]

    def page(self, key: str) -> Career | StatsSection | None:
        """Without a page of that key, returns that of their most played game, or else any that there is."""
        pages: list[Career | StatsSection] = [
            *sorted(self.careers, key=lambda one: -one.games),
            *self.sections,
        ]
        return next((one for one in pages if _key(one) == key), pages[0] if pages else None)


def stats(
    t: Translator, games: Games, pages: StatsPages, shown: Career | StatsSection | None, chart: bytes | None
) -> Layout:
    name = escaped_name(pages.name)
    if shown is None:
        nothing = t(
            "No finished games here yet. Open a table with {commands}.", commands=any_command(t, games)
        )
        return card(text(f"### {name}", nothing))
    every: list[Career | StatsSection] = [*pages.careers, *pages.sections]
    # A button carries the name, since the bot keeps no list of members to look it up in.
    tabs = [
        button(
            _title(one),
            Tap("stats", pages.user_id, choice=f"{_key(one)}/{plain_name(pages.name)}"),
            Style.primary if one is shown else Style.secondary,
        )
        for one in every
    ]
    layout = card(
        text(
            "### " + dotted(name, _title(shown)),
            *(_career_lines(t, shown) if isinstance(shown, Career) else shown.lines),
        ),
        _chart(t, shown) if chart and isinstance(shown, Career) else None,
        row(*tabs) if len(tabs) > 1 else None,
    )
    return layout._replace(files=((_CHART, chart),)) if chart else layout


def _key(page: Career | StatsSection) -> str:
    return page.game.name if isinstance(page, Career) else page.key


def _title(page: Career | StatsSection) -> str:
    return page.game.title if isinstance(page, Career) else page.title


def _chart(t: Translator, career: Career) -> list[Component]:
    charted = len(career.ratings)
    cut = t.plural(
        "The chart shows the last {count} ranked game.",
        "The chart shows the last {count} ranked games.",
        charted,
    )
    note = text(small(cut)) if charted < career.ranked_games else None
    return [picture(_CHART, t("A chart of the rating after each ranked game")), *filter(None, [note])]


def _career_lines(t: Translator, career: Career) -> list[str | None]:
    solo = t("Wins against the computer: {wins} of {games}", wins=career.solo_wins, games=career.solo_games)
    rivalry = career.rivalry and t(
        "Head to head: you are ahead in {ahead}, behind in {behind} and level in {level}.",
        **career.rivalry._asdict(),
    )
    return [
        _titles(t, career),
        _rating(t, career),
        small(words.being_recalculated(t)) if career.is_rebuilding and career.ratings else None,
        dotted(words.games(t, career.games), words.wins(t, career.wins)),
        t("Wins in a row: {streak} now, {best} at best", streak=career.streak, best=career.best_streak),
        solo if career.solo_games else None,
        rivalry,
        *results_of(career.game).statistics(t, career.tallies),
    ]


def _titles(t: Translator, career: Career) -> str | None:
    if not career.titles:
        return None
    months = [month_and_year(t, month.first_day, short=True) for month in career.titles[:_TITLES_SHOWN]]
    if len(career.titles) > _TITLES_SHOWN:
        months.append(f"… ({len(career.titles)})")
    return "👑 " + t("Champion of the month: {months}", months=", ".join(months))


def _rating(t: Translator, career: Career) -> str:
    if not career.ratings:
        if career.short_games:
            return t("No rating yet: the games against people were too short to rank.")
        if career.games > career.solo_games:
            return t("No rating yet: a ranked game takes two members of the server.")
        return t("No rating yet: games against the computer are not ranked.")
    rating = f"**{career.ratings[-1]}**"
    if career.ranked_games <= PROVISIONAL_GAMES:
        return t("Rating: {rating} (provisional)", rating=rating)
    return t("Rating: {rating}", rating=rating)

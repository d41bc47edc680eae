"""/stats."""

from collections.abc import Sequence

from bot.engine.game import Games
from bot.screens.game import results_of
from bot.screens.layout import Layout, card, divider, dotted, picture, small, text
from bot.text.dates import month_and_year
from bot.text.language import Translator
from bot.text.names import escaped_name
from bot.text.refusals import any_command
from cogs.league.model.boards import Career
from cogs.league.model.ratings import PROVISIONAL_GAMES
from cogs.league.screens import words

_CHART = "ratings.png"
_TITLES_SHOWN = 24


def stats(t: Translator, games: Games, name: str, careers: Sequence[Career], chart: bytes | None) -> Layout:
    heading = "## " + escaped_name(name)
    if not careers:
        return card(
            text(
                heading,
                t(
                    "No finished games here yet. Open a table with {commands}.",
                    commands=any_command(t, games),
                ),
            )
        )
    charted = max((len(one.ratings) for one in careers if len(one.ratings) < one.ranked_games), default=0)
    cut = t.plural(
        "The chart shows the last {count} ranked game.",
        "The chart shows the last {count} ranked games.",
        charted,
    )
    layout = card(
        text(heading),
        *(part for career in careers for part in (divider(), text(*_career_lines(t, career)))),
        picture(_CHART, t("A chart of the rating after each ranked game")) if chart else None,
        text(small(cut)) if chart and charted else None,
    )
    return layout._replace(files=((_CHART, chart),)) if chart else layout


def _career_lines(t: Translator, career: Career) -> list[str | None]:
    solo = t("Wins against the computer: {wins} of {games}", wins=career.solo_wins, games=career.solo_games)
    rivalry = career.rivalry and t(
        "Head to head: you are ahead in {ahead}, behind in {behind} and level in {level}.",
        **career.rivalry._asdict(),
    )
    return [
        f"### {career.game.title}",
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
        if career.games > career.solo_games:
            return t("No rating yet: the games against people were too short to rank.")
        return t("No rating yet: games against the computer are not ranked.")
    rating = f"**{career.ratings[-1]}**"
    if career.ranked_games <= PROVISIONAL_GAMES:
        return t("Rating: {rating} (provisional)", rating=rating)
    return t("Rating: {rating}", rating=rating)

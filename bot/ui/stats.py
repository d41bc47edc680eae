"""/stats."""

from collections.abc import Mapping, Sequence

from bot.games.game import Tally
from bot.games.registry import GAMES
from bot.standings.boards import Career
from bot.standings.form import PROVISIONAL_GAMES
from bot.text.language import N_, Translator
from bot.text.names import escaped_name
from bot.ui import league_words as words
from bot.ui.layout import Layout, card, divider, dotted, picture, small, text

_CHART = "ratings.png"
_BAR_LENGTH = 8
_ROLES = {
    "declarer": N_("Success as declarer: {percent}% ({successes} of {attempts})"),
    "follower": N_("Success as follower: {percent}% ({successes} of {attempts})"),
}


def stats(t: Translator, name: str, careers: Sequence[Career], chart: bytes | None) -> Layout:
    heading = "## " + escaped_name(name)
    if not careers:
        return card(
            text(heading, t("No finished games in this server yet. Open a table with /raub or /rikiki."))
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
        f"### {GAMES[career.game].title}",
        _rating(t, career),
        dotted(words.games(t, career.games), words.wins(t, career.wins)),
        t("Wins in a row: {streak} now, {best} at best", streak=career.streak, best=career.best_streak),
        solo if career.solo_games else None,
        rivalry,
        *(
            t(label, percent=_percent(tally), **tally._asdict())
            for role, label in _ROLES.items()
            if (tally := career.tallies.get(role))
        ),
        *_exact_bids(t, career.tallies),
    ]


def _rating(t: Translator, career: Career) -> str:
    if not career.ratings:
        return t("No rating yet: that takes a ranked game.")
    rating = f"**{career.ratings[-1]}**"
    if career.ranked_games <= PROVISIONAL_GAMES:
        return t("Rating: {rating} (provisional)", rating=rating)
    return t("Rating: {rating}", rating=rating)


def _exact_bids(t: Translator, tallies: Mapping[str, Tally]) -> list[str]:
    by_size = {
        int(key.removeprefix("exact/")): one for key, one in tallies.items() if key.startswith("exact/")
    }
    if not by_size:
        return []
    lines = []
    for size, tally in sorted(by_size.items()):
        bar = "█" * round(_BAR_LENGTH * tally.successes / tally.attempts)
        lines.append(
            f"{size:>2} {bar:░<{_BAR_LENGTH}} {_percent(tally):>3}% {tally.successes}/{tally.attempts}"
        )
    return [t("Exact bids, by cards in hand:"), "```", *lines, "```"]


def _percent(tally: Tally) -> int:
    return round(100 * tally.successes / tally.attempts)

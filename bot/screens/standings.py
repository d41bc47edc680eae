"""How a game ended: the final message, and the panels' last state."""

from typing import Any, NamedTuple

from bot.engine.game import View
from bot.screens import deal, sections
from bot.screens.layout import (
    Accent,
    Component,
    Layout,
    Style,
    button,
    card,
    dotted,
    picture,
    row,
    rows,
    small,
    text,
)
from bot.screens.league_words import MEDALS, halves
from bot.screens.taps import Tap
from bot.screens.wording import Wording, name_of
from bot.standings.results import Result
from bot.tables.table import Ending
from bot.tables.view import TableView
from bot.text.language import N_, Translator
from bot.text.names import escaped_name

_CHART = "totals.png"
_ENDINGS = {
    Ending.WIN_TAKEN: N_("The others left."),
    Ending.TIME_UP: N_("The round's time was up."),
    Ending.VOTE: N_("The players voted to end the game."),
    Ending.MODERATOR: N_("A moderator ended the game."),
    Ending.IDLE: N_("Nobody was playing any more."),
    Ending.ALL_LEFT: N_("Everyone left the table."),
    Ending.CHANNEL_GONE: N_("The table's channel is gone."),
}
_HAVE_A_WINNER = (Ending.PLAYED_OUT, Ending.WIN_TAKEN, Ending.TIME_UP)


class Finale(NamedTuple):
    """The parts of the final message that take a moment to make."""

    chart: bytes | None = None
    note: str | None = None


def final_message(words: Wording, table: TableView, view: View[Any], finale: Finale) -> Layout:
    t = words.t
    layout = card(
        text(*_standings(words, table, view)),
        picture(_CHART, t("A chart of the totals after each deal")) if finale.chart else None,
        text(small(finale.note)),
        row(*_buttons(words, table)),
        accent=Accent.YOUR_TURN if table.ending in _HAVE_A_WINNER else Accent.QUIET,
    )
    return layout._replace(files=((_CHART, finale.chart),)) if finale.chart else layout


def final_panel(words: Wording, table: TableView, view: View[Any], heading: str | None) -> Layout:
    has_last_deal = table.ending in _HAVE_A_WINNER and not view.to_move
    parts = sections.divided(
        text(*deal.result(words, view)) if has_last_deal else None,
        text(small(heading), *_standings(words, table, view)),
    )
    refresh = button(words.t("Refresh"), Tap("refresh", table.id))
    return Layout([*parts, *rows([*_buttons(words, table), refresh])])


def unranked(t: Translator, table: TableView) -> str | None:
    if table.ranked:
        return None
    if sum(seat.starter.is_person for seat in table.seats) < 2:
        return t("Not ranked: that takes two people")
    return t("Not ranked: too short")


def _buttons(words: Wording, table: TableView) -> list[Component]:
    return [
        button(words.t("Rematch"), Tap("rematch", table.id), Style.success),
        button(words.t("Scores"), Tap("scores", table.id)),
        button(words.t("Review"), Tap("review", table.id)),
    ]


def _standings(words: Wording, table: TableView, view: View[Any]) -> list[str | None]:
    t, result, deals = words.t, table.result, len(view.standing.results)
    assert result is not None
    sign = 1 if table.setup.game.lowest_wins else -1
    order = sorted(
        range(view.players), key=lambda at: (result.placings[at].place, sign * result.placings[at].total)
    )
    totals = deal.totals_column(tuple(placing.total for placing in result.placings))
    summary = dotted(
        table.setup.game.title, t.plural("{count} deal", "{count} deals", deals) if deals else None
    )
    return [
        "### " + _headline(words, table, result),
        "🚫 " + t("This game was voided, and counts for nobody.")
        if result.is_void
        else _why(t, table, result),
        *(_line(words, table, result, seat, totals[seat]) for seat in order),
        small(summary),
        small(unranked(t, table)) if result.counted else None,
    ]


def _headline(words: Wording, table: TableView, result: Result) -> str:
    winners = [seat for seat, placing in enumerate(result.placings) if placing.won]
    if table.ending not in _HAVE_A_WINNER or not result.counted:
        return words.t("Game stopped")
    if len(winners) == 1:
        return "🏆 " + words.t("{name} wins!", name=words.names[winners[0]])
    return (
        "🏆 " + words.t("{names} share the win!", names=words.listing(winners))
        if winners
        else words.t("Game over")
    )


def _why(t: Translator, table: TableView, result: Result) -> str | None:
    if table.ending is None or table.ending is Ending.PLAYED_OUT:
        return None
    is_alone = table.ending is Ending.VOTE and table.is_solo
    why = t("Its player ended it early.") if is_alone else t(_ENDINGS[table.ending])
    if not result.counted:
        return f"{why} {t('It ended too early to count for anybody.')}"
    has_finishers = any(placing.is_person and not placing.quit for placing in result.placings)
    return (
        f"{why} {t('It counts on the totals so far.')}"
        if has_finishers and table.ending is not Ending.WIN_TAKEN
        else why
    )


def _line(words: Wording, table: TableView, result: Result, seat: int, total: str) -> str:
    t, placing, holder = words.t, result.placings[seat], table.seats[seat]
    is_placed = result.counted and not placing.quit
    medal = MEDALS.get(placing.place) if is_placed and table.ending in _HAVE_A_WINNER else None
    # A guest's play does not lift a leaver off the last place.
    name = (
        escaped_name(name_of(t, holder.starter))
        if holder.is_guest and placing.is_person
        else words.names[seat]
    )
    if holder.is_guest and not placing.is_person:
        remark = t("for fun")
    elif placing.quit:
        remark = t("did not finish") if result.counted else ""
    else:
        remark = (
            t("league +{points}", points=halves(result.league_points(seat)))
            if result.ranked and placing.is_person and not result.is_void
            else ""
        )
    return dotted(f"{medal or '▫️'} {total} **{f'{placing.place}. ' if is_placed else ''}{name}**", remark)

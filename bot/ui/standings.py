"""How a game ended: the final message, and the panels' last state."""

from typing import Any, NamedTuple

from bot.games.game import View
from bot.standings.results import Result
from bot.tables.table import Ending
from bot.tables.view import TableView
from bot.text.language import N_
from bot.ui import sections
from bot.ui.layout import Accent, Component, Layout, Style, button, card, dotted, picture, row, small, text
from bot.ui.league_words import MEDALS, halves
from bot.ui.pen import Pen
from bot.ui.taps import Tap

_CHART = "totals.png"
_ENDINGS = {
    Ending.WIN_TAKEN: N_("The others left, and the last player took the win."),
    Ending.VOTE: N_("The players voted to end the game."),
    Ending.MODERATOR: N_("A moderator ended the game."),
    Ending.IDLE: N_("The table closed because nobody was playing."),
    Ending.ALL_LEFT: N_("Everyone left the table."),
    Ending.CHANNEL_GONE: N_("The table closed because its channel is gone."),
}


class Finale(NamedTuple):
    """The parts of the final message that take a moment to make."""

    chart: bytes | None = None
    note: str | None = None


def final_message(pen: Pen, table: TableView, view: View[Any], finale: Finale) -> Layout:
    t = pen.t
    layout = card(
        *_standings(pen, table, view),
        picture(_CHART, t("A chart of the totals after each deal")) if finale.chart else None,
        text(small(finale.note)),
        row(*_buttons(pen, table)),
        accent=Accent.YOUR_TURN,
    )
    return layout._replace(files=((_CHART, finale.chart),)) if finale.chart else layout


def final_panel(pen: Pen, table: TableView, view: View[Any], back: Component | None) -> Layout:
    """A DM cannot hold a lobby, so there the way to a rematch is the link back."""
    rematch, *others = _buttons(pen, table)
    refresh = button(pen.t("Refresh"), Tap("refresh", table.id))
    return card(*_standings(pen, table, view), row(back or rematch, *others, refresh), accent=Accent.QUIET)


def _buttons(pen: Pen, table: TableView) -> list[Component]:
    return [
        button(pen.t("Rematch"), Tap("rematch", table.id), Style.GOOD),
        button(pen.t("Scores"), Tap("scores", table.id)),
        button(pen.t("Review"), Tap("review", table.id)),
    ]


def _standings(pen: Pen, table: TableView, view: View[Any]) -> list[Component]:
    t, result, deals = pen.t, table.result, view.standing.results
    assert result is not None
    order = sorted(range(view.players), key=lambda seat: result.placings[seat].place)
    summary = dotted(table.setup.game.title, t.plural("{count} deal", "{count} deals", len(deals)))
    ended_alone = table.ending is Ending.VOTE and table.is_solo
    why = _ENDINGS.get(table.ending) if table.ending and not ended_alone else None
    totals = sections.totals_column(tuple(placing.total for placing in result.placings))
    last_deal = None
    if table.ending is Ending.PLAYED_OUT:
        last_trick = sections.last_trick(pen, view, with_names=False) if view.tricks else None
        last_deal = text(sections.deal_footnote(pen, view), last_trick)
    return sections.divided(
        text(
            "## " + _headline(pen, table, result),
            small(summary),
            why and t(why),
            None if result.counted else t("It ended too early to count for anybody."),
        ),
        text(sections.totals_key(t, table), *(_line(pen, result, seat, totals[seat]) for seat in order)),
        last_deal,
    )


def _headline(pen: Pen, table: TableView, result: Result) -> str:
    winners = [seat for seat, placing in enumerate(result.placings) if placing.won]
    if not winners or not (result.counted or table.ending is Ending.WIN_TAKEN):
        return pen.t("Game over")
    if len(winners) == 1:
        return "🏆 " + pen.t("{name} wins!", name=pen.names[winners[0]])
    return "🏆 " + pen.t("{names} share the win!", names=pen.listing(winners))


def _line(pen: Pen, result: Result, seat: int, total: str) -> str:
    t, placing = pen.t, result.placings[seat]
    medal = MEDALS.get(placing.place) if result.counted and not placing.quit else None
    earns = result.ranked and placing.is_person
    return dotted(
        f"{medal or '▫️'} {total} **{placing.place}. {pen.names[seat]}**",
        t("did not finish") if placing.quit else None,
        t("league +{points}", points=halves(result.league_points(seat))) if earns else None,
    )

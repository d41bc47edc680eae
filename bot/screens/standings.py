"""How a game ended: the final message, and the panels' last state."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.engine.game import Game, View
from bot.screens import deal
from bot.screens.layout import (
    Accent,
    Component,
    Layout,
    Style,
    button,
    card,
    divider,
    dotted,
    picture,
    row,
    small,
    text,
    unboxed,
)
from bot.screens.rankings import halves, placed
from bot.screens.taps import Tap
from bot.screens.wording import Wording, name_of, points_in_words, side_by_side
from bot.tables.results import Result
from bot.tables.table import Ending
from bot.tables.view import TableView
from bot.text.language import N_, Translator
from bot.text.names import escaped_name

_CHART = "totals.png"
_ENDINGS = {
    Ending.WIN_TAKEN: N_("The others left."),
    Ending.TIME_UP: N_("The round was over."),
    Ending.VOTE: N_("The players voted to end the game."),
    Ending.MODERATOR: N_("A moderator ended the game."),
    Ending.IDLE: N_("Nobody was playing any more."),
    Ending.ALL_LEFT: N_("Everyone left the table."),
    Ending.CHANNEL_GONE: N_("The table's channel is gone."),
}
_HAVE_A_WINNER = (Ending.PLAYED_OUT, Ending.WIN_TAKEN, Ending.TIME_UP)


class Finale(NamedTuple):
    """Holds the parts of the final message that take a moment to make."""

    chart: bytes | None = None
    note: str | None = None


def final_message(words: Wording, table: TableView, view: View[Any], finale: Finale) -> Layout:
    t, is_void = words.t, table.result and table.result.is_void
    layout = card(
        text(*_standings(words, table, view)),
        chart_of_totals(t) if finale.chart else None,
        text(small(finale.note)),
        row(*_buttons(words, table)),
        accent=Accent.YOUR_TURN if table.ending in _HAVE_A_WINNER and not is_void else Accent.QUIET,
    )
    return with_chart(layout, finale.chart)


def chart_of_totals(t: Translator) -> Component:
    """Returns the chart's place in a message. `with_chart` attaches its file."""
    return picture(_CHART, t("A chart of the totals after each deal"))


def with_chart(layout: Layout, chart: bytes | None) -> Layout:
    return layout._replace(files=((_CHART, chart),)) if chart else layout


def final_panel(words: Wording, table: TableView, view: View[Any], heading: str | None) -> Layout:
    has_last_deal = table.ending in _HAVE_A_WINNER and not view.to_move
    return unboxed(
        *([text(*deal.result(words, view, only_own=True)), divider()] if has_last_deal else []),
        text(small(heading), *_standings(words, table, view)),
        row(*_buttons(words, table), button(words.t("Refresh"), Tap("refresh", table.id))),
    )


def standing_line(t: Translator, place: int | None, name: str, total: int) -> str:
    return dotted(name if place is None else placed(place, name), points_in_words(t, total))


def who_wins(t: Translator, game: Game[Any, Any]) -> str:
    return t("The lowest total wins.") if game.lowest_wins else t("The highest total wins.")


def winners_headline(words: Wording, winners: Sequence[int]) -> str:
    if len(winners) == 1:
        return "🏆 " + words.t("{name} wins!", name=words.names[winners[0]])
    return "🏆 " + words.t("{names} share the win!", names=words.listing(winners))


def league_points(t: Translator, result: Result, names: Sequence[str]) -> str | None:
    if not result.ranked or result.is_void:
        return None
    people = (seat for seat, placing in enumerate(result.placings) if placing.is_person)
    earned = side_by_side(
        f"{names[seat]} {halves(result.league_points(seat))}"
        for seat in sorted(people, key=lambda seat: result.placings[seat].place)
    )
    return t("League points (1 for each person beaten; see /leaderboard): {points}", points=earned)


def unranked(t: Translator, table: TableView) -> str | None:
    if table.ranked or table.place.is_dm:
        return None
    if sum(seat.starter.is_person for seat in table.seats) < 2:
        return t("A game counts for the server's /leaderboard only with two people or more.")
    return t("This game is too short to count for the server's /leaderboard.")


def _buttons(words: Wording, table: TableView) -> list[Component | None]:
    rematch = button(words.t("Rematch"), Tap("rematch", table.id), Style.success)
    return [
        None if table.setup.is_round else rematch,
        button(words.t("Scores"), Tap("scores", table.id)),
        button(words.t("Review"), Tap("review", table.id)),
    ]


def _standings(words: Wording, table: TableView, view: View[Any]) -> list[str | None]:
    t, game, result, deals = words.t, table.setup.game, table.result, len(view.standing.results)
    assert result is not None
    sign = 1 if game.lowest_wins else -1
    order = sorted(
        range(view.players), key=lambda at: (result.placings[at].place, sign * result.placings[at].total)
    )
    summary = dotted(game.title, t.plural("{count} deal", "{count} deals", deals) if deals else None)
    return [
        "### " + _headline(words, table, result),
        small(dotted(summary, who_wins(t, game) if game.lowest_wins else None)),
        t("It counts for nobody.") if result.is_void else _why(t, table, result),
        *(line for seat in order for line in _lines(words, table, result, seat)),
        small(_league_line(words, table, result)) if result.counted else None,
    ]


def _league_line(words: Wording, table: TableView, result: Result) -> str | None:
    t = words.t
    earned = league_points(t, result, [_name(words, table, seat) for seat in range(len(result.placings))])
    if earned and table.setup.is_round:
        # The night's own points follow, and a third list would bury them.
        return t("This game counts for the server's /leaderboard.")
    return earned or unranked(t, table)


def _headline(words: Wording, table: TableView, result: Result) -> str:
    winners = [seat for seat, placing in enumerate(result.placings) if placing.won]
    if result.is_void:
        return "🚫 " + words.t("Game voided")
    if table.ending not in _HAVE_A_WINNER or not result.counted:
        return words.t("Game stopped")
    if winners == [table.seat]:
        return "🏆 " + words.t("You win!")
    return winners_headline(words, winners) if winners else words.t("Game over")


def _why(t: Translator, table: TableView, result: Result) -> str | None:
    if table.ending is None or table.ending is Ending.PLAYED_OUT:
        return None
    is_alone = table.ending is Ending.VOTE and table.is_solo
    why = t("Its player ended it early.") if is_alone else t(_ENDINGS[table.ending])
    if not result.counted:
        return f"{why} {t('It ended too early to count for anybody.')}"
    has_finishers = any(placing.is_person and not placing.quit for placing in result.placings)
    if has_finishers and table.ending is not Ending.WIN_TAKEN:
        return f"{why} {t('It counts on the totals so far.')}"
    return why


def _lines(words: Wording, table: TableView, result: Result, seat: int) -> list[str | None]:
    t, placing, holder = words.t, result.placings[seat], table.seats[seat]
    remark, counts = None, result.counted and not result.is_void
    if holder.is_guest and not placing.is_person and table.setup.is_round:
        remark = t("Took over from a computer.")
    elif holder.is_guest and not placing.is_person:
        remark = t("Took over from a computer, and played for fun.")
    elif placing.quit and counts and seat in table.stood_in_for:
        remark = t("Ranks last: a stand-in made most of the moves.")
    elif placing.quit and counts:
        remark = t("Ranks last for leaving.")
    place = placing.place if counts and not placing.quit else None
    return [standing_line(t, place, _name(words, table, seat), placing.total), small(remark)]


def _name(words: Wording, table: TableView, seat: int) -> str:
    """A guest's play does not lift a leaver off the last place, so the seat goes by the leaver's name."""
    starter = table.seats[seat].starter
    if table.seats[seat].is_guest and starter.is_person:
        return escaped_name(name_of(words.t, starter))
    return words.who(seat, table.seat)

"""The parts of a running game that the table message and the panel share."""

from functools import lru_cache
from typing import Any

from bot.games.game import View
from bot.games.tricks import Plays
from bot.tables.endings import WIN_TAKEN_COUNTS_FROM_DEAL
from bot.tables.table import Pause, Presence, Seat
from bot.tables.view import TableView
from bot.text.language import Translator
from bot.ui.games import LAYOUTS
from bot.ui.layout import Component, Style, button, divider, dotted, relative_time, row, small, text
from bot.ui.pen import Pen, number, packed
from bot.ui.recap import is_own_move
from bot.ui.taps import Tap

_DIGIT_SPACE = "\u2007"


def divided(*blocks: Component | None) -> list[Component]:
    """With a line between each block that is there and the next."""
    return [part for block in blocks if block for part in (divider(), block)][1:]


def seats(pen: Pen, table: TableView, view: View[Any]) -> list[str | None]:
    """Each with its card of the trick on show, which is how the large trick tells who played what."""
    layout, played = LAYOUTS[view.game], dict(_plays_on_show(view))
    lines = [totals_key(pen.t, table)]
    for at, total in enumerate(totals_column(view.standing.totals)):
        name = f"__**{pen.names[at]}**__" if at == view.seat else f"**{pen.names[at]}**"
        lead = (
            pen.card(played[at]) if at in played else "▶️" if at in view.to_move else pen.faces.empty_place()
        )
        status = layout.seat_status(pen, view, at)
        lines.append(dotted(f"{lead} {total} {name}", status, _absence(pen.t, table.seats[at])))
    return lines


def totals_key(t: Translator, table: TableView) -> str | None:
    return small(
        t("Points: the lowest wins") if table.setup.game.lowest_wins else t("Points: the highest wins")
    )


@lru_cache(maxsize=4096)
def totals_column(points: tuple[int, ...]) -> tuple[str, ...]:
    """All of one width."""
    figures = [number(total) for total in points]
    return tuple(f"`{figure.rjust(max(map(len, figures)), _DIGIT_SPACE)}`" for figure in figures)


def _absence(t: Translator, seat: Seat) -> str | None:
    if seat.presence is Presence.HERE:
        return None
    return "💤 " + t("away") if seat.presence is Presence.AWAY else "🚪 " + t("left")


def dealer(pen: Pen, view: View[Any]) -> str:
    return pen.t("Dealer: {name}", name=pen.names[view.dealer])


def _plays_on_show(view: View[Any]) -> Plays:
    """A finished trick stays until the next card is led."""
    return view.trick or (view.tricks[-1].plays if view.tricks else ())


def trick(pen: Pen, view: View[Any]) -> list[str | None]:
    plays = _plays_on_show(view)
    if not plays:
        return []
    large = "# " + pen.cards(card for _, card in plays)
    if view.trick:
        return [last_trick(pen, view), pen.t("**This trick**") if view.last_trick else None, large]
    return [large, pen.t("**{name}** takes the trick.", name=pen.names[view.tricks[-1].winner])]


def last_trick(pen: Pen, view: View[Any], *, with_names: bool = True) -> str | None:
    last = view.last_trick
    if last is None:
        return None
    if with_names:
        # On lines of their own, or a phone would break between a name and its card.
        plays = "\n" + packed(
            [f"{pen.names[seat]} {pen.card(card)}" for seat, card in last.plays], small=True
        )
    else:
        plays = pen.cards(card for _, card in last.plays)
    return "-# " + pen.t("Last trick, won by {name}: {plays}", name=pen.names[last.winner], plays=plays)


def last_deal(pen: Pen, view: View[Any], *, also_once_stale: bool) -> Component | None:
    """A headline at first. It makes way for a big moment, for the seat's own move, and for the first card."""
    layout, results = LAYOUTS[view.game], view.standing.results
    if not results:
        return None
    has_moment = layout.moment(pen, view) is not None
    has_moved = any(is_own_move(event, view) for event in view.events)
    if view.trick or view.tricks or (has_moment and has_moved):
        return text(deal_footnote(pen, view)) if also_once_stale else None
    if has_moment and not any(results[-1].scores):
        return None
    # After a deal of one card, this is where a player learns what was on their forehead.
    was_only_trick = sum(event.kind == "trick" for event in view.standing.previous_events) == 1
    last = last_trick(pen, view, with_names=was_only_trick)
    if has_moment or has_moved:
        return text(deal_footnote(pen, view), last)
    return text(
        "### " + pen.t("Result of deal {number}", number=len(results)),
        packed(layout.outcome_parts(pen, results[-1])),
        last,
    )


def deal_footnote(pen: Pen, view: View[Any]) -> str:
    results = view.standing.results
    first, *rest = LAYOUTS[view.game].outcome_parts(pen, results[-1])
    return packed([pen.t("Deal {number}: {outcome}", number=len(results), outcome=first), *rest], small=True)


def waiting_for(pen: Pen, view: View[Any]) -> str:
    if len(view.to_move) > 2:
        return pen.t.plural("Waiting for {count} player", "Waiting for {count} players", len(view.to_move))
    return pen.t("Waiting for {names}", names=pen.listing(view.to_move))


def deadline(t: Translator, table: TableView) -> str | None:
    if not table.awaited or table.is_solo:
        return None
    return small(t("Time runs out {when}.", when=relative_time(table.deadline)))


def remarks(pen: Pen, table: TableView) -> list[str | None]:
    """Missed turns, stand-ins and votes to end."""
    if not any(seat.missed or seat.votes_to_end for seat in table.seats):
        return []
    t = pen.t
    late = [at for at, seat in enumerate(table.seats) if seat.is_playing and seat.missed]
    votes = sum(seat.votes_to_end for seat in table.seats)
    needed = sum(seat.is_seated for seat in table.seats) // 2 + 1
    anyone_away = any(seat.presence is Presence.AWAY for seat in table.seats)
    return [
        small("⏰ " + t("Out of time, so the computer moved for: {names}", names=pen.listing(late)))
        if late
        else None,
        small("💤 " + t("A stand-in plays for whoever is away, until they tap anything."))
        if anyone_away
        else None,
        small("🏳️ " + t("Votes to end the game: {votes} of {needed}.", votes=votes, needed=needed))
        if votes
        else None,
    ]


def pause(pen: Pen, table: TableView, view: View[Any]) -> list[str | None]:
    t, when = pen.t, relative_time(table.deadline)
    closes = small(t("The table closes {when}.", when=when))
    match table.pause:
        case Pause.HOST:
            return [
                "### ⏸️ " + t("Paused by the host"),
                t("Anyone seated can resume. The pause ends {when}.", when=when),
            ]
        case Pause.ALL_AWAY:
            return ["### ⏸️ " + t("Paused: everyone is away"), t("Tap any button to play on."), closes]
        case Pause.PERMISSION:
            return [
                "### ⏸️ " + t("Paused: I lack a permission here"),
                t("Tap any button to see which."),
                closes,
            ]
    too_early = view.standing.deal_number < WIN_TAKEN_COUNTS_FROM_DEAL
    return [
        "### 🚪 " + t("Only {name} is left", name=pen.listing(table.awaited)),
        t("Take the win, or play on against the stand-ins?"),
        small(t("A win taken before the third deal does not count.")) if too_early else None,
        closes,
    ]


def pause_buttons(t: Translator, table: TableView) -> Component | None:
    if table.pause is Pause.HOST:
        return row(button(t("Resume"), Tap("resume", table.id), Style.GOOD))
    if table.pause is Pause.LAST_PERSON:
        return row(
            button(t("Take the win"), Tap("take_win", table.id), Style.GOOD),
            button(t("Play on"), Tap("play_on", table.id), Style.PRIMARY),
        )
    return None

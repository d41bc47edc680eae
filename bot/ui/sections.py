"""The parts of a running game that the table message and the panel share."""

from typing import Any

from bot.games.game import View
from bot.tables.endings import WIN_TAKEN_COUNTS_FROM_DEAL
from bot.tables.table import Pause, Presence, Seat
from bot.tables.view import TableView
from bot.text.language import Translator
from bot.ui.games import LAYOUTS
from bot.ui.layout import Component, Style, button, dotted, relative_time, row, small, text
from bot.ui.pen import Pen, number
from bot.ui.taps import Tap


def seats(pen: Pen, table: TableView, view: View[Any]) -> Component | None:
    layout, played = LAYOUTS[view.game], dict(view.trick)
    lines = []
    for at, seat in enumerate(table.seats):
        name = f"__**{pen.names[at]}**__" if at == view.seat else f"**{pen.names[at]}**"
        lead = pen.card(played[at]) if at in played else "▶️" if at in view.to_move else "▫️"
        total = f"`{number(view.standing.totals[at])}`"
        lines.append(
            dotted(f"{lead} {name} {total}", layout.seat_status(pen, view, at), _absence(pen.t, seat))
        )
    return text(*lines)


def _absence(t: Translator, seat: Seat) -> str | None:
    if seat.presence is Presence.HERE:
        return None
    return "💤 " + t("away") if seat.presence is Presence.AWAY else "🚪 " + t("left")


def dealer(pen: Pen, view: View[Any]) -> str:
    return pen.t("Dealer: {name}", name=pen.names[view.dealer])


def trick(pen: Pen, view: View[Any]) -> Component | None:
    """The trick in hand, large. A finished one stays large until the next card is led."""
    t, last = pen.t, view.last_trick
    if view.trick:
        names = dotted(*(pen.names[seat] for seat, _ in view.trick))
        return text(last_trick(pen, view), "# " + pen.cards(card for _, card in view.trick), small(names))
    if view.tricks and last:
        names = dotted(*(pen.names[seat] for seat, _ in last.plays))
        taken = t("**{name}** takes the trick.", name=pen.names[last.winner])
        return text(taken, "# " + pen.cards(card for _, card in last.plays), small(names))
    return None


def last_trick(pen: Pen, view: View[Any]) -> str | None:
    last = view.last_trick
    if last is None:
        return None
    plays = dotted(*(f"{pen.names[seat]} {pen.card(card)}" for seat, card in last.plays))
    return small(pen.t("Last trick, won by {name}: {plays}", name=pen.names[last.winner], plays=plays))


def last_deal(pen: Pen, view: View[Any], *, also_once_stale: bool) -> Component | None:
    """A headline until the new deal's first card, and a footnote after it."""
    t, results = pen.t, view.standing.results
    if not results:
        return None
    outcome = LAYOUTS[view.game].outcome(pen, results[-1])
    if view.trick or view.tricks:
        footnote = t("Deal {number}: {outcome}", number=len(results), outcome=outcome)
        return text(small(footnote)) if also_once_stale else None
    return text("### " + t("Result of deal {number}", number=len(results)), outcome, last_trick(pen, view))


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

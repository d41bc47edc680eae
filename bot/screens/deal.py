"""A deal in lines of text: trumps, the seats with the trick's cards, and how the last deal came out."""

from functools import lru_cache
from typing import Any

from bot.engine.game import View
from bot.engine.tricks import Trick
from bot.screens.game import panel_of
from bot.screens.layout import dotted, small
from bot.screens.wording import Wording, packed
from bot.tables.table import Presence
from bot.text.numbers import number

_DIGIT_SPACE = "\u2007"
_TRICK_WON = "⭐"
_ABSENCE = {Presence.HERE: "", Presence.AWAY: " 💤", Presence.LEFT: " 🚪"}


def title(words: Wording, view: View[Any]) -> str:
    if deals := view.standing.separate_deals:
        which = words.t("Deal {number} of {deals}", number=view.standing.deal_number, deals=deals)
    else:
        which = panel_of(view).deal_title(words, view)
    return dotted(which, dealer(words, view))


def dealer(words: Wording, view: View[Any]) -> str:
    return words.t("Dealer: {name}", name=words.names[view.dealer])


def in_full(words: Wording, view: View[Any]) -> list[str | None]:
    layout = panel_of(view)
    return [
        *layout.facts(words, view),
        layout.moment(words, view),
        *_seats(words, view),
        _last_trick(words, view),
    ]


def in_brief(words: Wording, view: View[Any]) -> list[str | None]:
    """Under the last deal's result."""
    layout = panel_of(view)
    return [
        *layout.facts(words, view),
        layout.moment(words, view),
        packed(layout.progress(words, view), small=True),
    ]


def is_fresh(view: View[Any], has_chosen: bool = True) -> bool:
    """Whether the last result still stands: until the seat has moved, or for the public until all have.

    `has_chosen` is False if its only moves so far made themselves.
    """
    if not view.standing.results or view.trick or view.tricks or view.duty:
        return False
    movers = {event.seat for event in view.events if event.is_move} - {None}
    return len(movers) < view.players if view.seat is None else not (has_chosen and view.seat in movers)


def result(words: Wording, view: View[Any], only_own: bool = False) -> list[str | None]:
    """The last completed deal: its last trick, and each seat's tricks and points."""
    layout, results = panel_of(view), view.standing.results
    has_just_ended = not view.to_move
    nth = view.standing.deal_number - (not has_just_ended)
    trick = next(reversed(view.tricks), None) if has_just_ended else view.standing.previous_trick
    played, totals = dict(trick.plays if trick else ()), totals_column(view.standing.totals)
    lines = ["🏁 **" + words.t("Result of deal {number}", number=nth) + "**"]
    seats = _round_from(trick.plays[0][0] if trick else results[-1].dealer + 1, view)
    for seat in (one for one in seats if one == view.seat or not only_own):
        card = words.card(played[seat]) if seat in played else words.faces.empty_place()
        name = _name(words, view, seat, trick)
        lines.append(dotted(f"{card} {totals[seat]} {name}", layout.outcome(words, results[-1], seat)))
    return [*lines, layout.remark(words, results[-1])]


def waiting_for(words: Wording, view: View[Any]) -> str:
    if len(view.to_move) > 2:
        return words.t.plural("Waiting for {count} player", "Waiting for {count} players", len(view.to_move))
    return words.t("Waiting for {names}", names=words.listing(view.to_move))


@lru_cache(maxsize=4096)
def totals_column(points: tuple[int, ...]) -> tuple[str, ...]:
    """All of one width."""
    figures = [number(total) for total in points]
    return tuple(f"`{figure.rjust(max(map(len, figures)), _DIGIT_SPACE)}`" for figure in figures)


def _seats(words: Wording, view: View[Any]) -> list[str | None]:
    """In the order of play, so that the card led is on top. A finished trick stays until the next is led."""
    finished = view.tricks[-1] if view.tricks and not view.trick else None
    plays = finished.plays if finished else view.trick
    layout, played, totals = panel_of(view), dict(plays), totals_column(view.standing.totals)
    lines: list[str | None] = []
    for seat in _round_from(plays[0][0] if plays else view.dealer + 1, view):
        place = "▶️" if seat in view.to_move else words.faces.empty_place()
        card = words.card(played[seat]) if seat in played else place
        name = _name(words, view, seat, finished)
        lines.append(dotted(f"{card} {totals[seat]} {name}", layout.seat_status(words, view, seat)))
    return lines


def _round_from(first: int, view: View[Any]) -> list[int]:
    return [(first + step) % view.players for step in range(view.players)]


def _name(words: Wording, view: View[Any], seat: int, trick: Trick | None) -> str:
    name = f"__**{words.names[seat]}**__" if seat == view.seat else words.names[seat]
    won = f" {_TRICK_WON}" if trick and trick.winner == seat else ""
    return name + _ABSENCE[words.seats[seat].presence] + won


def _last_trick(words: Wording, view: View[Any]) -> str | None:
    if not view.tricks:
        return None
    t, (plays, winner) = words.t, view.tricks[-1]
    if view.trick:
        cards = words.cards(card for _, card in plays)
        return small(t("Last trick: {cards}", cards=f"{cards} {_TRICK_WON} {words.names[winner]}"))
    taken = (
        t("You take the trick.")
        if winner == view.seat
        else t("{name} takes the trick.", name=words.names[winner])
    )
    return small(f"{_TRICK_WON} {taken}")

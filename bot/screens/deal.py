"""A deal in lines of text: trumps, the trick and who is winning it, the points, and how a deal came out."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from bot.engine.cards import Card, suit_of
from bot.engine.game import DealResult, View
from bot.engine.tricks import Trick, leading
from bot.screens.game import GamePanel, SeatOutcome, panel_of
from bot.screens.layout import BLANK, dotted, small
from bot.screens.wording import Wording, side_by_side
from bot.text.language import N_, Translator
from bot.text.numbers import number, signed

_MARKS = {True: "✅", False: "❌", None: "➖"}
_MOST_TOTALS_ON_A_PANEL = 5


def title(words: Wording, view: View[Any]) -> str:
    if deals := view.standing.separate_deals or panel_of(view).deal_count(view):
        return words.t("Deal {number} of {deals}", number=view.standing.deal_number, deals=deals)
    return words.t("Deal {number}", number=view.standing.deal_number)


def position(words: Wording, view: View[Any]) -> list[str | None]:
    """Returns all that lies open on the table in the deal in hand."""
    layout = panel_of(view)
    facts = layout.facts(words, view)
    if not layout.is_in_play(view):
        return facts
    # A finished trick stays until the next is led.
    plays = view.trick or (view.tricks[-1].plays if view.tricks else ())
    return [*facts, *_seats(words, view, plays), *_trick_state(words, view)]


def position_at_turn(words: Wording, view: View[Any]) -> list[str | None]:
    """Returns the same with no finished trick, which out of play would be taken for the one in hand."""
    layout = panel_of(view)
    facts = layout.facts(words, view)
    if not layout.is_in_play(view):
        return facts
    state = _trick_state(words, view)[0] if view.trick else None
    return [*facts, *_seats(words, view, view.trick), state]


def points(words: Wording, view: View[Any], with_changes: bool = False) -> str | None:
    """Returns the totals, the leader's first. The changes are those of the last deal."""
    layout, totals = panel_of(view), view.standing.totals
    if not (view.standing.results or any(totals)):
        return None
    changes = view.standing.results[-1].scores if with_changes else (0,) * view.players
    names = tuple([words.who(seat, view.seat) for seat in range(view.players)])
    seats = sorted(range(view.players), key=totals.__getitem__, reverse=not layout.lowest_wins)
    heading = layout.points_heading(words.t, view)
    if view.seat is not None and view.players > _MOST_TOTALS_ON_A_PANEL:
        # The public table and Scores have the rest.
        seats = [seat for seat in seats if seat in (*seats[:2], view.seat)]
        heading = words.t("Points (top two, and you)")
    return _totals(heading, tuple(seats), names, totals, changes)


@lru_cache(maxsize=4096)
def _totals(
    heading: str,
    seats: tuple[int, ...],
    names: tuple[str, ...],
    totals: tuple[int, ...],
    changes: tuple[int, ...],
) -> str | None:
    """The line stays the same for a whole deal, so it is written once."""
    entries = (
        f"{names[seat]} {number(totals[seat])}" + (f" ({signed(changes[seat])})" if changes[seat] else "")
        for seat in seats
    )
    return small(f"{heading}: {side_by_side(entries)}")


def is_fresh(view: View[Any], has_chosen: bool = True) -> bool:
    """Tells whether the last result still stands: until the seat has moved, or for the public until all have.

    `has_chosen` is False if the seat's only moves so far made themselves.
    """
    if not view.standing.results or panel_of(view).is_in_play(view):
        return False
    movers = {event.seat for event in view.events if event.is_move} - {None}
    return len(movers) < view.players if view.seat is None else not (has_chosen and view.seat in movers)


def result(words: Wording, view: View[Any], only_own: bool = False) -> list[str | None]:
    """Returns the last completed deal, with its last trick, which played itself too fast to be seen."""
    has_just_ended = not view.to_move
    nth = view.standing.deal_number - (not has_just_ended)
    trick = next(reversed(view.tricks), None) if has_just_ended else view.standing.previous_trick
    return [
        "**" + words.t("Result of deal {number}", number=nth) + "**",
        *outcomes(words, panel_of(view), view.standing.results[-1], view.seat, only_own),
        _last_trick(words, view, trick) if trick else None,
    ]


def outcomes(
    words: Wording,
    layout: GamePanel[Any, Any],
    result: DealResult,
    reader: int | None,
    only_own: bool = False,
) -> list[str | None]:
    """Returns what each seat did in a completed deal, and what that brought it."""
    lines: list[str | None] = []
    for seat in range(len(result.scores)):
        if (seat == reader or not only_own) and (outcome := layout.outcome(words, result, seat)):
            lines += [outcome_line(words.who(seat, reader), outcome), small(outcome.detail)]
    return [*lines, layout.remark(words, result)]


def outcome_line(name: str, outcome: SeatOutcome) -> str:
    line = f"{_MARKS[outcome.is_success]} {dotted(name, outcome.what)}"
    return f"{line}: **{outcome.points}**" if outcome.points else line


def past_trick(words: Wording, view: View[Any], index: int) -> str:
    plays, winner = view.tricks[index]
    return words.t(
        "Trick {number} to {name}: {cards}",
        number=index + 1,
        name=words.who(winner, view.seat),
        cards=words.cards(card for _, card in plays),
    )


def plays_first(words: Wording, view: View[Any], seat: int) -> str:
    t = words.t
    return t("You play first.") if seat == view.seat else t("{name} plays first.", name=words.names[seat])


def turned_trumps(words: Wording, card: Card) -> str:
    """Says that the card was turned up, since beside a trick it would look played."""
    suit = words.suit_name(suit_of(card))
    return words.t("Trumps: **{suit}** ({card} turned up)", suit=suit, card=words.card(card))


def tricks_needed(t: Translator, needed: int) -> str:
    """Says how many more tricks make an exact bid."""
    if not needed:
        return t("You must take **no more tricks**.")
    return t.plural(
        "You need **exactly {count} more trick**.", "You need **exactly {count} more tricks**.", needed
    )


def waiting_for(words: Wording, view: View[Any]) -> str:
    if len(view.to_move) > 3:
        return words.t.plural("Waiting for {count} bid", "Waiting for {count} bids", len(view.to_move))
    return words.t("Waiting for {names}", names=words.listing(view.to_move))


def _seats(words: Wording, view: View[Any], plays: Sequence[tuple[int, Card]]) -> list[str | None]:
    """Lists the seats in the order of play."""
    layout, played = panel_of(view), dict(plays)
    first = plays[0][0] if plays else next(iter(view.to_move), 0)
    lines: list[str | None] = []
    for seat in ((first + step) % view.players for step in range(view.players)):
        place = words.card(played[seat]) if seat in played else "▶️" if seat in view.to_move else BLANK * 2
        lines.append(dotted(f"{place} {words.who(seat, view.seat)}", layout.seat_status(words, view, seat)))
    return lines


def _trick_state(words: Wording, view: View[Any]) -> list[str | None]:
    if not (view.trick or view.tricks):
        return []
    seat, best = leading(view.trick or view.tricks[-1].plays, view.trumps)
    if view.trick:
        own, other = N_("You are winning with {card}."), N_("{name} is winning with {card}.")
    else:
        own, other = N_("You won this trick with {card}."), N_("{name} won this trick with {card}.")
    said = words.t(own if seat == view.seat else other, name=words.names[seat], card=words.card(best))
    return [said, _last_trick(words, view, view.tricks[-1]) if view.trick and view.tricks else None]


def _last_trick(words: Wording, view: View[Any], trick: Trick) -> str | None:
    said = (
        N_("You won the last trick: {cards}")
        if trick.winner == view.seat
        else N_("Last trick to {name}: {cards}")
    )
    cards = words.cards(card for _, card in trick.plays)
    return small(words.t(said, name=words.names[trick.winner], cards=cards))

"""What has happened since a seat last moved."""

from itertools import takewhile
from typing import Any

from bot.games.game import View
from bot.games.moves import Event
from bot.ui.games import LAYOUTS
from bot.ui.pen import Pen

_SENTENCES = 8
_CHARACTERS = 400
# These name a seat without being a move of its own.
_CONSEQUENCES = ("trick", "muss")


def recap(pen: Pen, view: View[Any]) -> str | None:
    """The panel shows the cards of this trick and the last, so here a trick is only who took it."""
    events = _since_own_move(view)
    told = [sentence for event in events if (sentence := _sentence(pen, view, event))]
    if len(told) == 1 and not view.trick and any(event.kind == "trick" for event in events):
        return None  # That trick is still on show, with who took it.
    in_hand = list(takewhile(lambda event: event.kind == "play", reversed(events)))
    fresh = view.trick[len(view.trick) - len(in_hand) :]
    if len(fresh) == 1:
        told.append(pen.t("{name} plays {card}.", name=pen.names[fresh[0][0]], card=pen.card(fresh[0][1])))
    elif fresh:
        told.append(pen.t("{names} play.", names=pen.listing(seat for seat, _ in fresh)))
    kept = told[-_SENTENCES:]
    while len(kept) > 1 and sum(map(len, kept)) > _CHARACTERS:
        del kept[0]
    if len(kept) < len(told):
        kept.insert(0, "…")
    return pen.t("Since your last move: {events}", events=" ".join(kept)) if kept else None


def is_own_move(event: Event, view: View[Any]) -> bool:
    return view.seat is not None and event.seat == view.seat and event.kind not in _CONSEQUENCES


def _since_own_move(view: View[Any]) -> tuple[Event, ...]:
    events = (*view.standing.previous_events, *view.events)
    for at in reversed(range(len(events))):
        if is_own_move(events[at], view):
            return events[at + 1 :]
    return events if view.standing.deal_number > 1 else ()


def _sentence(pen: Pen, view: View[Any], event: Event) -> str | None:
    if event.kind == "play":
        return None
    if event.kind != "trick" or event.seat is None:
        return LAYOUTS[view.game].event(pen, event)
    if event.seat == view.seat:
        return pen.t("You take the trick.")
    return pen.t("{name} takes the trick.", name=pen.names[event.seat])

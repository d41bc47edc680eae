"""A player's private panel. It is enough to play from, since the table message scrolls away."""

from typing import Any, NamedTuple

from bot.games.cards import Hand, sorted_hand
from bot.games.game import View
from bot.games.moves import Event, IllegalMove, play
from bot.tables.view import TableView
from bot.text.refusals import explain
from bot.ui import sections
from bot.ui.games import LAYOUTS
from bot.ui.games.base import Choice
from bot.ui.layout import (
    Accent,
    Component,
    Layout,
    Style,
    button,
    card,
    divider,
    dotted,
    link,
    row,
    rows,
    small,
    text,
)
from bot.ui.pen import Pen
from bot.ui.standings import final_panel
from bot.ui.taps import Tap

_RECAP_EVENTS = 10
_RECAP_CHARACTERS = 500
# These name a seat without being a move of its own.
_CONSEQUENCES = ("trick", "muss")


class PanelState(NamedTuple):
    """What belongs to one panel rather than to the game."""

    picked: Hand = ()
    notice: str | None = None
    table_url: str | None = None
    """Set for a panel in a DM."""


def panel(pen: Pen, table: TableView, view: View[Any], state: PanelState) -> Layout:
    t, layout = pen.t, LAYOUTS[view.game]
    back = link(t("Go to the table"), state.table_url) if state.table_url else None
    if table.ending:
        return final_panel(pen, table, view, back)
    my_turn = table.seat in table.awaited and not table.pause
    choices = layout.choices(pen, view, state.picked) if my_turn and view.duty is None else []
    plays_cards = layout.shows_card_buttons(view)
    hand_is_buttons = plays_cards or any(choice.card for group in choices for choice in group)
    return card(
        text(*_headline(pen, table, view, my_turn), *sections.remarks(pen, table)),
        sections.pause_buttons(t, table),
        divider(),
        sections.last_deal(pen, view, also_once_stale=False) if not layout.moment(pen, view) else None,
        text(layout.moment(pen, view)),
        text(
            small(dotted(layout.deal_title(pen, view), sections.dealer(pen, view))), *layout.facts(pen, view)
        ),
        sections.seats(pen, table, view),
        text(small(_recap(pen, view))),
        sections.trick(pen, view),
        text(None if hand_is_buttons else layout.hand(pen, view)),
        text(_why_disabled(pen, view) if my_turn else None, state.notice and f"⚠️ {state.notice}"),
        *(rows(_cards(pen, table, view, my_turn)) if plays_cards else ()),
        *(
            line
            for group in choices
            for line in rows([_button(pen, table, one, state.picked) for one in group])
        ),
        divider(),
        row(
            button(t("Refresh"), Tap("refresh", table.id)),
            button(t("Scores"), Tap("scores", table.id)),
            button(t("Hint"), Tap("hint", table.id, table.decision), enabled=my_turn)
            if table.is_solo
            else None,
            button(t("More"), Tap("more", table.id)),
        ),
        row(back),
        accent=Accent.YOUR_TURN if my_turn else Accent.QUIET,
    )


def _headline(pen: Pen, table: TableView, view: View[Any], my_turn: bool) -> list[str | None]:
    t, layout = pen.t, LAYOUTS[view.game]
    if table.pause:
        return sections.pause(pen, table, view)
    if not my_turn:
        first = (
            t("Your only move makes itself") if view.seat in view.to_move else sections.waiting_for(pen, view)
        )
    elif view.duty is None:
        first = layout.prompt(pen, view)
    else:
        first = t("Your turn: play a card") if view.trick else t("Your turn: lead a card")
    return [f"### {first}", *layout.stakes(pen, view), sections.deadline(t, table) if my_turn else None]


def _why_disabled(pen: Pen, view: View[Any]) -> str | None:
    if view.duty is None:
        return LAYOUTS[view.game].caveat(pen, view)
    return view.duty.fault and explain(pen.t, IllegalMove(view.duty.fault, view.duty.suit), pen.pack)


def _cards(pen: Pen, table: TableView, view: View[Any], my_turn: bool) -> list[Component]:
    """A played card leaves a gap, so that nothing moves under a finger."""
    played = [
        event.card for event in view.events if event.kind == "play" and event.seat == view.seat and event.card
    ]
    playable = view.duty.cards if my_turn and view.duty else ()
    return [
        button("–", Tap("blank", table.id, choice=str(place)), emoji=pen.faces.gap(), enabled=False)
        if held in played
        else _button(pen, table, Choice(play(held), card=held, style=Style.PLAIN, enabled=held in playable))
        for place, held in enumerate(sorted_hand([*view.hand, *played]))
    ]


def _button(pen: Pen, table: TableView, choice: Choice, picked: Hand = ()) -> Component:
    label, emoji = choice.label, None
    if choice.card:
        face, emoji = pen.faces.on_button(choice.card, pen.pack)
        label = f"{face} {label}" if label else face
    if choice.move:
        tap = Tap("move", table.id, table.decision, str(choice.move))
    elif choice.card:
        tap = Tap("pick", table.id, table.decision, " ".join([choice.card, *picked]))
    else:
        tap = Tap("blank", table.id)
    return button(label, tap, choice.style, emoji=emoji, enabled=choice.enabled)


def _recap(pen: Pen, view: View[Any]) -> str | None:
    """What has happened since this seat last moved, the newest last."""
    events = (*view.standing.previous_events, *view.events)
    told: list[str] = []
    for event in reversed(events):
        if event.seat == view.seat and event.kind not in _CONSEQUENCES:
            break
        if len(told) == _RECAP_EVENTS or sum(map(len, told)) > _RECAP_CHARACTERS:
            told.append("…")
            break
        if sentence := _sentence(pen, view, event):
            told.append(sentence)
    else:
        if view.standing.deal_number == 1:
            return None
    return pen.t("Since your last move: {events}", events=" ".join(reversed(told))) if told else None


def _sentence(pen: Pen, view: View[Any], event: Event) -> str | None:
    if event.seat is None or event.card is None or event.kind not in ("play", "trick"):
        return LAYOUTS[view.game].event(pen, event)
    name = pen.names[event.seat]
    if event.kind == "play":
        return pen.t("{name} plays {card}.", name=name, card=pen.card(event.card))
    return (
        pen.t("You take the trick.")
        if event.seat == view.seat
        else pen.t("{name} takes the trick.", name=name)
    )

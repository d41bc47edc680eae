"""A player's private panel. It is enough to play from, since the table message scrolls away."""

import unicodedata
from typing import Any, NamedTuple

from bot.games.cards import Hand, sorted_hand
from bot.games.game import View
from bot.games.moves import IllegalMove
from bot.tables.view import TableView
from bot.text.cards import suit_sign
from bot.text.refusals import explain
from bot.ui import sections
from bot.ui.games import LAYOUTS
from bot.ui.games.base import Choice
from bot.ui.layout import (
    Accent,
    Component,
    Layout,
    button,
    card,
    divider,
    link,
    row,
    rows,
    small,
    text,
)
from bot.ui.pen import Pen, packed
from bot.ui.recap import recap
from bot.ui.standings import final_panel
from bot.ui.taps import Tap


class PanelState(NamedTuple):
    """What belongs to one panel rather than to the game."""

    picked: Hand = ()
    notice: str | None = None
    table_url: str | None = None
    """Set for a panel in a DM."""


class Common(NamedTuple):
    """What all the panels of a table have in one language, so that it is written once a move."""

    deal: list[str | None]
    trick: list[str | None]
    remarks: list[str | None]
    menu: list[Component]


def common(pen: Pen, table: TableView) -> Common:
    """From the public's view, so that nothing of one seat's can reach another."""
    t, view = pen.t, table.game
    assert view is not None
    layout = LAYOUTS[view.game]
    return Common(
        [
            packed([layout.deal_title(pen, view), sections.dealer(pen, view)], small=True),
            *layout.facts(pen, view),
            layout.moment(pen, view),
        ],
        sections.trick(pen, view),
        sections.remarks(pen, table),
        [
            button(t("Refresh"), Tap("refresh", table.id)),
            button(t("Scores"), Tap("scores", table.id)),
            button(t("More"), Tap("more", table.id)),
        ],
    )


def panel(pen: Pen, table: TableView, view: View[Any], state: PanelState, shared: Common) -> Layout:
    t, layout = pen.t, LAYOUTS[view.game]
    back = link(t("Go to the table"), state.table_url) if state.table_url else None
    if table.ending:
        return final_panel(pen, table, view, back)
    my_turn = table.seat in table.awaited and not table.pause
    choices = layout.choices(pen, view, state.picked) if my_turn and view.duty is None else []
    plays_cards = layout.shows_card_buttons(view)
    hand_is_buttons = plays_cards or any(choice.card for group in choices for choice in group)
    in_front = [
        *shared.trick,
        None if hand_is_buttons else layout.hand(pen, view),
        _why_disabled(pen, view) if my_turn else None,
        state.notice and _marked(state.notice),
    ]
    box = card(
        *sections.divided(
            text(*_headline(pen, table, view, my_turn), *shared.remarks, small(recap(pen, view))),
            sections.last_deal(pen, view, also_once_stale=False),
            text(*shared.deal, *sections.seats(pen, table, view)),
            text(*in_front),
        ),
        sections.pause_buttons(t, table),
        accent=Accent.YOUR_TURN if my_turn else Accent.QUIET,
    )
    moves = rows(_cards(pen, table, view, my_turn)) if plays_cards else []
    for group in choices:
        moves += rows([_button(pen, table, one, state.picked) for one in group])
    refresh, scores, more = shared.menu
    hint = (
        button(t("Hint"), Tap("hint", table.id, table.decision), enabled=my_turn) if table.is_solo else None
    )
    below = filter(None, [divider() if moves else None, row(refresh, scores, hint, more), row(back)])
    # Inside the box, four cards would not fit across a phone.
    return Layout([*box.components, *moves, *below])


def _marked(notice: str) -> str:
    starts_with_emoji = unicodedata.category(notice[0]) == "So" or notice.startswith("<:")
    return notice if starts_with_emoji else f"⚠️ {notice}"


def _headline(pen: Pen, table: TableView, view: View[Any], my_turn: bool) -> list[str | None]:
    t, layout = pen.t, LAYOUTS[view.game]
    if table.pause:
        return sections.pause(pen, table, view)
    if table.seat is not None and not table.seats[table.seat].is_playing:
        first = "💤 " + t("Tap any button to play on.")
    elif not my_turn:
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
    fault, suit = view.duty.fault, view.duty.suit
    if fault is None:
        return None
    why = explain(pen.t, IllegalMove(fault, suit), pen.pack)
    return why.replace(suit_sign(suit, pen.pack), pen.faces.suit(suit, pen.pack)) if suit else why


def _cards(pen: Pen, table: TableView, view: View[Any], my_turn: bool) -> list[Component]:
    """A played card leaves a gap, so that nothing moves under a finger."""
    played = [
        event.card for event in view.events if event.kind == "play" and event.seat == view.seat and event.card
    ]
    playable = view.duty.cards if my_turn and view.duty else ()
    gap, gap_emoji = pen.faces.on_gap()
    buttons = []
    for place, held in enumerate(sorted_hand([*view.hand, *played])):
        if held in played:
            label, emoji, tap = gap, gap_emoji, Tap("blank", table.id, 0, str(place))
        else:
            label, emoji = pen.faces.on_button(held, pen.pack)
            tap = Tap("move", table.id, table.decision, f"play {held}")
        buttons.append(button(label, tap, emoji=emoji, enabled=held in playable))
    return buttons


def _button(pen: Pen, table: TableView, choice: Choice, picked: Hand = ()) -> Component:
    label, emoji = choice.label, None
    if choice.card and label:
        label, emoji = pen.faces.on_marked_button(choice.card, pen.pack, label)
    elif choice.card:
        label, emoji = pen.faces.on_button(choice.card, pen.pack)
    if choice.move:
        tap = Tap("move", table.id, table.decision, str(choice.move))
    elif choice.card:
        tap = Tap("pick", table.id, table.decision, " ".join([choice.card, *picked]))
    else:
        tap = Tap("blank", table.id)
    return button(label, tap, choice.style, emoji=emoji, enabled=choice.enabled)

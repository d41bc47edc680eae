"""The playing screen, drawn from a view alone: at a table, in the daily deals and in a lesson."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from bot.engine.cards import Hand, sorted_hand, suit_of
from bot.engine.game import View
from bot.engine.moves import Fault, IllegalMove, Move, play
from bot.engine.tricks import Duty, leading
from bot.screens import deal
from bot.screens.faces import PICKED
from bot.screens.game import MoveButton, panel_of
from bot.screens.layout import (
    Component,
    Layout,
    Part,
    Style,
    button,
    divider,
    row,
    shared_button,
    small,
    text,
    unboxed,
)
from bot.screens.taps import Tap
from bot.screens.wording import Wording
from bot.text.cards import rank_index, suit_sign
from bot.text.refusals import explain

TapFor = Callable[[str, str], Tap]
"""Makes a button's id of an action and a choice.

`move`, `revise` and `ahead` name a move, and an empty `ahead` takes it back. `try` names a card that
cannot be played now, and is answered with the rule. `pick` names the card tapped and then those picked
before. `blank` is disabled.
"""
_CARDS_A_ROW = 4


class TurnState(NamedTuple):
    """Holds what the seat may do now."""

    decides: bool
    may_revise: bool = False
    ahead: tuple[Move, ...] = ()
    """The seat may pick these before its turn."""
    planned: Move | None = None


class HandScreen(NamedTuple):
    """Holds the screen's parts, from the top down. Any can be replaced before `layout`."""

    result: list[str | None]
    title: str
    table: list[str | None]
    hand: str | None
    question: str | None
    stakes: list[str | None]
    buttons: list[Component]
    heading: str | None = None
    notes: Sequence[str | None] = ()
    """They stand last, right above the buttons."""

    def layout(self, *below: Part) -> Layout:
        heading, table = small(self.heading), [small(self.title), *self.table]
        above = (
            [text(heading, *self.result), divider(), text(*table)] if self.result else [text(heading, *table)]
        )
        return unboxed(
            *above, divider(), text(self.hand, self.question, *self.stakes, *self.notes), self.buttons, *below
        )


def hand_screen(
    words: Wording,
    view: View[Any],
    tap: TapFor,
    picked: Hand = (),
    turn: TurnState | None = None,
    shows_result: bool | None = None,
) -> HandScreen:
    """By default the seat decides whenever it has a legal move, and a result stays until it has moved."""
    layout, turn = panel_of(view), turn or TurnState(bool(view.legal))
    picked = tuple(held for held in picked if held in view.hand)
    shows_result = (deal.is_fresh(view) if shows_result is None else shows_result) and not picked
    has_choices = (turn.decides and view.duty is None) or turn.may_revise
    choices = layout.choices(words, view, picked) if has_choices else []
    plays_cards = layout.shows_card_buttons(view)
    buttons = _in_fours(_cards(words, view, tap, turn)) if plays_cards else _calls(words, view, tap, turn)
    for group in choices:
        action = "revise" if turn.may_revise else "move"
        buttons += _in_fours([_button(words, tap, action, one, picked) for one in group])
    hand_is_buttons = plays_cards or any(choice.card for group in choices for choice in group)
    result, table = (
        deal.result(words, view, only_own=True) if shows_result else [],
        deal.position(words, view),
    )
    (result or table).append(deal.points(words, view, with_changes=shows_result))
    return HandScreen(
        result=result,
        title=deal.title(words, view),
        table=[*table, _ranking(words, view)],
        hand=None if hand_is_buttons else layout.hand(words, view),
        question=_question(words, view) if turn.decides else deal.waiting_for(words, view),
        stakes=layout.stakes(words, view, picked),
        buttons=buttons,
    )


def why_illegal(words: Wording, illegal: IllegalMove) -> str:
    why, suit = explain(words.t, illegal, words.pack), illegal.suit
    return why.replace(suit_sign(suit, words.pack), words.faces.suit(suit, words.pack)) if suit else why


def _ranking(words: Wording, view: View[Any]) -> str | None:
    if words.pack == "french":
        return None
    ranks = " ".join(rank_index(rank + "H", words.pack) for rank in "AKQJT987")
    return small(words.t("Cards, high to low: {ranks}", ranks=ranks))


def _question(words: Wording, view: View[Any]) -> str:
    asked = panel_of(view).prompt(words, view) if view.duty is None else _duty(words, view, view.duty)
    return f"**{words.t('Your turn.')}** {asked}"


def _duty(words: Wording, view: View[Any], duty: Duty) -> str:
    t = words.t
    if not view.trick:
        return t("Lead any card.")
    led = suit_of(view.trick[0][1])
    if duty.fault is Fault.MUST_BEAT and duty.suit:
        best = leading(view.trick, view.trumps)[1]
        return t("You must beat {card} with {suit}.", card=words.card(best), suit=words.suit(duty.suit))
    if suit_of(duty.cards[0]) == led:
        return t("Follow suit: {suit}.", suit=words.suit(led))
    if duty.fault is Fault.MUST_TRUMP:
        return t("You have no {suit}, so you must trump.", suit=words.suit(led))
    return t("You have no {suit}, so play any card.", suit=words.suit(led))


def _in_fours(buttons: Sequence[Component]) -> list[Component]:
    return [
        line for at in range(0, len(buttons), _CARDS_A_ROW) for line in row(*buttons[at : at + _CARDS_A_ROW])
    ]


def _cards(words: Wording, view: View[Any], tap: TapFor, turn: TurnState) -> list[Component]:
    """A played card stays, face down and faded, so that nothing moves under a finger."""
    played = [
        event.card for event in view.events if event.kind == "play" and event.seat == view.seat and event.card
    ]
    playable = view.duty.cards if turn.decides and view.duty else ()
    buttons = []
    for place, held in enumerate(sorted_hand([*view.hand, *played])):
        move = play(held)
        label, emoji = words.faces.on_button(held, words.pack, is_picked=move == turn.planned)
        if held in played:
            label, emoji = words.faces.back_on_button()
            buttons.append(shared_button(label, Tap("blank", number=place), emoji=emoji, enabled=False))
        elif move in turn.ahead:
            buttons.append(button(label, *_ahead(tap, turn, move), emoji=emoji))
        elif held in playable:
            buttons.append(button(label, tap("move", str(move)), Style.primary, emoji=emoji))
        else:
            buttons.append(button(label, tap("try", str(move)), emoji=emoji))
    return buttons


def _calls(words: Wording, view: View[Any], tap: TapFor, turn: TurnState) -> list[Component]:
    def label(move: Move) -> str:
        return f"{PICKED} " * (move == turn.planned) + panel_of(view).move(words, view, move)

    return row(*(button(label(move), *_ahead(tap, turn, move)) for move in turn.ahead))


def _ahead(tap: TapFor, turn: TurnState, move: Move) -> tuple[Tap, Style]:
    if move == turn.planned:
        return tap("ahead", ""), Style.success
    return tap("ahead", str(move)), Style.secondary


def _button(words: Wording, tap: TapFor, action: str, choice: MoveButton, picked: Hand) -> Component:
    label, emoji = PICKED * choice.is_picked + choice.label, None
    style = Style.success if choice.is_picked else choice.style
    if choice.card:
        label, emoji = words.faces.on_button(choice.card, words.pack, choice.is_picked)
    if choice.move:
        return button(label, tap(action, str(choice.move)), style, emoji=emoji)
    if choice.card:
        return button(label, tap("pick", " ".join([choice.card, *picked])), style, emoji=emoji)
    return button(label, tap("blank", label), Style.secondary, enabled=False)

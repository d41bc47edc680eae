"""The playing screen, drawn from a view alone: at a table, in the daily deals and in a lesson."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Self

from bot.engine.cards import Hand, sorted_hand
from bot.engine.game import View
from bot.engine.moves import IllegalMove, Move, play
from bot.screens import deal
from bot.screens.game import Choice, panel_of
from bot.screens.heights import PRIVATE_FRAME, first_that_fits
from bot.screens.layout import (
    Accent,
    Component,
    Layout,
    Style,
    button,
    card,
    divider,
    is_small,
    rows,
    small,
    text,
    unboxed,
)
from bot.screens.taps import Tap
from bot.screens.wording import Wording
from bot.text.cards import suit_sign
from bot.text.refusals import explain

TapFor = Callable[[str, str], Tap]
"""Makes a button's id of an action and a choice.

`move`, `revise` and `ahead` name a move, and an empty `ahead` takes it back. `pick` names the card tapped and
then those picked before. `blank` is disabled.
"""


class Turn(NamedTuple):
    """What the seat may do now."""

    decides: bool
    may_revise: bool = False
    ahead: tuple[Move, ...] = ()
    """What it may pick before its turn."""
    planned: Move | None = None


class HandScreen(NamedTuple):
    """From the top down. Any part can be replaced before `layout`."""

    result: list[str | None]
    own_result: list[str | None]
    """Takes its place where there is too little room."""
    title: str
    table: list[str | None]
    hand: str | None
    stakes: list[str | None]
    terms: str | None
    question: str | None
    warning: str | None
    buttons: list[Component]
    is_lit: bool
    view: View[Any]
    heading: str | None = None
    is_boxed: bool = True

    def layout(self, *below: Component | None) -> Layout:
        layouts = (unboxed(*screen._texts(), *self.buttons, *below) for screen in self._ever_shorter())
        return first_that_fits(layouts, self.view, PRIVATE_FRAME)

    def _ever_shorter(self) -> Iterator[Self]:
        """What is needed least goes first."""
        yield self
        yield (screen := self._replace(stakes=[one for one in self.stakes if not is_small(one)]))
        yield (screen := screen._replace(is_boxed=False))
        yield screen._replace(title="")
        if self.result:
            yield (screen := screen._replace(result=self.own_result))
            yield (screen := screen._replace(title=""))
            yield screen._replace(result=self.own_result[:2])
        else:
            yield screen._replace(title="", table=[one for one in self.table if not is_small(one)])

    def _texts(self) -> list[Component | None]:
        heading, table = small(self.heading), [small(self.title), *self.table]
        own = [self.hand, *self.stakes, self.terms, self.question, self.warning]
        if self.result:
            return [text(heading, *self.result), divider(), text(*table, *own)]
        if not self.is_boxed:
            return [text(heading, *table), text(*own)]
        box = card(text(heading, *table), accent=Accent.YOUR_TURN if self.is_lit else Accent.FELT)
        return [*box.components, text(*own)]


def hand_screen(
    words: Wording,
    view: View[Any],
    tap: TapFor,
    picked: Hand = (),
    turn: Turn | None = None,
    shows_result: bool | None = None,
) -> HandScreen:
    """By default the seat decides whenever it has a legal move, and a result stays until it has moved."""
    layout, turn = panel_of(view), turn or Turn(bool(view.legal))
    shows_result = deal.is_fresh(view) if shows_result is None else shows_result
    picked = tuple(held for held in picked if held in view.hand)
    has_choices = (turn.decides and view.duty is None) or turn.may_revise
    choices = layout.choices(words, view, picked) if has_choices else []
    plays_cards = layout.shows_card_buttons(view)
    buttons = rows(_cards(words, view, tap, turn) if plays_cards else _calls(words, view, tap, turn))
    for group in choices:
        made = [_button(words, tap, "revise" if turn.may_revise else "move", one, picked) for one in group]
        buttons += rows(made, narrow=all(one.label.isdecimal() and not one.card for one in group))
    hand_is_buttons = plays_cards or any(choice.card for group in choices for choice in group)
    return HandScreen(
        result=deal.result(words, view) if shows_result else [],
        own_result=deal.result(words, view, only_own=True) if shows_result else [],
        title=deal.title(words, view),
        table=deal.in_brief(words, view) if shows_result else deal.in_full(words, view),
        hand=None if hand_is_buttons else layout.hand(words, view),
        stakes=layout.stakes(words, view),
        terms=layout.terms(words, view, picked) if has_choices else None,
        question=_question(words, view) if turn.decides else deal.waiting_for(words, view),
        warning=small(_why_disabled(words, view)) if turn.decides else None,
        buttons=buttons,
        is_lit=turn.decides,
        view=view,
    )


def _question(words: Wording, view: View[Any]) -> str:
    t = words.t
    if view.duty is None:
        asked = panel_of(view).prompt(words, view)
    else:
        asked = t("Play a card.") if view.trick else t("Lead a card.")
    return f"👉 **{t('Your turn.')}** {asked}"


def _why_disabled(words: Wording, view: View[Any]) -> str | None:
    if view.duty is None:
        return panel_of(view).caveat(words, view)
    return why_illegal(words, IllegalMove(view.duty.fault, view.duty.suit)) if view.duty.fault else None


def why_illegal(words: Wording, illegal: IllegalMove) -> str:
    why, suit = explain(words.t, illegal, words.pack), illegal.suit
    return why.replace(suit_sign(suit, words.pack), words.faces.suit(suit, words.pack)) if suit else why


def _cards(words: Wording, view: View[Any], tap: TapFor, turn: Turn) -> list[Component]:
    """A played card leaves a gap, so that nothing moves under a finger."""
    played = [
        event.card for event in view.events if event.kind == "play" and event.seat == view.seat and event.card
    ]
    playable = view.duty.cards if turn.decides and view.duty else ()
    gap, gap_emoji = words.faces.on_gap()
    buttons = []
    for place, held in enumerate(sorted_hand([*view.hand, *played])):
        move, (label, emoji) = play(held), words.faces.on_button(held, words.pack)
        if held in played:
            buttons.append(button(gap, tap("blank", str(place)), emoji=gap_emoji, enabled=False))
        elif move in turn.ahead:
            buttons.append(button(label, *_ahead(tap, turn, move), emoji=emoji))
        else:
            style = Style.primary if held in playable else Style.secondary
            buttons.append(
                button(label, tap("move", str(move)), style, emoji=emoji, enabled=held in playable)
            )
    return buttons


def _calls(words: Wording, view: View[Any], tap: TapFor, turn: Turn) -> list[Component]:
    name = panel_of(view).move
    return [button(name(words, view, move), *_ahead(tap, turn, move)) for move in turn.ahead]


def _ahead(tap: TapFor, turn: Turn, move: Move) -> tuple[Tap, Style]:
    if move == turn.planned:
        return tap("ahead", ""), Style.success
    return tap("ahead", str(move)), Style.secondary


def _button(words: Wording, tap: TapFor, action: str, choice: Choice, picked: Hand) -> Component:
    label, emoji = choice.label, None
    if choice.card and label:
        label, emoji = words.faces.on_marked_button(choice.card, words.pack, label)
    elif choice.card:
        label, emoji = words.faces.on_button(choice.card, words.pack)
    if choice.move:
        made = tap(action, str(choice.move))
    else:
        made = tap("pick", " ".join([choice.card, *picked])) if choice.card else tap("blank", label)
    return button(label, made, choice.style, emoji=emoji, enabled=choice.enabled)

"""A move in words, as advice gives it."""

from typing import Any

from bot.games.game import View
from bot.games.moves import Move
from bot.text.language import N_
from bot.ui.pen import Pen

_WORDS = {
    "play": N_("Play {cards}"),
    "bid": N_("Bid {number}"),
    "raub": N_("Rob the turned card"),
    "look": N_("Look at the hand"),
    "accept": N_("Accept the trumps"),
    "pass": N_("Pass"),
    "turn": N_("Turn a third card"),
    "refa": N_("Call Refa"),
    "follow": N_("Follow"),
    "fold": N_("Fold"),
    "exchange": N_("Exchange {cards}"),
    "discard": N_("Discard {cards}"),
}


def move_words(pen: Pen, view: View[Any], move: Move) -> str:
    if move == Move("exchange"):
        return pen.t("Keep all")
    in_hand_order = [card for card in view.hand if card in move.cards]
    return pen.t(_WORDS[move.verb], cards=pen.cards(in_hand_order), number=move.number)

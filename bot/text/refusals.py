"""Why something was not done, in words for whoever asked."""

from bot.games.house_rules import Pack
from bot.games.moves import Fault, IllegalMove
from bot.text.cards import suit_name, suit_sign
from bot.text.language import N_, Translator

_FAULTS = {
    Fault.NO_DEAL: N_("No deal is being played."),
    Fault.NOT_YOUR_TURN: N_("It is not your turn."),
    Fault.WRONG_PHASE: N_("That move does not belong to this part of the deal."),
    Fault.CARD_NOT_HELD: N_("That card is not in your hand."),
    Fault.MUST_FOLLOW_SUIT: N_("You must follow suit: {suit}."),
    Fault.MUST_TRUMP: N_("You cannot follow suit, so you must play a trump: {suit}."),
    Fault.MUST_BEAT: N_("You must beat the best card so far, in this suit: {suit}."),
    Fault.BID_OUT_OF_RANGE: N_("A bid must be from 0 to {number}."),
    Fault.BID_BARRED: N_("The hook bars {number}: the dealer may not make the bids add up to the hand size."),
    Fault.CANNOT_FOLD: N_("All the others folded, so you must follow."),
    Fault.STOCK_TOO_SMALL: N_("The stock is too small for that. Cards left: {number}."),
    Fault.STOCK_NOT_RECORDED: N_("The record's stock stops before a card that is needed here."),
}


class Refusal(Exception):
    """An expected "no". Its message is marked with N_, and translated for the person who gets it."""

    def __init__(self, message: str, /, **values: object) -> None:
        super().__init__(message)
        self.message = message
        self.values = values

    def words(self, t: Translator) -> str:
        return t(self.message, **self.values)


def explain(t: Translator, illegal: IllegalMove, pack: Pack = "french") -> str:
    suit = illegal.suit and f"{suit_sign(illegal.suit, pack)} {suit_name(t, illegal.suit, pack)}"
    return t(_FAULTS[illegal.fault], suit=suit, number=illegal.number)

"""Works out what a seat knows for certain from its view."""

from bot.engine.cards import Card
from bot.engine.knowledge import history
from bot.games.ninety_nine.rules import PACKS
from bot.games.ninety_nine.view import NinetyNineView


def unplayed_cards(view: NinetyNineView) -> list[Card]:
    """Lists the cards that are, or may be, in another player's hand."""
    gone = {*view.hand, *sum(view.aside, ()), *(card for _, (_, card) in history(view))}
    return [card for card in PACKS[view.players] if card not in gone]


def unseen_cards(view: NinetyNineView) -> list[Card]:
    return [card for card in unplayed_cards(view) if card not in view.revealed]

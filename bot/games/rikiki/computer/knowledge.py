"""Works out what a seat knows for certain from its view."""

from bot.engine.cards import Card
from bot.engine.knowledge import history
from bot.games.rikiki.view import RikikiView


def unseen_cards(view: RikikiView) -> list[Card]:
    seen = {*view.hand, *view.foreheads, view.turned, *(card for _, (_, card) in history(view))}
    return [card for card in view.rules.cards if card not in seen]

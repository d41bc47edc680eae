"""The cards that people have picked and not yet confirmed: at a table, in the daily and in a lesson."""

from bot.engine.cards import Card, Hand

_OWNERS_REMEMBERED = 10_000


class Picks:
    """Picks are kept in memory, since a second tap can come before the first has redrawn the buttons.

    An owner is the id of a person or of a private message, and picks for one decision at a time.
    """

    def __init__(self) -> None:
        self._latest: dict[int, tuple[int, Hand]] = {}

    def of(self, owner: int, decision: int, otherwise: Hand = ()) -> Hand:
        picked_for, cards = self._latest.get(owner, (None, ()))
        return cards if picked_for == decision else otherwise

    def toggle(self, owner: int, decision: int, card: Card, shown: Hand) -> None:
        """Picks or unpicks a card. `shown` is what its button was drawn with, and serves after a restart."""
        self.put(owner, decision, tuple(sorted({card} ^ {*self.of(owner, decision, shown)})))

    def put(self, owner: int, decision: int, cards: Hand) -> None:
        self._latest.pop(owner, None)
        self._latest[owner] = (decision, cards)
        if len(self._latest) > _OWNERS_REMEMBERED:
            del self._latest[next(iter(self._latest))]

"""`normal` adds one lead to the rules of thumb, which give little away in a game of four cards."""

from bot.engine.cards import suit_of
from bot.engine.knowledge import history
from bot.engine.moves import Move, play
from bot.games.raub.computer.heuristics import by_rule, higher, out_of_deal
from bot.games.raub.view import Phase, RaubView


def normal(view: RaubView) -> Move:
    trumps = [card for card in view.hand if suit_of(card) == view.trumps]
    if view.phase is Phase.PLAY and not view.trick and len(view.hand) == 2 and len(trumps) == 1:
        # The second-best trump draws the low ones, which would otherwise trump the side card.
        gone = (*out_of_deal(view), *(card for _, (_, card) in history(view)))
        if len(higher(trumps[0], gone)) <= 1:
            return play(trumps[0])
    return by_rule(view)

"""Seats OpenSpiel's information-set Monte Carlo tree search at one of our positions."""

import pyspiel  # type: ignore[import-not-found]

from bot.engine.cards import Card, strength, suit_of
from bot.engine.match import Match
from bot.engine.moves import Move
from bot.games.rikiki.rules import RikikiRules

RULES = RikikiRules(bidding="hook", must_trump=False, forehead="never")
# With these parameters OpenSpiel's game scores as Rikiki does.
_SCORING = {"off_bid_penalty": True, "points_per_trick": 2}
_SIMULATIONS = 1000
_EXPLORATION = 5.0
_FIRST_BID = 52


def _card_action(card: Card) -> int:
    return strength(card) * 4 + "CDSH".index(suit_of(card))


def _action(move: Move) -> int:
    return _card_action(move.cards[0]) if move.number is None else _FIRST_BID + move.number


def ismcts(match: Match, seat: int, seed: int) -> Move:
    legal = {_action(move): move for move in match.legal(seat)}
    hands, stock, moves = match.log[-1]
    size, dealer, players = len(hands[0]), match.first_dealer, match.players
    parameters = {"players": players, "num_tricks_fixed": size, **_SCORING}
    state = pyspiel.load_game("oh_hell", parameters).new_initial_state()
    dealt = [hands[at % players][at // players] for at in range(size * players)]
    for action in (size, dealer, *map(_card_action, (*dealt, stock[0])), *(_action(m) for _, m in moves)):
        state.apply_action(action)
    assert (state.current_player(), set(state.legal_actions())) == (seat, set(legal))

    most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.ISMCTSBot(seed, rollouts, _EXPLORATION, _SIMULATIONS, -1, most_visited)
    return legal[bot.step(state)]

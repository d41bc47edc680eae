"""Raub by rules of thumb: `normal` keeps to them, and `easy` slips as a beginner would."""

from random import Random

from bot.games.cards import RANKS, Card, Hand, Suit, rank_of, strength, suit_of
from bot.games.moves import Move, play
from bot.games.raub.scoring import Role
from bot.games.raub.view import Phase, RaubView
from bot.games.tricks import beats, leading

# About how many tricks a card brings. A trump is ranked by how many higher trumps may be against it.
TRUMP_TRICKS = (1.0, 0.9, 0.8, 0.72, 0.66, 0.62, 0.58, 0.55)
SIDE_TRICKS = {"A": 0.4, "K": 0.15}

# By the number of players.
ROBBED_RANKS = {2: "AKQJT98", 3: "AKQ", 4: "A"}
TRICKS_TO_ACCEPT = {2: 0.9, 3: 1.3, 4: 1.5}
# By the number of players already in the deal.
TRICKS_TO_FOLLOW = {1: 0.0, 2: 0.4, 3: 0.55}

_SLIPS = 0.3
_MISJUDGEMENT = 0.4


def normal(view: RaubView) -> Move:
    if len(view.legal) == 1:
        return view.legal[0]
    match view.phase:
        case Phase.RAUB:
            return Move("raub" if rank_of(view.turned[0]) in ROBBED_RANKS[view.players] else "look")
        case Phase.ACCEPT:
            return _accept(view, _tricks(view))
        case Phase.TURN_OR_REFA:
            return Move("turn")
        case Phase.FOLLOW:
            return _follow(view, _tricks(view))
        case Phase.EXCHANGE:
            return _exchange(view, kept_ranks="A")
        case Phase.DISCARD:
            return Move("discard", (_cheapest(view.hand, _trumps(view)),))
        case _:
            return play(_answer(view) if view.trick else _lead(view))


def easy(view: RaubView, rng: Random) -> Move:
    """Misjudges its hand, clings to court cards, and now and then plays a card without thinking."""
    if len(view.legal) == 1:
        return view.legal[0]
    match view.phase:
        case Phase.RAUB:
            return Move("raub" if rank_of(view.turned[0]) in "AK" else "look")
        case Phase.ACCEPT:
            return _accept(view, _tricks(view) + rng.gauss(0, _MISJUDGEMENT))
        case Phase.FOLLOW:
            return _follow(view, _tricks(view) + rng.gauss(0, _MISJUDGEMENT))
        case Phase.EXCHANGE:
            return _exchange(view, kept_ranks=rng.choice(("A", "AK", "AKQ")))
        case Phase.TURN_OR_REFA | Phase.PLAY if rng.random() < _SLIPS:
            return rng.choice(view.legal)
        case _:
            return normal(view)


def _trumps(view: RaubView) -> Suit:
    """The suit on offer, or made trumps."""
    return suit_of(view.turned[-1])


def _tricks(view: RaubView) -> float:
    """What the hand should take with the turned suit as trumps, before any luck in the exchange."""
    trumps = _trumps(view)
    gone = () if view.robbed else view.turned
    return sum(
        TRUMP_TRICKS[len(_higher(card, gone))]
        if suit_of(card) == trumps
        else SIDE_TRICKS.get(rank_of(card), 0)
        for card in view.hand
    )


def _higher(card: Card, gone: Hand) -> list[Card]:
    """The cards of the same suit that can still beat this one."""
    above = [rank + suit_of(card) for rank in RANKS[strength(card) + 1 :]]
    return [other for other in above if other not in gone]


def _accept(view: RaubView, tricks: float) -> Move:
    return Move("accept" if tricks >= TRICKS_TO_ACCEPT[view.players] else "pass")


def _follow(view: RaubView, tricks: float) -> Move:
    rivals = 1 + view.roles.count(Role.FOLLOWER)
    declarer_total = view.standing.totals[view.roles.index(Role.DECLARER)]
    last_hope = rivals == 1 and view.roles.count(None) == 1 and declarer_total <= (8 if view.doubled else 4)
    return Move("follow" if last_hope or tricks >= TRICKS_TO_FOLLOW[rivals] else "fold")


def _exchange(view: RaubView, kept_ranks: str) -> Move:
    """Keeps trumps and high cards, and gives up as much of the rest as the stock allows."""
    spare = [card for card in view.hand if suit_of(card) != _trumps(view) and rank_of(card) not in kept_ranks]
    return Move("exchange", tuple(sorted(sorted(spare, key=strength)[: view.stock_size])))


def _cheapest(cards: Hand, trumps: Suit) -> Card:
    return min(cards, key=lambda card: (suit_of(card) == trumps, strength(card)))


def _lead(view: RaubView) -> Card:
    """Draws trumps with the best one or from length; otherwise leads the highest side card."""
    trumps = _trumps(view)
    held = [card for card in view.hand if suit_of(card) == trumps]
    side = [card for card in view.hand if suit_of(card) != trumps]
    if held:
        top = max(held, key=strength)
        played = tuple(card for trick in view.tricks for _, card in trick.plays)
        out_of_deal = view.turned[:-1] if view.robbed or view.muss else view.turned
        if len(held) > len(side) or not _higher(top, played + out_of_deal + view.discards):
            return top
    return max(side, key=strength)


def _answer(view: RaubView) -> Card:
    """Wins as cheaply as is safe, or else gives up the least."""
    trumps = _trumps(view)
    cards = tuple(move.cards[0] for move in view.legal)
    best = leading(view.trick, trumps)[1]
    winners = tuple(card for card in cards if beats(card, best, trumps))
    if not winners:
        return _cheapest(cards, trumps)
    last = len(view.trick) == view.players - view.roles.count(Role.FOLDED) - 1
    if last or suit_of(winners[0]) != suit_of(view.trick[0][1]):
        return _cheapest(winners, trumps)
    return max(winners, key=strength)

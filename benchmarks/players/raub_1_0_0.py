"""Raub's `normal` as release 1.0.0 had it. It is the yardstick for later players, so never change it."""

from bot.engine.cards import RANKS, Card, Hand, Suit, rank_of, strength, suit_of
from bot.engine.moves import Move, play
from bot.engine.tricks import beats, leading
from bot.games.raub.rules import HAND_SIZE
from bot.games.raub.scoring import Role, score
from bot.games.raub.view import Phase, RaubView

# A card's worth in hundredths of a trick. A trump goes by how many higher trumps may be against it.
TRUMP_WORTH = (100, 90, 80, 72, 66, 62, 58, 55)
SIDE_WORTH = {"A": 40, "K": 15}

# By the number of players.
ROBBED_RANKS = {2: "AKQJT98", 3: "AKQJT", 4: "AKQ"}
WORTH_TO_ACCEPT = {2: 110, 3: 140, 4: 160}
WORTH_TO_FOLLOW = {2: 0, 3: 35, 4: 65}


def normal(view: RaubView) -> Move:
    if len(view.legal) == 1:
        return view.legal[0]
    match view.phase:
        case Phase.RAUB:
            return Move("raub" if rank_of(view.turned[0]) in ROBBED_RANKS[view.players] else "look")
        case Phase.ACCEPT:
            return _accept(view, _worth(view))
        case Phase.TURN_OR_REFA:
            return Move("turn")
        case Phase.FOLLOW:
            return _follow(view, _worth(view))
        case Phase.EXCHANGE:
            return _exchange(view, kept_ranks="A")
        case Phase.DISCARD:
            return Move("discard", (_cheapest(view.hand, _trumps(view)),))
        case _:
            return play(_answer(view) if view.trick else _lead(view))


def out_of_deal(view: RaubView) -> Hand:
    """The turned cards that nobody can hold."""
    return () if view.robbed or view.muss else view.turned


def counts_double(view: RaubView) -> bool:
    """Whether the deal does, or will once it has a declarer."""
    return view.doubled if Role.DECLARER in view.roles else view.refas > 0


def goes_out_unopposed(view: RaubView, declarer: int) -> bool:
    return view.standing.totals[declarer] + score(Role.DECLARER, HAND_SIZE, doubled=counts_double(view)) <= 0


def _trumps(view: RaubView) -> Suit:
    """The suit on offer, or made trumps."""
    return suit_of(view.turned[-1])


def _worth(view: RaubView) -> int:
    """What the hand should take with the turned suit as trumps, before any luck in the exchange."""
    trumps = _trumps(view)
    return sum(
        TRUMP_WORTH[len(_higher(card, out_of_deal(view)))]
        if suit_of(card) == trumps
        else SIDE_WORTH.get(rank_of(card), 0)
        for card in view.hand
    )


def _higher(card: Card, gone: Hand) -> list[Card]:
    """The cards of the same suit that can still beat this one."""
    above = [rank + suit_of(card) for rank in RANKS[strength(card) + 1 :]]
    return [other for other in above if other not in gone]


def _accept(view: RaubView, worth: float) -> Move:
    return Move("accept" if worth >= WORTH_TO_ACCEPT[view.players] else "pass")


def _follow(view: RaubView, worth: float) -> Move:
    alone = Role.FOLLOWER not in view.roles and view.roles.count(None) == 1
    last_hope = alone and goes_out_unopposed(view, view.roles.index(Role.DECLARER))
    return Move("follow" if last_hope or worth >= WORTH_TO_FOLLOW[view.players] else "fold")


def _exchange(view: RaubView, kept_ranks: str) -> Move:
    """Keeps trumps and high cards, and gives up as much of the rest as the stock allows."""
    spare = [
        card
        for card in sorted(view.hand)
        if suit_of(card) != _trumps(view) and rank_of(card) not in kept_ranks
    ]
    return Move("exchange", tuple(sorted(sorted(spare, key=strength)[: view.stock_size])))


def _cheapest(cards: Hand, trumps: Suit) -> Card:
    return min(cards, key=lambda card: (suit_of(card) == trumps, strength(card), card))


def _lead(view: RaubView) -> Card:
    """Draws trumps with the best one or from length; otherwise leads the highest side card."""
    trumps = _trumps(view)
    held = [card for card in view.hand if suit_of(card) == trumps]
    side = [card for card in view.hand if suit_of(card) != trumps]
    if held:
        top = max(held, key=strength)
        played = tuple(card for trick in view.tricks for _, card in trick.plays)
        if len(held) > len(side) or not _higher(top, played + out_of_deal(view)):
            return top
    return max(side, key=lambda card: (strength(card), card))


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

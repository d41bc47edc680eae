"""`normal` keeps to these rules of thumb, and `easy` slips from them as a beginner would."""

from random import Random

from bot.engine.cards import RANKS, Card, Hand, Suit, rank_of, strength, suit_of
from bot.engine.knowledge import history
from bot.engine.moves import Move, play
from bot.engine.tricks import beats, leading
from bot.games.raub.rules import HAND_SIZE
from bot.games.raub.scoring import Role, score
from bot.games.raub.view import Phase, RaubView

# A card's worth is in hundredths of a trick. A trump goes by how many higher trumps may be against it.
TRUMP_WORTH = (100, 90, 80, 72, 66, 62, 58, 55)
SIDE_WORTH = {"A": 40, "K": 15}

# These three go by the number of players.
ROBBED_RANKS = {2: "AKQJT98", 3: "AKQJT", 4: "AKQ"}
WORTH_TO_ACCEPT = {2: 110, 3: 140, 4: 160}
WORTH_TO_FOLLOW = {2: 0, 3: 35, 4: 65}

_SLIPS = 0.3
_MISJUDGEMENT = 40


def by_rule(view: RaubView) -> Move:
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
            return Move("discard", (_discard(view),))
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
            return _accept(view, _worth(view) + rng.gauss(0, _MISJUDGEMENT))
        case Phase.FOLLOW:
            return _follow(view, _worth(view) + rng.gauss(0, _MISJUDGEMENT))
        case Phase.EXCHANGE:
            return _exchange(view, kept_ranks=rng.choice(("A", "AK", "AKQ")))
        case Phase.TURN_OR_REFA | Phase.PLAY if rng.random() < _SLIPS:
            return rng.choice(view.legal)
        case _:
            return by_rule(view)


def out_of_deal(view: RaubView) -> Hand:
    """Returns the turned cards that nobody can hold."""
    return () if view.robbed or view.muss else view.turned


def counts_double(view: RaubView) -> bool:
    """Says whether the deal counts double, or will once it has a declarer."""
    return view.doubled if Role.DECLARER in view.roles else view.refas > 0


def goes_out_unopposed(view: RaubView, declarer: int) -> bool:
    return view.standing.totals[declarer] + score(Role.DECLARER, HAND_SIZE, doubled=counts_double(view)) <= 0


def _trumps(view: RaubView) -> Suit:
    """Returns the suit on offer, or the one that was made trumps."""
    return suit_of(view.turned[-1])


def _worth(view: RaubView) -> int:
    """Counts what the hand should take with the turned suit as trumps, before any luck in the exchange."""
    trumps = _trumps(view)
    return sum(
        TRUMP_WORTH[len(higher(card, out_of_deal(view)))]
        if suit_of(card) == trumps
        else SIDE_WORTH.get(rank_of(card), 0)
        for card in view.hand
    )


def higher(card: Card, gone: Hand) -> list[Card]:
    """Lists the cards of the same suit that can still beat this one."""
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


def _discard(view: RaubView) -> Card:
    """A lone side card goes first: without its suit the hand can trump, and a higher card keeps its guard."""
    suits = [suit_of(card) for card in view.hand]
    spare = [card for card in view.hand if suit_of(card) != _trumps(view) and rank_of(card) != "A"]
    lone = tuple(card for card in spare if suits.count(suit_of(card)) == 1)
    return _cheapest(lone or view.hand, _trumps(view))


def _cheapest(cards: Hand, trumps: Suit) -> Card:
    return min(cards, key=lambda card: (suit_of(card) == trumps, strength(card), card))


def _lead(view: RaubView) -> Card:
    """Leads a trump that cannot be beaten, or one from length; otherwise the highest side card."""
    trumps = _trumps(view)
    held = [card for card in view.hand if suit_of(card) == trumps]
    side = [card for card in view.hand if suit_of(card) != trumps]
    if held:
        top = max(held, key=strength)
        played = tuple(card for trick in view.tricks for _, card in trick.plays)
        if len(held) > len(side) or not higher(top, played + out_of_deal(view)) or _has_all_trumps(view):
            return top
    return max(side, key=lambda card: (strength(card), card))


def _has_all_trumps(view: RaubView) -> bool:
    """Says whether each of the others has failed to trump when they would have had to."""
    without = {
        seat
        for before, (seat, card) in history(view)
        if before and suit_of(card) not in (suit_of(before[0][1]), view.trumps)
    }
    return len(without - {view.seat}) == view.players - view.roles.count(Role.FOLDED) - 1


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

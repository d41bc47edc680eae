"""Every fact that the coach states is read back from its English, and checked against the whole deal.

The checks see every hand, and share no code with the coach or the rules.
"""

import random
import re
from itertools import count, islice

import pytest

from bot.engine.game import part_of
from bot.games.registry import GAMES
from bot.screens.wording import Wording
from bot.text.language import translator
from tests.games.support import random_game

POSITIONS = 1000
CARD = r"<(\w\w)>"


class Codes(Wording):
    def __init__(self):
        self.t = translator()

    def card(self, card):
        return f"<{card}>"

    def cards(self, cards):
        return " ".join(map(self.card, cards))


def rank(card):
    return "23456789TJQKA".index(card[0])


class Truth:
    """What is so when that seat makes that move."""

    def __init__(self, match, seat, move, other=None):
        deal, name, self.other = match.deal, match.game.name, other
        self.deal, self.seat, self.move, self.play = deal, seat, move, deal.play
        self.hands = (deal.play or deal).hands
        self.hand, self.card = self.hands[seat], next(iter(move.cards), None)
        self.legal = [one.cards[0] for one in match.legal(seat) if one.verb == "play"]
        self.trick = [card for _, card in deal.play.current] if deal.play else []
        self.order = [(deal.dealer + step) % match.players for step in range(1, match.players + 1)]
        self.held_by_others = [card for at, hand in enumerate(self.hands) if at != seat for card in hand]
        self.kept = [card for card in self.hand if card not in move.cards]
        if name == "raub":
            self.trumps = deal.turned[-1][1]
            hidden = [*deal.stock, *(c for at, pile in enumerate(deal.discards) if at != seat for c in pile)]
            if (deal.muss or deal.robbed) and not deal.play and seat != deal.dealer:
                hidden.append(deal.turned[0])
            if move.verb == "discard":
                self.kept.append(deal.turned[0])
        elif name == "rikiki":
            stock = match.log[-1].stock
            self.trumps = match.view(None).trumps
            hidden = stock[1:] if self.trumps else stock
        else:
            self.trumps, known = deal.trumps, (seat, deal.premium and deal.premium.seat)
            hidden = [c for at, pile in enumerate(deal.aside) if at not in known for c in pile if deal.play]
        self.out = [*self.held_by_others, *hidden]

    def winner(self, cards):
        return max(cards, key=lambda card: (card[1] == self.trumps, card[1] == cards[0][1], rank(card)))

    def leads(self, card):
        return self.winner([*self.trick, card]) == card

    def power(self, card):
        return rank(card) + 20 * (card[1] == self.trumps)

    def above(self, card, cards):
        return [other for other in cards if other[1] == card[1] and rank(other) > rank(card)]

    def trumps_in(self, cards):
        return [card for card in cards if card[1] == self.trumps]

    def threats(self):
        return [other for other in self.out if self.winner([*self.trick, self.card, other]) != self.card]

    def is_lowest(self, cards):
        return self.card in cards and all(self.power(self.card) <= self.power(other) for other in cards)

    def is_best(self, card):
        return card == self.winner(self.trick)

    def takes_it(self):
        return self.leads(self.card) and len(self.trick) + 1 == len(self.play.seats)

    def beaten_by(self, card):
        return sum(self.winner([card, other]) != card for other in self.out)

    def spares(self, card):
        return card in self.kept and self.other.cards == (card,)

    def ducks(self):
        return self.has_enough() and not self.leads(self.card)

    def has_enough(self):
        taken = sum(trick.winner == self.seat for trick in self.play.tricks)
        if hasattr(self.deal, "aside"):
            bid = sum("DSHC".index(card[1]) for card in self.deal.aside[self.seat])
        else:
            bid = self.deal.bids[self.seat]
        return taken == bid

    def has(self, verb, listed):
        cards = self.kept if verb == "keep" else self.hand
        trumps, shown = self.trumps_in(cards), re.findall(CARD, listed)
        if not set(shown) <= set(cards) - set(trumps):
            return False
        rest = re.sub(rf"( and )?{CARD} ?", "", listed)
        if lacking := re.fullmatch(r"no (trump, )?ace or king", rest):
            is_bare = not trumps and not any(card[0] in "AK" for card in cards)
            return is_bare and bool(lacking[1]) == bool(self.trumps)
        if rest in ("", "no trump", ", but no trump"):
            return not trumps and bool(rest) == bool(self.trumps)
        top, number = re.fullmatch(r"(the top )?(\d+ )?trumps?", rest).groups()
        is_top = not any(self.above(card, self.out) for card in trumps)
        return len(trumps) == int(number or 1) and bool(top) == is_top

    def wins_only_over(self, card):
        """Tries every card on the seat's forehead."""
        for own in {*self.out, *self.hand} - set(self.held_by_others):
            trick = [own if at == self.seat else self.hands[at][0] for at in self.order]
            if (self.winner(trick) == own) != (self.winner([card, own]) == own):
                return False
        return card in self.held_by_others


def winners(it):
    return [card for card in it.legal if it.leads(card)]


def suit_mates(card, cards):
    return [other for other in cards if other[1] == card[1]]


CHECKS = {
    r"You (hold|keep) (.+)": Truth.has,
    rf"Your only trump is {CARD}": lambda it, card: it.trumps_in(it.hand) == [card],
    rf"Your best trump is {CARD}": lambda it, card: (
        card in it.trumps_in(it.hand) and not it.above(card, it.hand)
    ),
    r"Your longest suit has (\d) cards?": lambda it, n: (
        max(len(suit_mates(c, it.hand)) for c in it.hand) == int(n)
    ),
    rf"You get {CARD} as a trump": lambda it, card: it.move.verb == "raub" and it.deal.turned == (card,),
    r"You get <(A\w)>, the top trump": lambda it, card: it.move.verb == "raub" and it.deal.turned == (card,),
    rf"(\d) trumps? (?:is|are) higher than {CARD}": lambda it, n, card: (
        it.deal.turned == (card,) and len(it.above(card, [*it.out, *it.hand])) == int(n)
    ),
    r"After looking, you can still pass": lambda it: it.move.verb == "look",
    r"You lead, and nobody else has a trump": lambda it: (
        it.order[0] == it.seat and not it.trumps_in(it.held_by_others)
    ),
    rf"Your card wins only if it beats {CARD}": Truth.wins_only_over,
    r"It is the top trump left": lambda it: (
        it.card[1] == it.trumps and not it.above(it.card, [*it.out, *it.hand, *it.trick])
    ),
    r"Nobody can beat it": lambda it: it.leads(it.card) and not it.threats(),
    r"Only a trump can beat it": lambda it: (
        it.leads(it.card) and it.card[1] != it.trumps and it.threats() == it.trumps_in(it.threats()) != []
    ),
    rf"In its suit, only {CARD} can beat it": lambda it, card: suit_mates(it.card, it.threats()) == [card],
    r"Nobody else has a lower card of its suit": lambda it: (
        it.above(it.card, it.out) == suit_mates(it.card, it.out) != []
    ),
    r"It is your only card of its suit": lambda it: suit_mates(it.card, it.hand) == [it.card],
    r"It is your only card that is not a trump": lambda it: (
        it.card[1] != it.trumps and it.trumps_in(it.kept) == it.kept
    ),
    r"It is your lowest card": lambda it: it.is_lowest(it.hand),
    rf"(More|Fewer) cards can beat it than can beat {CARD}": lambda it, which, card: (
        it.spares(card) and (it.beaten_by(it.card) - it.beaten_by(card)) * (1 if which == "More" else -1) > 0
    ),
    rf"It saves your trump {CARD} for later": lambda it, card: it.spares(card) and card[1] == it.trumps,
    rf"It saves the higher {CARD} for later": lambda it, card: it.spares(card) and rank(card) > rank(it.card),
    rf"It keeps the lower {CARD}, to lose a later trick with": lambda it, card: (
        it.spares(card) and rank(card) < rank(it.card)
    ),
    r"It gets rid of a trump, which could win a trick too many": lambda it: it.card[1] == it.trumps,
    r"It draws more new cards": lambda it: len(it.move.cards) > len(it.other.cards),
    r"It keeps (<.+>) in your hand": lambda it, cards: (
        set(re.findall(CARD, cards)) == set(it.other.cards) & set(it.kept)
    ),
    r"It takes the trick": Truth.takes_it,
    r"It is your lowest card that takes the trick": lambda it: it.takes_it() and it.is_lowest(winners(it)),
    rf"It beats {CARD}": lambda it, card: it.is_best(card) and it.leads(it.card),
    rf"It is your lowest card that beats {CARD}": lambda it, card: (
        it.is_best(card) and it.is_lowest(winners(it))
    ),
    rf"Every card that you may play beats {CARD}": lambda it, card: (
        it.is_best(card) and winners(it) == it.legal
    ),
    r"You need no more tricks, and this card loses": Truth.ducks,
    r"You need no more tricks, and this is your highest card that loses": lambda it: (
        it.ducks() and all(it.leads(card) for card in it.legal if it.power(card) > it.power(it.card))
    ),
    rf"It lets this trick go, and keeps {CARD} for later": lambda it, card: (
        not it.leads(it.card) and card in winners(it)
    ),
    r"You cannot win this trick": lambda it: not winners(it),
    r"You cannot win this trick, and it is the lowest card you may play": lambda it: (
        not winners(it) and it.is_lowest(it.legal)
    ),
}


def argues_against(it, fact):
    """A weak hand is no reason to play for tricks, and a winning card none to play it with enough of them."""
    if it.move.verb in ("follow", "accept") or it.move.number:
        return bool(re.match(r"You hold no|Your (only|best) trump", fact))
    if it.move.verb in ("pass", "fold") or it.move.number == 0:
        return bool(re.match(r"You hold (?!no)|Your \w+ trump is <A|You lead", fact))
    praises = re.match(r"It is the top|Nobody can|Only a|In its suit|It takes|It beats|It saves|Fewer", fact)
    is_exact = it.move.verb == "play" and not hasattr(it.deal, "muss")
    return bool(praises) and is_exact and it.has_enough()


def decisions(name):
    """A few from each of many games, under random house rules and at every size of table."""
    for seed in count():
        states = random_game(name, seed, deals=1 if name == "ninety_nine" else 4)[0]
        found = [(match, seat) for match in states for seat in match.to_move() if len(match.legal(seat)) > 1]
        yield from random.Random(seed).sample(found, min(12, len(found)))


@pytest.mark.parametrize(("name", "kinds"), [("raub", 20), ("rikiki", 20), ("ninety_nine", 16)])
def test_every_stated_fact_is_true_and_speaks_for_its_card_alone(name, kinds):
    coach, words, rng, seen = part_of(GAMES[name], "coach").COACH, Codes(), random.Random(0), set()
    for match, seat in islice(decisions(name), POSITIONS):
        view = match.view(seat)
        if view.hand:
            # Few facts hang on any one card, so a slip in counting them could pass unseen.
            assert sorted(coach.cards_out(view)) == sorted(Truth(match, seat, view.legal[0]).out)
        for move in rng.sample(view.legal, min(16, len(view.legal))):
            other = rng.choice([None, *rng.sample([one for one in view.legal if one != move], 1) * 2])
            if (fact := coach.fact(words, view, move, other)) is None:
                continue
            ((pattern, found),) = [(one, hit) for one in CHECKS if (hit := re.fullmatch(rf"{one}\.", fact))]
            assert CHECKS[pattern](it := Truth(match, seat, move, other), *found.groups()), (
                fact,
                move,
                other,
            )
            if other and move.verb == "play":
                assert not CHECKS[pattern](Truth(match, seat, other, move), *found.groups()), (fact, other)
            assert not argues_against(it, fact), (fact, move)
            seen.add(pattern)
    assert len(seen) >= kinds

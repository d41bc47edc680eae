import math
from collections.abc import Sequence
from itertools import accumulate

from bot.games.cards import PACK_32, Hand
from bot.games.game import Game, Tally
from bot.games.raub.deal import RaubDeal
from bot.games.raub.rules import HAND_SIZE, PRESETS, RaubRules
from bot.games.raub.scoring import RaubResult, Role

_RANKED_FROM = 11
# Fitted to games of `normal` computers. The fuller the table, the more often a total goes back up.
_LENGTH = {2: (5.0, 1.11), 3: (7.5, 1.26), 4: (6.1, 1.46)}


class Raub(Game[RaubRules, RaubResult]):
    name = "raub"
    title = "Raub"
    players = range(2, 5)
    rules_model = RaubRules
    result_type = RaubResult
    presets = PRESETS
    lowest_wins = True

    def pack(self, rules: RaubRules) -> Hand:
        return PACK_32

    def hand_size(self, rules: RaubRules, players: int, deal_number: int) -> int:
        return HAND_SIZE

    def starting_total(self, rules: RaubRules) -> int:
        return rules.start

    def deal(
        self,
        rules: RaubRules,
        dealer: int,
        hands: tuple[Hand, ...],
        stock: Hand,
        results: Sequence[RaubResult],
    ) -> RaubDeal:
        return RaubDeal.start(rules, dealer, hands, stock, refas=results[-1].refas if results else 0)

    def is_over(self, rules: RaubRules, totals: Sequence[int], results: Sequence[RaubResult]) -> bool:
        return min(totals) <= 0

    def is_half_played(self, rules: RaubRules, players: int, results: Sequence[RaubResult]) -> bool:
        return any(
            total * 2 <= rules.start
            for seat in range(players)
            for total in accumulate((result.scores[seat] for result in results), initial=rules.start)
        )

    def is_long_enough_to_rank(self, rules: RaubRules, players: int) -> bool:
        return rules.start >= _RANKED_FROM

    def expected_moves(self, rules: RaubRules, players: int) -> int:
        factor, power = _LENGTH[players]
        return round(factor * math.pow(rules.start, power))

    def tallies(self, results: Sequence[RaubResult], seat: int) -> dict[str, Tally]:
        """`declarer` and `follower`: deals that brought the total down. A muss is nobody's choice."""
        tallies = {}
        for role in (Role.DECLARER, Role.FOLLOWER):
            scores = [deal.scores[seat] for deal in results if deal.roles[seat] is role and not deal.muss]
            if scores:
                tallies[role.value] = Tally(sum(score < 0 for score in scores), len(scores))
        return tallies


RAUB = Raub()

import math
from collections.abc import Sequence
from itertools import accumulate

from bot.engine.cards import PACK_32, Hand
from bot.engine.game import Game
from bot.engine.house_rules import N_, PACK_OPTION, CommandOption, SlashCommand
from bot.engine.moves import ONE_CARD, Move, Verb
from bot.games.raub.deal import RaubDeal
from bot.games.raub.rules import HAND_SIZE, PRESETS, RaubRules
from bot.games.raub.scoring import RaubResult, Role
from bot.games.raub.view import Phase

_VERBS = {
    **dict.fromkeys(("raub", "look", "accept", "pass", "turn", "refa", "follow", "fold"), Verb()),
    "exchange": Verb(cards=range(HAND_SIZE + 1)),
    "discard": ONE_CARD,
    "play": ONE_CARD,
}
_RANKED_FROM = 11
# This factor and power are fitted to games of `normal` computers. At a full table, totals often go back up.
_LENGTH = {2: (5.0, 1.11), 3: (7.5, 1.26), 4: (6.1, 1.46)}


class Raub(Game[RaubRules, RaubResult]):
    name = "raub"
    title = "Raub"
    command = SlashCommand("raub", N_("Open a table of Raub, for two to four players"))
    options = (CommandOption("start", N_("The score that everyone starts on")), PACK_OPTION)
    verbs = _VERBS
    legend = "Each deal shows tricks and points; * marks the declarer."
    players = range(2, 5)
    rules_model = RaubRules
    result_type = RaubResult
    presets = PRESETS
    lowest_wins = True

    def pack(self, rules: RaubRules, players: int) -> Hand:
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

    def calls_ahead(self, deal: RaubDeal, seat: int) -> tuple[Move, ...]:
        if deal.phase is Phase.FOLLOW:
            return (Move("fold"),) if deal.roles[seat] is None else ()
        is_asked = deal.phase is Phase.ACCEPT or (deal.phase is Phase.RAUB and seat != deal.dealer)
        return (Move("pass"),) if is_asked and seat not in deal.passed else ()

    def sits_out(self, deal: RaubDeal, seat: int) -> bool:
        return deal.roles[seat] is Role.FOLDED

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

    def attempts(self, result: RaubResult, seat: int) -> dict[str, bool]:
        """A deal is a success if it brought the total down. A muss is left out, since nobody chose it."""
        role = result.roles[seat]
        return {} if role in (None, Role.FOLDED) or result.muss else {str(role): result.scores[seat] < 0}

    def cell(self, result: RaubResult, seat: int) -> str:
        role = result.roles[seat]
        if role in (None, Role.FOLDED):
            return "fold" if role else "-"
        return f"{'*' if role is Role.DECLARER else ''}{result.tricks[seat]} {result.scores[seat]:+3}"

    def remark(self, result: RaubResult) -> str:
        facts = {
            "refa": result.thrown_in,
            "muss": result.muss,
            "raub": result.robbed,
            "doubled": result.doubled,
        }
        return ", ".join(word for word, holds in facts.items() if holds)


RAUB = Raub()

from collections.abc import Sequence

from bot.engine.cards import Hand
from bot.engine.game import Game
from bot.engine.house_rules import N_, CommandOption, SlashCommand
from bot.engine.moves import ONE_CARD, Verb
from bot.games.ninety_nine.deal import NinetyNineDeal
from bot.games.ninety_nine.rules import (
    BID_CARDS,
    BID_VERBS,
    FIXED_DEALS,
    PACKS,
    PRESETS,
    TARGET,
    TRICKS,
    NinetyNineRules,
)
from bot.games.ninety_nine.scoring import NinetyNineResult, trumps_after

_VERBS = {**dict.fromkeys(BID_VERBS, Verb(cards=range(BID_CARDS, BID_CARDS + 1))), "play": ONE_CARD}
_SUITS = {"D": "diamonds", "S": "spades", "H": "hearts", "C": "clubs", None: "no trumps"}
# This is how long a game among computers takes.
_USUAL_DEALS_TO_TARGET = 5


class NinetyNine(Game[NinetyNineRules, NinetyNineResult]):
    name = "ninety_nine"
    title = "Ninety-Nine"
    command = SlashCommand("ninety-nine", N_("Open a table of Ninety-Nine, for three or four players"))
    options = (
        CommandOption("length", N_("To 100 points, or a fixed number of deals")),
        CommandOption("first_trump", N_("The trumps of the first deal")),
    )
    verbs = _VERBS
    legend = "Each deal shows tricks/bid and points; * marks the premium's player."
    players = range(3, 5)
    rules_model = NinetyNineRules
    result_type = NinetyNineResult
    presets = PRESETS

    def pack(self, rules: NinetyNineRules, players: int) -> Hand:
        return PACKS[players]

    def hand_size(self, rules: NinetyNineRules, players: int, deal_number: int) -> int:
        return TRICKS[players] + BID_CARDS

    def deal(
        self,
        rules: NinetyNineRules,
        dealer: int,
        hands: tuple[Hand, ...],
        stock: Hand,
        results: Sequence[NinetyNineResult],
    ) -> NinetyNineDeal:
        trumps = trumps_after(rules, results)
        return NinetyNineDeal(rules, dealer, trumps, hands, ((),) * len(hands), (None,) * len(hands))

    def is_over(
        self, rules: NinetyNineRules, totals: Sequence[int], results: Sequence[NinetyNineResult]
    ) -> bool:
        if rules.length == "fixed":
            return len(results) == FIXED_DEALS[len(totals)]
        return max(totals) >= TARGET

    def is_half_played(
        self, rules: NinetyNineRules, players: int, results: Sequence[NinetyNineResult]
    ) -> bool:
        if rules.length == "fixed":
            return len(results) * 2 >= FIXED_DEALS[players]
        return any(sum(deal.scores[seat] for deal in results) * 2 >= TARGET for seat in range(players))

    def is_long_enough_to_rank(self, rules: NinetyNineRules, players: int) -> bool:
        return True

    def expected_moves(self, rules: NinetyNineRules, players: int) -> int:
        deals = FIXED_DEALS[players] if rules.length == "fixed" else _USUAL_DEALS_TO_TARGET
        return deals * (TRICKS[players] + 1) * players

    def attempts(self, result: NinetyNineResult, seat: int) -> dict[str, bool]:
        """`declare` and `reveal` are the seat's own premium. `break` succeeds if another's premium fails."""
        attempts = {"bid": result.made[seat]}
        if premium := result.premium:
            is_own = premium.seat == seat
            attempts[premium.verb if is_own else "break"] = result.made[premium.seat] == is_own
        return attempts

    def cell(self, result: NinetyNineResult, seat: int) -> str:
        mark = "*" if result.premium and result.premium.seat == seat else ""
        return f"{mark}{result.tricks[seat]}/{result.aim(seat)} {result.scores[seat]:+3}"

    def remark(self, result: NinetyNineResult) -> str:
        trumps = _SUITS[result.trumps]
        return f"{trumps}, {result.premium.verb}" if result.premium else trumps


NINETY_NINE = NinetyNine()

from collections.abc import Sequence

from bot.engine.cards import Hand
from bot.engine.game import Game
from bot.engine.house_rules import N_, PACK_OPTION, CommandOption, SlashCommand
from bot.engine.moves import ONE_CARD, Verb
from bot.games.rikiki.deal import RikikiDeal
from bot.games.rikiki.rules import PRESETS, RikikiRules
from bot.games.rikiki.view import RikikiResult

_VERBS = {"bid": Verb(number=True), "play": ONE_CARD}
_RANKED_FROM_DEALS = 5


class Rikiki(Game[RikikiRules, RikikiResult]):
    name = "rikiki"
    title = "Rikiki"
    command = SlashCommand("rikiki", N_("Open a table of Rikiki, for three to seven players"))
    options = (
        CommandOption("max_cards", N_("The size of the largest hand")),
        CommandOption("series", N_("Whether hands go up, down or both")),
        CommandOption("bidding", N_("Secret or open bids")),
        PACK_OPTION,
    )
    verbs = _VERBS
    legend = "Each deal shows tricks/bid and points."
    players = range(3, 8)
    rules_model = RikikiRules
    result_type = RikikiResult
    presets = PRESETS

    def pack(self, rules: RikikiRules, players: int) -> Hand:
        return rules.cards

    def hand_size(self, rules: RikikiRules, players: int, deal_number: int) -> int:
        return rules.hand_sizes(players)[deal_number - 1]

    def deal(
        self,
        rules: RikikiRules,
        dealer: int,
        hands: tuple[Hand, ...],
        stock: Hand,
        results: Sequence[RikikiResult],
    ) -> RikikiDeal:
        return RikikiDeal.start(rules, dealer, hands, stock, is_first=not results)

    def is_over(self, rules: RikikiRules, totals: Sequence[int], results: Sequence[RikikiResult]) -> bool:
        return len(results) == len(rules.hand_sizes(len(totals)))

    def is_half_played(self, rules: RikikiRules, players: int, results: Sequence[RikikiResult]) -> bool:
        return len(results) * 2 >= len(rules.hand_sizes(players))

    def is_long_enough_to_rank(self, rules: RikikiRules, players: int) -> bool:
        return len(rules.hand_sizes(players)) >= _RANKED_FROM_DEALS

    def expected_moves(self, rules: RikikiRules, players: int) -> int:
        return sum(size + 1 for size in rules.hand_sizes(players)) * players

    def attempts(self, result: RikikiResult, seat: int) -> dict[str, bool]:
        return {f"exact/{result.hand_size}": result.bids[seat] == result.tricks[seat]}

    def cell(self, result: RikikiResult, seat: int) -> str:
        return f"{result.tricks[seat]}/{result.bids[seat]} {result.scores[seat]:+3}"


RIKIKI = Rikiki()

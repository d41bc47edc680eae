from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from typing import Annotated, Literal

from pydantic import Field

from bot.engine.cards import PACK_32, PACK_52, Hand
from bot.engine.house_rules import N_, Choices, MustBeatRule, Preset, RuleValue, WithHungarianPack
from bot.engine.moves import Move

_LARGEST_HAND = 15


SCORING_IN_WORDS: dict[RuleValue, str] = {
    "rikiki": N_(
        "An exact bid scores 10 points, plus 2 a trick. A miss instead loses 2 a trick over or under."
    ),
    "oh_hell": N_("Each trick scores 1 point, and an exact bid 10 more."),
    "exact_only": N_("An exact bid scores 10 points, plus 1 a trick. A miss scores none."),
}


class RikikiFault(StrEnum):
    BID_OUT_OF_RANGE = N_("A bid must be from 0 to {number}.")
    BID_BARRED = N_("You may not bid {number}: the bids would add up to the tricks.")


def bid(tricks: int) -> Move:
    return Move("bid", number=tricks)


class RikikiRules(WithHungarianPack):
    series: Annotated[
        Literal["up", "up_down", "down", "down_up"],
        Choices(
            {
                "up": N_("Hands grow each deal"),
                "up_down": N_("Hands grow, then shrink"),
                "down": N_("Hands shrink each deal"),
                "down_up": N_("Hands shrink, then grow"),
            }
        ),
    ] = "up"
    max_cards: Annotated[
        Annotated[int, Field(ge=1, le=_LARGEST_HAND)] | None,
        Choices(
            {
                None: N_("Hands as large as the pack allows"),
                **dict.fromkeys(range(1, _LARGEST_HAND + 1), N_("Cards in a hand: at most {number}")),
            },
            usual=(None, 3, 5, 7, 10),
        ),
    ] = None
    top_hand_trump: Annotated[
        bool,
        Choices(
            {True: N_("Trumps whenever a card is left"), False: N_("No trumps in the longest deal")},
            {True: N_("After the deal, the next card is turned up for trumps.")},
        ),
    ] = True
    forehead: Annotated[
        Literal["first", "always", "never"],
        Choices(
            {
                "first": N_("Own card hidden in deal 1"),
                "always": N_("Own card hidden in 1-card deals"),
                "never": N_("You always see your own card"),
            },
            {
                "first": N_("If it is a 1-card deal, you see everyone's card but your own."),
                "always": N_("You see everyone's card but your own."),
            },
        ),
    ] = "first"
    bidding: Annotated[
        Literal["secret", "in_turn", "hook"],
        Choices(
            {
                "secret": N_("Secret bids"),
                "in_turn": N_("Open bids, in turn"),
                "hook": N_("Open bids; someone must miss"),
            },
            {"hook": N_("The dealer bids last, and may not make the bids add up to the tricks.")},
        ),
    ] = "secret"
    must_trump: Annotated[
        bool, Choices({True: N_("Trumping is compulsory"), False: N_("Trumping is optional")})
    ] = True
    must_beat: MustBeatRule = False
    scoring: Annotated[
        Literal["rikiki", "oh_hell", "exact_only"],
        Choices(
            {
                "rikiki": N_("Rikiki scoring: misses cost"),
                "oh_hell": N_("Oh Hell scoring: tricks pay"),
                "exact_only": N_("Only exact bids score"),
            },
            SCORING_IN_WORDS,
        ),
    ] = "rikiki"

    @property
    def cards(self) -> Hand:
        return PACK_52 if self.pack == "french" else PACK_32

    def top_hand(self, players: int) -> int:
        return min(len(self.cards) // players, self.max_cards or _LARGEST_HAND)

    def hand_sizes(self, players: int) -> tuple[int, ...]:
        return _hand_sizes(self.series, self.top_hand(players))

    def has_trumps(self, players: int, hand_size: int) -> bool:
        is_card_left = players * hand_size < len(self.cards)
        return is_card_left and (self.top_hand_trump or hand_size < self.top_hand(players))

    def is_on_the_forehead(self, hand_size: int, is_first: bool) -> bool:
        return hand_size == 1 and (self.forehead == "always" or (self.forehead == "first" and is_first))

    def barred_bid(self, hand_size: int, bids: Sequence[int | None]) -> int | None:
        """Returns the bid that the hook denies to the last bidder. A seat that has yet to bid has None."""
        if self.bidding != "hook" or bids.count(None) != 1:
            return None
        left = hand_size - sum(made or 0 for made in bids)
        return left if left >= 0 else None

    def score(self, bid: int, tricks: int) -> int:
        exact = bid == tricks
        if self.scoring == "oh_hell":
            return tricks + 10 * exact
        if self.scoring == "exact_only":
            return (10 + bid) * exact
        return 10 + 2 * bid if exact else -2 * abs(bid - tricks)


@cache
def _hand_sizes(series: str, top: int) -> tuple[int, ...]:
    up = tuple(range(1, top + 1))
    down = up[::-1]
    return {"up": up, "up_down": up + down, "down": down, "down_up": down + up}[series]


PRESETS = {
    "traditional": Preset(N_("Traditional"), RikikiRules()),
    "quick": Preset(N_("Quick"), RikikiRules(max_cards=5)),
    "there_and_back": Preset(N_("Up and down"), RikikiRules(series="up_down")),
    "oh_hell": Preset(N_("Oh Hell"), RikikiRules(bidding="hook", must_trump=False, scoring="oh_hell")),
}

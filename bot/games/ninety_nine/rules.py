from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, ClassVar, Literal

from bot.engine.cards import PACK_52, Card, Hand, Suit, rank_of, suit_of
from bot.engine.house_rules import N_, Choices, HouseRules, Preset

TARGET = 100
BID_CARDS = 3
SUIT_VALUES: dict[Suit, int] = {"D": 0, "S": 1, "H": 2, "C": 3}
PACKS: dict[int, Hand] = {3: tuple(card for card in PACK_52 if rank_of(card) not in "2345"), 4: PACK_52}
TRICKS = {3: 9, 4: 10}
FIXED_DEALS = {3: 9, 4: 8}
# The bonus and the next trumps depend on how many players made their bid.
BONUSES = (0, 30, 20, 10, 0)
NEXT_TRUMPS: tuple[Suit | None, ...] = (*SUIT_VALUES, None)
PREMIUMS = {"declare": 30, "reveal": 60}
BID_VERBS = ("bid", *PREMIUMS)
ALL_TRICKS = 10
"""Three diamonds bid 0 or this many tricks, which only a game of four has."""


class NinetyNineFault(StrEnum):
    NOT_THREE_CARDS = N_("A bid is three different cards.")


def bid_of(cards: Iterable[Card]) -> int:
    return sum(SUIT_VALUES[suit_of(card)] for card in cards)


def is_made(bid: int, tricks: int) -> bool:
    return bid == tricks % ALL_TRICKS


class NinetyNineRules(HouseRules):
    must_trump: ClassVar[bool] = False
    must_beat: ClassVar[bool] = False

    length: Annotated[
        Literal["hundred", "fixed"],
        Choices({"hundred": N_("Play to 100 points"), "fixed": N_("9 deals, or 8 for four players")}),
    ] = "hundred"
    first_trump: Annotated[
        Literal["none", "diamonds"],
        Choices({"none": N_("No trumps in the first deal"), "diamonds": N_("Diamonds trump the first deal")}),
    ] = "none"


PRESETS = {
    "traditional": Preset(N_("Traditional"), NinetyNineRules()),
    "long": Preset(N_("Long"), NinetyNineRules(length="fixed")),
}

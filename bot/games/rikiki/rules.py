from functools import cache
from typing import Annotated, Literal

from pydantic import Field

from bot.games.cards import PACK_32, PACK_52, Hand
from bot.games.house_rules import N_, Choices, HouseRules, MustBeatRule, Preset

_LARGEST_HAND = 15


class RikikiRules(HouseRules):
    series: Annotated[
        Literal["up", "up_down", "down", "down_up"],
        Choices(
            {
                "up": N_("Hands go up"),
                "up_down": N_("Hands go up, then down"),
                "down": N_("Hands go down"),
                "down_up": N_("Hands go down, then up"),
            }
        ),
    ] = "up"
    max_cards: Annotated[
        Annotated[int, Field(ge=1, le=_LARGEST_HAND)] | None,
        Choices(
            {
                None: N_("Top hand: as large as the pack allows"),
                **dict.fromkeys(range(1, _LARGEST_HAND + 1), N_("Top hand: at most {number}")),
            }
        ),
    ] = None
    top_hand_trump: Annotated[
        bool,
        Choices({True: N_("Top hand has trumps if a card is left"), False: N_("Top hand has no trumps")}),
    ] = True
    forehead: Annotated[
        Literal["first", "always", "never"],
        Choices(
            {
                "first": N_("First deal on the forehead"),
                "always": N_("Every one-card deal on the forehead"),
                "never": N_("No forehead deal"),
            }
        ),
    ] = "first"
    bidding: Annotated[
        Literal["secret", "in_turn", "hook"],
        Choices(
            {
                "secret": N_("Secret bids"),
                "in_turn": N_("Open bids, in turn"),
                "hook": N_("Hook: open bids that must not add up"),
            }
        ),
    ] = "secret"
    must_trump: Annotated[
        bool, Choices({True: N_("You must trump if you cannot follow"), False: N_("Trumping is optional")})
    ] = True
    must_beat: MustBeatRule = False
    scoring: Annotated[
        Literal["rikiki", "oh_hell", "exact_only"],
        Choices(
            {
                "rikiki": N_("Score 10 + 2 a trick if exact, else −2 a trick off"),
                "oh_hell": N_("Score 1 a trick, plus 10 if exact"),
                "exact_only": N_("Score 10 + the bid if exact, else 0"),
            }
        ),
    ] = "rikiki"

    @property
    def cards(self) -> Hand:
        return PACK_52 if self.pack == "french" else PACK_32

    def top_hand(self, players: int) -> int:
        return min(len(self.cards) // players, self.max_cards or _LARGEST_HAND)

    def hand_sizes(self, players: int) -> tuple[int, ...]:
        return _hand_sizes(self.series, self.top_hand(players))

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
    "there_and_back": Preset(N_("There and back"), RikikiRules(series="up_down")),
    "oh_hell": Preset(N_("Oh Hell"), RikikiRules(bidding="hook", must_trump=False, scoring="oh_hell")),
}

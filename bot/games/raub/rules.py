from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from bot.engine.cards import Card, rank_of
from bot.engine.house_rules import N_, Choices, MustBeatRule, Preset, WithHungarianPack

HAND_SIZE = 4


class RaubFault(StrEnum):
    CANNOT_FOLD = N_("All the others folded, so you must stay in.")
    CANNOT_ROB = N_("At this table only an ace or a king may be robbed.")
    STOCK_TOO_SMALL = N_("The stock is too small for that. Cards left: {number}.")


class RaubRules(WithHungarianPack):
    start: Annotated[
        int,
        Field(ge=5, le=51),
        Choices(dict.fromkeys(range(5, 52), N_("Start on {number} points")), usual=(7, 11, 15, 21, 31)),
    ] = 21
    must_beat: MustBeatRule = False
    last_must_follow: Annotated[
        bool,
        Choices(
            {False: N_("Everyone may fold"), True: N_("Someone must stay in")},
            {True: N_("The last player asked cannot fold if all the others did.")},
        ),
    ] = False
    rob: Annotated[
        Literal["any", "ace_king"],
        Choices(
            {"any": N_("Raub on any card"), "ace_king": N_("Raub: ace or king only")},
            {
                "any": N_("Before looking, the dealer may take the turned card as trumps."),
                "ace_king": N_("Before looking, the dealer may take a turned ace or king as trumps."),
            },
        ),
    ] = "any"

    def may_rob(self, card: Card) -> bool:
        return self.rob == "any" or rank_of(card) in "AK"


PRESETS = {
    "traditional": Preset(N_("Traditional"), RaubRules()),
    "short": Preset(N_("Short"), RaubRules(start=11)),
    "ace_king": Preset(N_("Ace or king Raub"), RaubRules(rob="ace_king")),
}

from typing import Annotated

from pydantic import Field

from bot.games.house_rules import N_, Choices, HouseRules, MustBeatRule, Preset

HAND_SIZE = 4


class RaubRules(HouseRules):
    start: Annotated[
        int, Field(ge=5, le=51), Choices(dict.fromkeys(range(5, 52), N_("Start from {number}")))
    ] = 21
    must_beat: MustBeatRule = False
    last_must_follow: Annotated[
        bool,
        Choices({False: N_("Everyone may fold"), True: N_("If all others fold, the last must follow")}),
    ] = False


PRESETS = {
    "traditional": Preset(N_("Traditional"), RaubRules()),
    "short": Preset(N_("Short"), RaubRules(start=11)),
}

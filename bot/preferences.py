"""What people and servers have chosen. Both are stored as JSON, so a new field needs a default."""

from enum import StrEnum, auto
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BaseModel, ConfigDict

from bot.engine.game import Game, RulesT

FIRST_WEEKLY_HOUR = 2
"""Until this hour on Monday, Sunday's daily can still be finished, and so the week has no winner."""


class HandBy(StrEnum):
    CHANNEL = auto()
    DM = auto()
    DM_REFUSED = auto()
    """This acts as CHANNEL, for a person who has yet to be told that their DMs are closed."""


class Preferences(BaseModel):
    model_config = ConfigDict(frozen=True)

    hand_by: HandBy = HandBy.CHANNEL
    pings: bool = True
    language: str | None = None
    only_card: bool | None = None
    """This says if an only card plays itself. With None, it does in solo games and on the slow clock."""
    time_zone: str | None = None
    """With None, it is that of the server where they last played."""


class ServerSettings(BaseModel):
    model_config = ConfigDict(frozen=True)

    language: str | None = None
    allowed_channels: tuple[int, ...] = ()
    """If this is empty, every channel is allowed. A thread goes by its parent."""
    default_rules: dict[str, dict[str, bool | int | str | None]] = {}
    """This holds, for each game, the rules that differ from the traditional ones."""
    time_zone: str = "UTC"
    chose_utc: bool = False
    """This tells a server that chose UTC from one that chose nothing."""
    weekly_post: bool = True
    weekly_hour: Annotated[int, AfterValidator(lambda hour: max(hour, FIRST_WEEKLY_HOUR))] = 9
    weekly_channel: int | None = None
    """With None, the post goes wherever most of the week's games were played."""

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def chosen_zone(self) -> str | None:
        return self.time_zone if self.chose_utc or self.time_zone != "UTC" else None

    def rules_for(self, game: Game[RulesT, Any]) -> RulesT:
        return game.rules_model.model_validate(self.default_rules.get(game.name, {}))

"""What people and servers have chosen. Both are stored as JSON, so a new field needs a default."""

from enum import StrEnum, auto
from typing import Any
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict

from bot.engine.game import Game, RulesT


class HandBy(StrEnum):
    CHANNEL = auto()
    DM = auto()
    DM_REFUSED = auto()
    """Their DMs were closed, and they have yet to be told. Otherwise the same as CHANNEL."""


class Preferences(BaseModel):
    model_config = ConfigDict(frozen=True)

    hand_by: HandBy = HandBy.CHANNEL
    pings: bool = True
    language: str | None = None
    only_card: bool | None = None
    """Whether an only card plays itself. By default it does alone, and on the slow clock."""


class ServerSettings(BaseModel):
    model_config = ConfigDict(frozen=True)

    language: str | None = None
    allowed_channels: tuple[int, ...] = ()
    """Empty allows all. A thread goes by its parent."""
    default_rules: dict[str, dict[str, bool | int | str | None]] = {}
    """For each game, the rules that differ from the traditional ones."""
    time_zone: str = "UTC"
    weekly_post: bool = True
    weekly_hour: int = 9
    weekly_channel: int | None = None
    """None for wherever most of the week's games were played."""

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def allows(self, channel_id: int) -> bool:
        return not self.allowed_channels or channel_id in self.allowed_channels

    def rules_for(self, game: Game[RulesT, Any]) -> RulesT:
        return game.rules_model.model_validate(self.default_rules.get(game.name, {}))

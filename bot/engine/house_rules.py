"""House rules are declared once, on a game's rules model; records and the lobby's controls read them here."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict

RuleValue = bool | int | str | None
Pack = Literal["french", "hungarian"]


def N_(message: str) -> str:  # noqa: N802
    """Marks a string for the catalogues, to be translated where it is shown."""
    return message


@dataclass(frozen=True, eq=False)
class Choices:
    """Holds every value of a rule, each with a label that stands on its own. Labels may hold {number}."""

    labels: Mapping[RuleValue, str]
    meanings: Mapping[RuleValue, str] = field(default_factory=dict)
    """A value whose label does not say enough has a sentence here."""
    usual: tuple[RuleValue, ...] = ()
    """A menu offers only these, if there are any. The command's option takes the rest."""


MustBeatRule = Annotated[
    bool, Choices({False: N_("No need to beat a card"), True: N_("You must beat if you can")})
]


class HouseRules(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")

    @property
    def shown_pack(self) -> Pack:
        return "french"

    @classmethod
    @cache
    def choices(cls) -> dict[str, Choices]:
        return {
            key: next(item for item in info.metadata if isinstance(item, Choices))
            for key, info in cls.model_fields.items()
        }

    def changed(self, changes: Mapping[str, RuleValue]) -> Self:
        return self.model_validate({**self.model_dump(), **changes})

    def differences(self) -> dict[str, RuleValue]:
        """Returns the rules that are not the traditional ones."""
        return self.model_dump(exclude_defaults=True)


class WithHungarianPack(HouseRules):
    """These are the rules of a game that can be played with either pack."""

    pack: Annotated[
        Pack,
        Choices(
            {"french": N_("Standard playing cards"), "hungarian": N_("Hungarian pack")},
            {"hungarian": N_("It has 32 cards, in hearts, bells, leaves and acorns.")},
        ),
    ] = "french"

    @property
    def shown_pack(self) -> Pack:
        return self.pack


class SlashCommand(NamedTuple):
    name: str
    description: str


class CommandOption(SlashCommand):
    pass


PACK_OPTION = CommandOption("pack", N_("Which cards to play with"))


@dataclass(frozen=True)
class Preset:
    label: str
    rules: HouseRules

    @property
    def changes(self) -> dict[str, RuleValue]:
        """Returns the rules that the preset sets. The traditional preset sets them all."""
        return self.rules.differences() or self.rules.model_dump()

    def holds_in(self, rules: HouseRules) -> bool:
        return rules.changed(self.changes) == rules

"""House rules are declared once, on a game's rules model; records and the lobby's controls read them here."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict

RuleValue = bool | int | str | None
Pack = Literal["french", "hungarian"]


def N_(message: str) -> str:  # noqa: N802
    """Marks a string for the catalogues, to be translated where it is shown."""
    return message


@dataclass(frozen=True, eq=False)
class Choices:
    """Every value of a rule, each with a label that stands on its own. Labels may hold {number}."""

    labels: Mapping[RuleValue, str]


PackRule = Annotated[Pack, Choices({"french": N_("French pack"), "hungarian": N_("Hungarian pack")})]
MustBeatRule = Annotated[
    bool, Choices({False: N_("You never have to beat a card"), True: N_("You must beat if you can")})
]


class HouseRules(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")

    pack: PackRule = "french"

    @classmethod
    @cache
    def choices(cls) -> dict[str, Choices]:
        return {
            key: next(item for item in field.metadata if isinstance(item, Choices))
            for key, field in cls.model_fields.items()
        }

    def changed(self, changes: Mapping[str, RuleValue]) -> Self:
        return self.model_validate({**self.model_dump(), **changes})

    def differences(self) -> dict[str, RuleValue]:
        """The rules that are not the traditional ones."""
        return self.model_dump(exclude_defaults=True)


@dataclass(frozen=True)
class Preset:
    label: str
    rules: HouseRules
